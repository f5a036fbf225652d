"""The works that one page cites, and the list of them at its end."""

import re
from collections import defaultdict
from collections.abc import Mapping
from string import ascii_lowercase
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.attr_list import isheader
from markdown.util import AtomicString

from gdviz.kit.text.labels import say
from gdviz.lesson.dialect import TexError
from gdviz.lesson.maths import Maths
from gdviz.lesson.mistakes import LessonError, Mistake
from gdviz.lesson.references.places import Places, whole
from gdviz.lesson.references.works import Work
from gdviz.widgets.suggestions import closest

_WITH_YEAR = re.compile(r"[^\W\d].*(?:1[5-9]|20)\d\d(?!\d)")


class Citations:
    """`works` is the bibliography by key, or None if the page has none."""

    def __init__(
        self, works: Mapping[str, Work] | None, md: Markdown, maths: Maths, places: Places
    ) -> None:
        self.mistakes: set[Mistake] = set()
        self._has_bibliography, self._works = works is not None, works or {}
        self._md, self._maths, self._places = md, maths, places
        self._links: dict[str, list[tuple[Element, str]]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._links)

    def has(self, key: str) -> bool:
        """Say whether the bibliography has this key."""
        return key in self._works

    def is_meant(self, key: str) -> bool:
        """Say whether a word after an @ is a key, or a slip for one, and not somebody's handle."""
        return self._has_bibliography and bool(
            self.has(key) or _WITH_YEAR.match(key) or closest(key, self._works, cutoff=0.85)
        )

    def link(self, key: str, wording: str) -> Element:
        """Return a citation, whose `wording` has blanks for the author and the year."""
        if not self.has(key):
            lines = self._places.lines_with(rf"@\{{?{whole(key)}")
            self.mistakes |= {Mistake(line, self._why_unknown(key)) for line in lines}
            return Element("span")
        link = Element("a", {"class": "gd-ref", "href": f"#ref-{quote(key, safe='/:')}"})
        link.set("data-work", f"ref-{key}")
        self._links[key].append((link, wording))
        _word(link, wording, self._works[key], letter="")
        return link

    def add_list(self, root: Element) -> None:
        """End the page with its works. Those of one author and year are told apart by letters."""
        if not self:
            return
        keys = sorted(self._links, key=lambda key: self._works[key].order())
        alike: dict[tuple[str, str], list[str]] = defaultdict(list)
        for key in keys:
            alike[self._works[key].author_and_year()].append(key)
        listing = Element("ul", {"class": "gd-works"})
        for key in keys:
            work = self._works[key]
            group = alike[work.author_and_year()]
            letter = ascii_lowercase[group.index(key) % 26] if len(group) > 1 else ""
            for link, wording in self._links[key]:
                _word(link, wording, work, letter)
            entry = SubElement(listing, "li", id=f"ref-{key}")
            entry.text = self._md.htmlStash.store(self._entry(work, letter))

        if (given := root.find(".//div[@id='refs']")) is not None:
            given.append(listing)
            return
        headings = [(each.text or "").partition("{")[0].strip() for each in root if isheader(each)]
        if headings[-1:] not in ([say("References")], ["References"], ["Bibliography"]):
            SubElement(root, "h2").text = say("References")
        root.append(listing)

    def _entry(self, work: Work, letter: str) -> str:
        try:
            return work.entry(letter, self._maths.inline_html)
        except TexError as error:
            raise LessonError(work.file, [Mistake(work.line, f"bad TeX: {error}")]) from None

    def _why_unknown(self, key: str) -> str:
        if not self._has_bibliography:
            advice = "Name a BibTeX file with the option `bibliography`."
        elif guess := closest(key, self._works):
            advice = f'Did you mean "{guess}"?'
        else:
            advice = "Add it to the bibliography, or write \\@ for a plain @."
        return f'there is no work "{key}" to cite. {advice}'


def _word(link: Element, wording: str, work: Work, letter: str) -> None:
    link.text = AtomicString(wording.format(author=work.cited_as(), year=work.dated(letter)))
