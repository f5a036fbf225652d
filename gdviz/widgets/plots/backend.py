"""The Matplotlib backend of a lesson, in which `plt.show()` puts the open figures on the page."""

from matplotlib.animation import Animation
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from gdviz.widgets.output import show
from gdviz.widgets.pyplot import open_figures


class FigureManager(FigureManagerBase):
    """Shows a figure where a window would open."""

    def show(self) -> None:
        show(_animation_of(self.canvas.figure) or self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        for figure in open_figures():
            figure.canvas.manager.show()


class FigureCanvas(FigureCanvasAgg):
    """The name that Matplotlib looks for in a backend."""

    manager_class = FigureManager


def _animation_of(figure: Figure) -> Animation | None:
    """Find an animation that is waiting for the figure's first drawing."""
    # A figure keeps no list of its animations, and its registry no public one of its listeners.
    for reference in figure.canvas.callbacks.callbacks.get("draw_event", {}).values():
        if isinstance(owner := getattr(reference(), "__self__", None), Animation):
            return owner
    return None
