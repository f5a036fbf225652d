"""Where things are shown, and a figure as it is drawn there."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gdviz.kit.figures.plane import Plane
from gdviz.kit.text.markup import escape


class Stage:
    """Where things are shown.

    `foreign` gives the HTML of what the kit does not know. In a lab, each list of `dragged` can be
    dragged, by name, and `held` is the window to keep while one is: left, right, bottom and top.
    What is shown adds the style sheets and scripts that it needs to `assets`.
    """

    def __init__(
        self,
        foreign: Callable[[Any], str],
        dragged: dict[str, list[list[float]]] | None = None,
        held: list[float] | None = None,
    ) -> None:
        self.foreign, self.dragged, self.held = foreign, dragged or {}, held
        self.assets: list[str] = []
        #: In a lab or a player, a figure gives its scales, so that a script can read points off it.
        self.live = False
        #: Gives the number of first frames that a long player may stop at, or 0 if it may not.
        self.brief: Callable[[], int] = lambda: 0
        #: That of the last figure that was laid out.
        self.plane: Plane | None = None


@dataclass
class Panel:
    """A figure taken apart, so that a player can keep what its frames have in common."""

    opening: str
    axes: str
    parts: list[str]
    labels: str
    alt: str

    def html(self) -> str:
        """Return the whole figure."""
        marks = "".join(self.parts) + "</svg>" + self.labels
        return f'{self.opening} aria-label="{escape(self.alt)}">{self.axes}{marks}</svg></div>'
