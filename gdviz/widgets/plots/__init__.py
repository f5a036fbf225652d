"""Matplotlib figures and animations in a lesson. Only a page that uses Matplotlib imports this."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.animation import AbstractMovieWriter, Animation
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from gdviz.kit.playback.player import player
from gdviz.widgets.plots.picture import Picture, share_backdrop

MOST_FRAMES = 500


def plot_html(thing: object, drawn: Callable[[object], str]) -> str | None:
    """Return the HTML for an animation or a figure, or None if `thing` is neither.

    Any part of a figure stands for it, so a block can end on `plt.plot(...)` or `ax.legend()`.
    """
    if isinstance(thing, Animation):
        return _animation_html(thing, drawn)
    if not (figure := figure_of(thing)):
        return None
    Gcf.destroy_fig(figure)  # shown, so pyplot's next drawing starts a new one
    return Picture(figure, "tight")._repr_html_()


def figure_of(thing: object) -> Figure | None:
    """Return the one figure that `thing` stands for, if there is one."""
    parts = list(_parts(thing))
    figures = {part.get_figure(root=True) for part in parts if isinstance(part, Artist)}
    # Plotting functions return artists with arrays. Anything more is the author's own list.
    if len(figures) != 1 or not all(isinstance(part, Artist | np.ndarray) for part in parts):
        return None
    return figures.pop()


def _parts(thing: Any, depth: int = 3) -> Iterator[object]:
    if isinstance(thing, np.ndarray) and thing.dtype == object:
        thing = thing.tolist()
    if depth and isinstance(thing, list | tuple | dict):
        for each in thing.values() if isinstance(thing, dict) else thing:
            yield from _parts(each, depth - 1)
    elif thing is not None:
        yield thing


class _Recorder(AbstractMovieWriter):
    """Keeps each frame of an animation as a picture."""

    def setup(self, fig: Figure, outfile: Any, dpi: float | None = None) -> None:
        self.fig = fig
        self.pictures: list[Picture] = []

    def grab_frame(self, **savefig_kwargs: Any) -> None:
        if len(self.pictures) == MOST_FRAMES:
            raise ValueError(f"an animation may have at most {MOST_FRAMES} frames: set frames=")
        if not self.pictures:  # one box for every frame, so that the axes hold still
            whole = Bbox.from_bounds(0, 0, *self.fig.get_size_inches())
            self.box = Bbox.union([whole, self.fig.get_tightbbox()])
        self.pictures.append(Picture(self.fig, self.box))

    def finish(self) -> None:
        Gcf.destroy_fig(self.fig)


def _animation_html(animation: Animation, drawn: Callable[[object], str]) -> str:
    recorder = _Recorder()
    animation.save("", writer=recorder)
    return share_backdrop(recorder.pictures) + drawn(player(recorder.pictures))
