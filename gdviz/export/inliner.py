"""Putting everything that a built page refers to inside it."""

import logging
import posixpath
import re
from base64 import b64encode
from html import escape
from html.parser import HTMLParser
from mimetypes import MimeTypes
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from mkdocs.exceptions import BuildError

from gdviz.export.stylesheet import pruned
from gdviz.site.python_runtime import runtime_files

log = logging.getLogger("mkdocs.gdviz")

Attributes = dict[str, str | None]

_CODE_SCRIPT = "assets/gdviz/code.js"
_WIDGET_SCRIPT = "<script defer>"  # as packing.py looks for it
# Sheets that style only what the build wrote, so that their unused rules can be told.
_PRUNED = ("assets/stylesheets/", "assets/gdviz/katex.css")
_ASKS = re.compile(r"<gd-question[ >]")
_CSS_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^)"'\s]*))\s*\)""")
# Python's own table, unlike the system's, is the same on every machine.
_TYPES = MimeTypes().types_map[True] | {".woff2": "font/woff2", ".webp": "image/webp"}


class Inliner(HTMLParser):
    """Rewrites the page at `path` in `site`. Links to other pages go to `site_url`, or nowhere."""

    def __init__(self, site: Path, path: str, site_url: str | None, with_python: bool) -> None:
        super().__init__()
        self.site, self.path, self.site_url = site, path, site_url
        self.with_python = with_python
        self.html = (site / path).read_text(encoding="utf-8")
        self.words = frozenset(re.findall(r"[\w-]+", self.html))
        self.line_starts = [0, *(newline.end() for newline in re.finditer("\n", self.html))]
        self.pieces: list[str] = []
        self.copied = 0

    def page(self) -> str:
        """Return the page. Without Python, an editable block is just its source and output."""
        self.feed(self.html)
        return "".join(self.pieces) + self.html[self.copied :]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        original = self.get_starttag_text() or ""
        attributes = dict(attrs)
        rewritten = self._rewrite(tag, attributes)
        if rewritten is None and attributes != dict(attrs):
            rewritten = _start_tag(tag, attributes, closed=original.endswith("/>"))
        if rewritten is not None:
            line, column = self.getpos()
            start = self.line_starts[line - 1] + column
            self.pieces += [self.html[self.copied : start], rewritten]
            self.copied = start + len(original)

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style" and "url(" in data:
            start = self.html.index(data, self.copied)
            self.pieces += [self.html[self.copied : start], self._css(data, self.path)]
            self.copied = start + len(data)

    def _rewrite(self, tag: str, attributes: Attributes) -> str | None:
        """Return what replaces a start tag, or else change its attributes."""
        relation = attributes.get("rel")
        if tag == "link" and relation == "stylesheet":
            return self._stylesheet(attributes["href"] or "")
        if tag == "link" and relation != "icon":
            return ""
        if tag == "script" and (source := attributes.get("src")):
            return self._script(source, attributes)
        if tag == "a":
            self._link(attributes)
            return None
        if tag == "gd-question-progress" and not self.with_python and not _ASKS.search(self.html):
            attributes["style"] = "display:none"  # there is no work to keep
        attributes.pop("srcset", None)
        if style := attributes.get("style"):
            attributes["style"] = self._css(style, self.path)
        for name in ("href",) if tag == "link" else ("src", "poster", "data"):
            if url := attributes.get(name):
                attributes[name] = self._embedded(url, self.path)
        return None

    def _stylesheet(self, url: str) -> str | None:
        if (path := self._needed(url, self.path)) is None:
            return None
        css = self._read(path).decode()
        if path.startswith(_PRUNED):
            css = pruned(css, self.words)
        return f"<style>{self._css(css, path)}</style>"

    def _script(self, url: str, attributes: Attributes) -> str | None:
        """Return a start tag and the script, which the original's end tag will close."""
        if (path := self._needed(url, self.path)) is None:
            return None
        source = _script_text(self._read(path))
        if "defer" not in attributes or not path.startswith("assets/gdviz/"):
            return _start_tag("script", {"type": attributes.get("type")}) + source
        if path != _CODE_SCRIPT:
            return _WIDGET_SCRIPT + source
        if not self.with_python:
            return "<script>"
        runtime = (_script_text(file.read_bytes()) for file in runtime_files([self.html]).values())
        return "".join(f"<script>{each}</script>" for each in runtime) + _WIDGET_SCRIPT + source

    def _link(self, attributes: Attributes) -> None:
        url = attributes.get("href") or ""
        if (path := _in_site(url, self.path)) is None:
            return
        fragment = urlsplit(url).fragment
        if path == self.path:
            attributes["href"] = f"#{fragment}"
        elif not path.endswith(".html") and (self.site / path).is_file():
            attributes |= {"href": self._embedded(url, self.path), "download": Path(path).name}
        elif self.site_url:
            attributes["href"] = urljoin(urljoin(self.site_url, quote(self.path)), url)
        else:
            del attributes["href"]

    def _css(self, css: str, base: str) -> str:
        def embed(match: re.Match[str]) -> str:
            url = match[1] or match[2] or match[3] or ""
            embedded = self._embedded(url, base)
            return match[0] if embedded == url else f"url({embedded})"

        return _CSS_URL.sub(embed, css)

    def _embedded(self, url: str, base: str) -> str:
        if (path := self._needed(url, base)) is None:
            return url
        kind = _TYPES.get(Path(path).suffix.lower(), "application/octet-stream")
        return f"data:{kind};base64,{b64encode(self._read(path)).decode()}"

    def _needed(self, url: str, base: str) -> str | None:
        if urlsplit(url).netloc:
            log.warning("%s is not part of the course, so the page will need a network for it", url)
        return _in_site(url, base)

    def _read(self, path: str) -> bytes:
        if path.startswith("../") or not (self.site / path).is_file():
            raise BuildError(f"{self.path} needs {path}, which is not in the course")
        return (self.site / path).read_bytes()


def _in_site(url: str, base: str) -> str | None:
    """Return the path in the site that `url` names, or None if it names no file there."""
    parts = urlsplit(url)
    if parts.scheme or parts.netloc or not parts.path:
        return None
    path = posixpath.join(posixpath.dirname(base), unquote(parts.path))
    return posixpath.normpath(path).lstrip("/")


def _start_tag(tag: str, attributes: Attributes, closed: bool = False) -> str:
    written = "".join(f' {name}="{escape(value or "")}"' for name, value in attributes.items())
    return f"<{tag}{written}{'/' if closed else ''}>"


def _script_text(source: bytes) -> str:
    return re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", source.decode())
