"""Which of a notebook's outputs gdviz draws itself, and what becomes of the others."""

import re
import sys
from dataclasses import dataclass
from typing import Any

from gdviz.kit.formulas import Formula
from gdviz.kit.playback.display import Shown
from gdviz.kit.playback.player import player
from gdviz.kit.text.markup import escape, markdown
from gdviz.lesson.markup import Attributes, Editor
from gdviz.lesson.running.tracebacks import Refusal
from gdviz.lesson.tags import Balancer
from gdviz.widgets.bundles import Bundle
from gdviz.widgets.dollars import split_maths
from gdviz.widgets.page import current_page

# As Matplotlib's `to_jshtml` writes each frame, for a player whose icons come from another host.
_FRAME = re.compile(r'frames\[\d+\] = "data:(image/[\w+]+);base64,([^"]*)"')
_VERBATIM = ("code", "pre", "script", "style", "textarea", "svg", "td", "th", "title", "option")


@dataclass(frozen=True)
class Html:
    html: str

    def _repr_html_(self) -> str:
        return self.html


def is_ours(thing: object) -> bool:
    """Say whether this is gdviz's, or a figure or an animation, which gdviz draws better."""
    if isinstance(thing, type):
        return False
    if isinstance(thing, list | tuple):
        return any(map(_is_gdvizs, thing[:100]))
    drawn = ("matplotlib.figure", "Figure"), ("matplotlib.animation", "Animation")
    kinds = tuple(getattr(sys.modules[home], name) for home, name in drawn if home in sys.modules)
    return _is_gdvizs(thing) or isinstance(thing, kinds)


def showable(data: dict[str, Any], metadata: dict[str, Any]) -> object:
    """Return something for `gd.show`, from what IPython has made of an object."""
    html = data.get("text/html")
    if html is None:
        bundle = Bundle(data, metadata)
        if not bundle.is_rich and (kinds := sorted(data.keys() - {"text/plain"})):
            raise Refusal(
                f"this output ({kinds[0]}) works only inside Jupyter. Show it as HTML or as an "
                "image, or tag the cell remove-output"
            )
        return bundle
    if "new Animation(frames" in html and (frames := _FRAME.findall(html)):
        return player([_frame(kind, encoded.replace("\\\n", "")) for kind, encoded in frames])
    html = Balancer(html).balanced()
    return Html(_MathsInHtml(html).edited() if "$" in html else html)


def _is_gdvizs(thing: object) -> bool:
    # By its class, since some objects claim every attribute.
    is_widget = type(thing).__module__.startswith("gdviz.") and hasattr(thing, "_repr_html_")
    is_asking = type(thing).__module__ == "gdviz.kit.playback.asking"
    return is_widget or is_asking or issubclass(type(thing), Shown | Formula)


def _frame(kind: str, encoded: str) -> Html:
    return Html(Bundle({"image/png": encoded})._repr_html_().replace("image/png", kind, 1))


class _MathsInHtml(Editor):
    """Jupyter typesets dollars in HTML too. The site does so for the cells of tables."""

    _verbatim = 0

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        self._verbatim += self._is_verbatim(tag)

    def end(self, tag: str, place: slice) -> None:
        self._verbatim -= self._is_verbatim(tag)

    def handle_data(self, data: str) -> None:
        if self._verbatim or "$" not in data:
            return
        pieces = re.split(r"(?s)\$\$(.+?)\$\$", data)
        html = "".join(
            markdown(f"$${piece}$$") if at % 2 else _with_inline_maths(piece)
            for at, piece in enumerate(pieces)
        )
        start = self._offset()
        end = re.compile(r"<[a-zA-Z/!]|\Z").search(self.html, start)
        if end and "<" not in self.html[start : end.start()] and start >= self._copied:
            self.replace(start, end.start(), html)

    def _is_verbatim(self, tag: str) -> bool:
        # A lab's later states never reach the site's Markdown.
        return tag in _VERBATIM and not (current_page().scope and tag in ("td", "th"))


def _with_inline_maths(text: str) -> str:
    return "".join(
        markdown(rf"\({part}\)", inline=True) if at % 2 else escape(part)
        for at, part in enumerate(split_maths(text))
    )
