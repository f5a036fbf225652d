"""Compressing the parts of a page that only its scripts use, as a web server would have.

What a reader sees stays as it is, so the page still reads and prints without scripts.
"""

import gzip
import json
from base64 import b64encode
from importlib.resources import files

from gdviz.lesson.markup import Attributes, Editor, start_tag


class _Packer(Editor):
    """Empties the widgets' scripts, frames and templates into `parts`."""

    def __init__(self, html: str) -> None:
        super().__init__(html)
        self.parts: dict[str, list[str]] = {"scripts": [], "frames": [], "templates": []}
        self._templates: list[int] = []  # where the content of each open one starts
        self._script: int | None = None

    def start(self, tag: str, attributes: Attributes, place: slice) -> None:
        if tag == "template":
            self._templates.append(place.stop)
        elif self._templates:
            return
        elif tag == "script":
            is_program = self.html.startswith("window.gdProgram=", place.stop)
            if is_program or attributes == {"defer": None}:
                self._script = place.stop
        elif tag == "gd-player" and (frames := attributes.get("data-frames")):
            self.parts["frames"].append(frames)
            self.replace(place.start, place.stop, start_tag(tag, attributes | {"data-frames": ""}))

    def end(self, tag: str, place: slice) -> None:
        if tag == "template" and self._templates:
            start = self._templates.pop()
            if not self._templates:
                self._take("templates", start, place.start)
        elif tag == "script" and self._script is not None:
            self._take("scripts", self._script, place.start)
            self._script = None

    def _take(self, kind: str, start: int, stop: int) -> None:
        self.parts[kind].append(self.html[start:stop])
        self.replace(start, stop)


def packed(html: str) -> str:
    """Return the page with its widgets' scripts, frames and templates in one compressed script."""
    packer = _Packer(html)
    emptied, parts = packer.edited(), packer.parts
    if not parts["scripts"]:
        return html
    data = b64encode(gzip.compress(json.dumps(parts, ensure_ascii=False).encode(), mtime=0))
    unpack = files("gdviz").joinpath("web/dist/unpack.js").read_text(encoding="utf-8")
    body, end, rest = emptied.rpartition("</body>")
    return f'{body}<script data-packed="{data.decode()}">{unpack}</script>{end}{rest}'
