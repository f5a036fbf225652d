"""A work in the bibliography, and how it is cited and listed: author–year, after Chicago."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from html import escape, unescape
from urllib.parse import quote

from gdviz.kit.text.labels import say
from gdviz.lesson.references.kinds import with_html

#: Before and after the TeX of each formula in a field.
MATHS = "\ufdd0"
_BOOKS = ("book", "booklet", "manual", "proceedings", "collection", "mvbook")
_TAGS = re.compile("<[^>]*>")


@dataclass(frozen=True)
class Work:
    """One entry, as plain data. Its fields are HTML, but for `doi` and `url`."""

    file: str
    line: int
    kind: str
    #: Each as family name, given names and suffix, in plain text. They may end with "others".
    authors: list[list[str]]
    editors: list[list[str]]
    fields: dict[str, str]

    def cited_as(self) -> str:
        """Return the words that stand for its authors in a citation."""
        names = [person[0] for person in self.authors or self.editors]
        if len(names) > 2 or "others" in names:
            return say("{author} et al.", author=names[0])
        return _listed(names) if names else _plain(self._stand_in())

    def dated(self, letter: str) -> str:
        """Return its year, with the letter that tells it from others."""
        year = _plain(self.fields.get("year", ""))
        return year + letter if year else say("n.d.") + f"-{letter}" * bool(letter)

    def author_and_year(self) -> tuple[str, str]:
        """Return what two works share if their citations would read the same."""
        return self.cited_as(), self.dated("")

    def order(self) -> list[str]:
        """Return what the list is sorted by. Accents do not count."""
        names = " ".join(person[0] for person in self.authors or self.editors) or self.cited_as()
        words = (names, self.dated(""), _plain(self.fields.get("title", "")))
        return [
            "".join(each for each in letters if not unicodedata.combining(each))
            for letters in (unicodedata.normalize("NFKD", each.casefold()) for each in words)
        ]

    def entry(self, letter: str, typeset: Callable[[str], str]) -> str:
        """Return its HTML in the list of works."""
        title = self.fields.get("title", "")
        people = self.authors or self.editors
        lead = escape(_names(people, inverts_first=True)) if people else self._stand_in()
        if self.editors and not self.authors:
            lead = with_html(say("{names}, ed."), names=lead)
        if title == lead:
            title = ""
        elif title:
            title = f"<cite>{title}</cite>" if self.kind in _BOOKS else f"“{_ended(title)}”"
        sentences = [lead, escape(self.dated(letter)), title, *self._source()]
        html = " ".join([*(_ended(each) for each in sentences if each), self._address()]).strip()
        parts = html.split(MATHS)
        return "".join(typeset(unescape(it)) if at % 2 else it for at, it in enumerate(parts))

    def _stand_in(self) -> str:
        return self._first("organization", "institution", "title")

    def _source(self) -> list[str]:
        """Return the sentences that say where it appeared."""
        field = self._first
        pages = re.sub(r"\s*[-–]+\s*", "–", field("pages"))
        if journal := field("journal", "journaltitle"):
            issue = field("number", "issue")
            volume = f"<cite>{journal}</cite> {field('volume')}".strip()
            return [volume + (f" ({issue})" if issue else "") + (f": {pages}" if pages else "")]
        sentences = []
        if field("booktitle") and self.kind not in _BOOKS:
            editors = escape(_names(self.editors, inverts_first=False)) if self.authors else ""
            parts = [
                with_html(say("In {book}"), book=f"<cite>{field('booktitle')}</cite>"),
                editors and with_html(say("edited by {names}"), names=editors),
                pages,
            ]
            sentences.append(", ".join(filter(None, parts)))
        if edition := field("edition"):
            is_bare = re.fullmatch(r"\w+", edition)
            sentences.append(with_html(say("{nth} ed."), nth=edition) if is_bare else edition)
        theses = {"phdthesis": say("PhD thesis"), "mastersthesis": say("Master’s thesis")}
        sort = field("type") or escape(theses.get(self.kind, ""))
        if self.kind in ("techreport", "report"):
            sort = f"{sort or escape(say('Technical report'))} {field('number')}".strip()
        publisher = field("publisher", "school", "institution", "organization")
        published = ": ".join(filter(None, [publisher and field("address", "location"), publisher]))
        sentences += [", ".join(filter(None, [sort, published])), field("howpublished")]
        return [*sentences, field("note") if self.kind == "unpublished" else ""]

    def _address(self) -> str:
        doi, url, eprint = (self.fields.get(name, "") for name in ("doi", "url", "eprint"))
        shown = url
        if doi:
            shown, url = f"https://doi.org/{doi}", f"https://doi.org/{quote(doi, safe='/():;')}"
        elif not url and eprint and self._first("archiveprefix", "eprinttype").lower() == "arxiv":
            shown = url = f"https://arxiv.org/abs/{eprint}"
        is_link = url.startswith(("https://", "http://", "ftp://"))
        return f'<a href="{escape(url)}">{escape(shown)}</a>' if is_link else escape(shown)

    def _first(self, *names: str) -> str:
        return next((self.fields[name] for name in names if self.fields.get(name)), "")


def _names(people: list[list[str]], inverts_first: bool) -> str:
    names = [
        ", ".join(filter(None, [family, given, suffix]))
        if inverts_first and at == 0
        else " ".join(filter(None, [given, family, suffix]))
        for at, (family, given, suffix) in enumerate(people)
    ]
    if names[-1:] == ["others"]:
        return say("{author} et al.", author=", ".join(names[:-1]))
    return _listed(names)


def _listed(names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return say("{first} and {last}", first=", ".join(names[:-1]), last=names[-1])


def _ended(html: str) -> str:
    return html if _plain(html).rstrip("”").endswith((".", "?", "!")) else f"{html}."


def _plain(html: str) -> str:
    return unescape(_TAGS.sub("", html)).replace(MATHS, "")
