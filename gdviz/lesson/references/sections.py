"""Numbering a lesson's headings, which happens only if one of them has a label."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.attr_list import AttrListTreeprocessor, isheader
from markdown.extensions.toc import render_inner_html, strip_tags

from gdviz.lesson.fragments import holds_output, is_fragment
from gdviz.lesson.references.headers import Header, read_attributes
from gdviz.lesson.references.kinds import kind_of
from gdviz.lesson.references.targets import Target, Targets

_TYPED_NUMBER = re.compile(r"(\d{1,2}(?:\.\d+)+|\d{1,2}(?=[.)]))[.)]?\s")


class Sections:
    """`has_title` says that the page's title is given apart from its headings."""

    def __init__(self, md: Markdown, targets: Targets, has_title: bool) -> None:
        self._md, self._targets, self._has_title = md, targets, has_title
        self._numbers: dict[Element, str] = {}
        self._by_title: list[tuple[Element, Target]] = []

    def number(self, root: Element) -> None:
        """Give out the numbers, before any solution is removed."""
        headings = {
            element: (_attributes(element), child)
            for child in root
            for element in child.iter()
            if isheader(element)
        }
        labelled = {each for each, (given, _) in headings.items() if kind_of(given.label) == "sec"}
        if not labelled:
            return
        # The headings inside a box or an output are no part of the lesson's own outline.
        outline = [each for each, (_, top) in headings.items() if each is top or each in labelled]
        title = self._title(outline)
        sections = [each for each in outline if each is not title]
        typed = {each: at[1] for each in sections if (at := _TYPED_NUMBER.match(each.text or ""))}
        if not any(each in typed for each in labelled):
            counted = (each for each in sections if "unnumbered" not in headings[each][0].classes)
            self._numbers = {each: self._targets.qualified(n) for each, n in _counted(counted)}

        following = dict(zip(root, root[1:]))
        for heading in (each for each in outline if each in labelled):
            given, top = headings[heading]
            number = self._numbers.get(heading) or typed.get(heading, "")
            target = Target("sec", given.label, number, is_made=is_fragment(top), may_repeat=True)
            target.is_qualified = bool(self._numbers and number and self._targets.prefix)
            if heading is title:
                target.kind, target.number, target.is_qualified = (
                    "lesson",
                    self._targets.prefix,
                    True,
                )
            if not target.number and heading is top:
                self._by_title.append((heading, target))
            below = following.get(heading, heading)
            is_prose = below.tag == "p" and not holds_output(below.text or "")
            self._targets.add_elements(target, heading, below if is_prose else heading)

    def show(self, _: Element) -> None:
        """Write the numbers in, once the headings have their ids, which must not depend on them."""
        for heading, target in self._by_title:
            inner = render_inner_html(heading, self._md)
            target.title = strip_tags(re.sub('<a class="headerlink".*?</a>', "", inner))
        if not self._numbers:
            return
        for heading, number in self._numbers.items():
            shown = Element("span", {"class": "gd-number"})
            shown.text, shown.tail, heading.text = number, f" {heading.text or ''}", None
            heading.insert(0, shown)
        numbers = {heading.get("id"): number for heading, number in self._numbers.items()}
        for entry in contents(self._md):
            if number := numbers.get(entry["id"], ""):
                entry["name"], entry["html"] = (
                    f"{number} {entry[key]}" for key in ("name", "html")
                )

    def _title(self, outline: list[Element]) -> Element | None:
        """Return the heading that is the lesson's title. Quarto's sections may be `#` too."""
        are_sections = self._has_title and sum(each.tag == "h1" for each in outline) > 1
        return outline[0] if outline[0].tag == "h1" and not are_sections else None


def contents(md: Markdown) -> Iterator[dict[str, Any]]:
    """Yield every entry of the page's table of contents."""
    entries = list(getattr(md, "toc_tokens", ()))
    for entry in entries:
        entries += entry["children"]
        yield entry


def _attributes(heading: Element) -> Header:
    """Read a heading's attributes ahead of Markdown, which does not know Pandoc's `{-}`."""
    found = AttrListTreeprocessor.HEADER_RE.search(heading.text or "")
    if not found:
        return Header()
    if found[1].startswith(("-", "#", ".")):  # and is no set, as a notebook's heading may end with
        words = (".unnumbered" if word == "-" else word for word in found[1].split(" "))
        heading.text = f"{found.string[: found.start(1)]}{' '.join(words)}}}"
    return read_attributes(found[1])


def _counted(headings: Iterable[Element]) -> Iterator[tuple[Element, str]]:
    """Yield each heading's number, as in 2.1. A level that was skipped takes no place in it."""
    levels: list[tuple[str, int]] = []
    for heading in headings:
        count = 0
        while levels and levels[-1][0] >= heading.tag:
            count = levels.pop()[1]
        levels.append((heading.tag, count + 1))
        yield heading, ".".join(str(count) for _, count in levels)
