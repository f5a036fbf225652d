"""Reading a BibTeX file with pybtex, and the TeX in its fields with pylatexenc."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote

from pybtex.bibtex.utils import split_name_list
from pybtex.database import Person
from pybtex.database.input.bibtex import LowLevelParser, UndefinedMacro
from pybtex.exceptions import PybtexError
from pybtex.utils import CaseInsensitiveDict
from pylatexenc import latex2text, latexwalker, macrospec

from gdviz.lesson.mistakes import LessonError, Mistake
from gdviz.lesson.references.works import MATHS, Work
from gdviz.widgets.dollars import split_maths

_SHOWN = (
    *("title", "year", "journal", "journaltitle", "booktitle", "volume", "number", "issue"),
    *("pages", "edition", "publisher", "address", "location", "school", "institution"),
    *("organization", "howpublished", "type", "note", "archiveprefix", "eprinttype"),
)
_ADDRESSES = ("doi", "url", "eprint")
_STYLES = {"emph": "i", "textit": "i", "mkbibemph": "i", "textbf": "b"}
_STYLES |= {"textsubscript": "sub", "textsuperscript": "sup"}
_WORDS = {"TeX": "TeX", "LaTeX": "LaTeX", "textless": "<", "textgreater": ">", "slash": "/"}
_PLAIN = ("mbox", "texttt", "textsf", "textup", "textnormal", "nolinkurl")
# These stand for < and > until the text has been escaped.
_OPEN, _CLOSE = "\ufdd1", "\ufdd2"
_TEX = re.compile(r"[\\{}$~`]|--|''")
#: Words with only dashes, and braces that keep capitals: most fields, and slow to read as TeX.
_SIMPLE = re.compile(r"(?:[^\\{}$~`'%&#]|\{[^\\{}$~`'%&#]+\})*")
_LINK = re.compile(r"\\href\{[^{}]*\}")  # its words follow
_URL = re.compile(r"\\url\{([^{}]*)\}")


@dataclass(frozen=True)
class _Entry:
    line: int
    kind: str
    fields: dict[str, str]


class _Parser(LowLevelParser):  # type: ignore[misc]
    """pybtex's documented parser gives no entry's line, and stops at an undefined month."""

    def handle_error(self, error: Exception) -> None:
        # Publishers write month = June, or Sept, and no month is shown.
        if not (isinstance(error, UndefinedMacro) and self.current_field_name.lower() == "month"):
            raise error

    def entry_line(self) -> int:
        return int(self.lineno - self.text.count("\n", self.command_start, self.pos))


def read_works(text: str, file: str) -> dict[str, Work]:
    """Return the works in a file's text, by key."""
    entries: dict[str, _Entry] = {}
    for key, entry in _entries(text, file):
        if first := entries.get(key):
            cause = f'the key "{key}" is already used on line {first.line}'
            raise LessonError(file, [Mistake(entry.line, cause)])
        entries[key] = entry
    return {key: _work(entry, entries, file) for key, entry in entries.items()}


def _entries(text: str, file: str) -> Iterator[tuple[str, _Entry]]:
    # To Biber and to people, though not to BibTeX, these lines are comments.
    parser = _Parser(re.sub(r"(?m)^[ \t]*%.*", "", text), macros=CaseInsensitiveDict())
    try:
        for kind, content in parser:
            if kind.lower() not in ("string", "preamble"):
                key, given = content
                fields = {name.lower(): " ".join("".join(parts).split()) for name, parts in given}
                yield key, _Entry(parser.entry_line(), kind.lower(), fields)
    except PybtexError as error:
        start, cause = parser.entry_line(), error.args[0]
        if isinstance(error, UndefinedMacro):
            cause = f"{cause} is no @string: put braces round it"
        else:
            cause += ": look for a missing comma or brace"
        name = (
            f'the entry "{parser.current_entry_key}"' if parser.current_entry_key else "this entry"
        )
        cause = f"{name} is broken. By line {parser.lineno}, {cause}"
        raise LessonError(file, [Mistake(start, cause)]) from None


def _work(entry: _Entry, entries: dict[str, _Entry], file: str) -> Work:
    given = entry.fields
    if parent := entries.get(given.get("crossref", "")):
        given = {"booktitle": parent.fields.get("title", "")} | parent.fields | given
    given = {"year": given.get("date", "")[:4]} | given
    if url := _URL.fullmatch(given.get("howpublished", "")):
        given = {"url": url[1]} | given | {"howpublished": ""}
    try:
        fields = {name: _html(given[name]) for name in _SHOWN if given.get(name)}
        authors, editors = (_people(given.get(role, "")) for role in ("author", "editor"))
    except PybtexError:
        cause = 'a name here has too many commas: put "and" between authors'
        raise LessonError(file, [Mistake(entry.line, cause)]) from None
    except (LookupError, TypeError, AttributeError):  # pylatexenc's, on a missing argument
        cause = "the TeX in this entry cannot be read: look for a command without its braces"
        raise LessonError(file, [Mistake(entry.line, cause)]) from None
    fields |= {name: _address(given[name]) for name in _ADDRESSES if name in given}
    if (edition := fields.get("edition", "")).isdecimal():  # as Zotero and Biber have it
        fields["edition"] += {"1": "st", "2": "nd", "3": "rd"}.get(edition, "th")
    if "doi" in fields:
        fields["doi"] = unquote(re.sub(r"(?i)^(?:.*doi\.org/|doi:\s*)", "", fields["doi"]))
    return Work(file, entry.line, entry.kind, authors, editors, fields)


def _people(names: str) -> list[list[str]]:
    return [
        [
            _words(person.prelast_names + person.last_names),
            _words(person.first_names + person.middle_names),
            _words(person.lineage_names),
        ]
        for person in map(Person, filter(None, split_name_list(names)))
    ]


def _words(parts: list[str]) -> str:
    return re.sub(f"{_OPEN}.*?{_CLOSE}|{MATHS}", "", _text(" ".join(parts)))


def _address(text: str) -> str:
    """Reference managers escape these for TeX, which does not want it."""
    return re.sub(r"\\url(?=\{)|\\(?=[_%&#~])|[{}]", "", text.replace(r"\textunderscore", "_"))


def _html(tex: str) -> str:
    return escape(_text(tex), quote=False).replace(_OPEN, "<").replace(_CLOSE, ">")


@lru_cache(maxsize=4096)
def _text(tex: str) -> str:
    tex = unescape(tex) if re.search(r"&(?:amp|lt|gt);", tex) else tex
    if not _TEX.search(tex):
        return tex
    if _SIMPLE.fullmatch(tex):
        text = re.sub("[{}]", "", tex.replace("---", "—").replace("--", "–"))
    else:
        # In a field, these are only ever themselves.
        tex = _URL.sub(lambda url: url[1].replace("~", r"\textasciitilde{}"), _LINK.sub("", tex))
        tex = re.sub(r"(?<!\\)([%&#])", r"\\\1", tex)
        text = _Reader(latex_context=_MEANINGS).latex_to_text(tex, latex_context=_SYNTAX)
    if MATHS not in text:  # Zotero escapes the TeX in a title that it took from arXiv
        text = MATHS.join(split_maths(text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


class _Reader(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """Leaves formulas for KaTeX."""

    def math_node_to_text(self, node: Any) -> str:
        opening, closing = node.delimiters
        tex = node.latex_verbatim().removeprefix(opening).removesuffix(closing)
        return f"{MATHS}{tex}{MATHS}"


_SYNTAX = latexwalker.get_default_latex_context_db()
_SYNTAX.add_context_category(
    "gdviz", [macrospec.MacroSpec(name, "{") for name in (*_STYLES, *_PLAIN)], prepend=True
)
_MEANINGS = latex2text.get_default_latex_context_db()
_MEANINGS.add_context_category(
    "gdviz",
    [
        latex2text.MacroTextSpec(name, text)
        for name, text in (
            {name: f"{_OPEN}{tag}{_CLOSE}%s{_OPEN}/{tag}{_CLOSE}" for name, tag in _STYLES.items()}
            | dict.fromkeys(_PLAIN, "%s")
            | _WORDS
        ).items()
    ],
    prepend=True,
)
