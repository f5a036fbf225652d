"""Material's search, set up to work from a folder and to find words however they are typed."""

import re
import unicodedata
from typing import Any

from material.plugins.offline.plugin import OfflinePlugin
from material.plugins.search.plugin import SearchPlugin
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

#: What parts words, besides the language's own: punctuation, but for that in "Euler's" and "0.5".
_PUNCTUATION = r"[\s\-–—,:;!?/=()[\]\"“”„‘«»…]+|\.(?!\d)|\B'"
_HEADING = re.compile(r'<h[1-6]\b[^>]*?\bid="([^"]*)"')
_EXCLUDED = re.compile(
    r"""<(gd-[\w-]+|bdi|svg|figure|div|details)"""
    r"""(?:\s+[\w:-]+(?:="[^"]*"|='[^']*')?)*?\s+data-search-exclude"""
)
_BOLD = re.compile(r"<strong>([^<]+)</strong>")
_WORD = re.compile(r"[^\W\d]+(?:'\w+)?")


class Search(SearchPlugin):  # type: ignore[misc]
    """Material's search. Its parser is slow, and widgets and maths are most of a lesson's HTML."""

    def on_config(self, config: MkDocsConfig) -> None:
        if not self.config.separator:
            # As Material gets the language's own, which no public name gives.
            usual = self._translate(config, "search.config.separator")
            self.config.separator = f"{_PUNCTUATION}|{usual}"
        self.config.fields.setdefault("spellings", {"boost": 1})
        super().on_config(config)

    def on_page_context(self, context: Any, *, page: Page, **others: Any) -> None:
        if not self.config.enabled:
            return
        entries = self.search_index.entries
        known, html = len(entries), searchable(page.content or "")
        content, page.content = page.content, html
        super().on_page_context(context, page=page, **others)
        page.content = content
        bold = _bold_by_heading(html)
        for entry in entries[known:]:
            _enrich(entry, bold.get(entry["location"].partition("#")[2], []))


def add_search(config: MkDocsConfig) -> None:
    """Add the plugins for search that works from a folder, unless the author has."""
    # MkDocs names a theme's plugins after the theme, but Material looks under its own name.
    # Going round the collection's own method keeps their events from being registered twice.
    for name in [name for name in config.plugins if name.startswith("gdviz/")]:
        dict.__setitem__(config.plugins, name.replace("gdviz", "material", 1), config.plugins[name])
    for name, plugin_class in (("material/search", Search), ("material/offline", OfflinePlugin)):
        if name not in config.plugins:
            plugin = plugin_class()
            plugin.load_config({})
            config.plugins[name] = plugin


def _bold_by_heading(html: str) -> dict[str, list[str]]:
    """Return what each section has in bold, by its heading's id. The page's opening has none."""
    opening, *rest = _HEADING.split(re.sub(r"<h1\b", "<", html, count=1))
    return {
        name: _BOLD.findall(text) for name, text in zip(["", *rest[::2]], [opening, *rest[1::2]])
    }


def _enrich(entry: dict[str, Any], bold: list[str]) -> None:
    """Add what a section defines, for web/lib/search/ranking.js, and how its words may be typed."""
    for field in ("title", "text"):
        entry[field] = entry[field].replace("’", "'")
    words = set(_WORD.findall(f"{entry['title']} {entry['text']}"))
    unusual = (word for word in words if "'" in word or not word.isascii())
    spellings = {typed for word in unusual for typed in _spellings(word)} - words
    for field, values in (("defines", bold), ("spellings", sorted(spellings))):
        if values:
            entry[field] = ", ".join(values)


def _spellings(word: str) -> set[str]:
    """Return a word without accents or apostrophe, and what follows an elision: "l'Hôpital"."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    forms = {word, unicodedata.normalize("NFC", bare)}
    tails = {tail for form in forms if len(tail := form.partition("'")[2]) > 2}
    return forms | tails | {form.replace("'", "") for form in forms}


def searchable(html: str) -> str:
    """Return a page's content without its widgets, figures and typeset maths."""
    kept, copied = [], 0
    while excluded := _EXCLUDED.search(html, copied):
        if (end := _end_of(excluded)) is None:
            break
        kept.append(html[copied : excluded.start()])
        copied = end
    return "".join(kept) + html[copied:]


def _end_of(start: re.Match[str]) -> int | None:
    """Return where an element ends. Parsing all that is inside it is what takes the time."""
    depth = 1
    for tag in re.compile(rf"<(/?){start[1]}(?:>|\s)").finditer(start.string, start.end()):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return None
