"""The kinds of thing that are numbered, by the prefix of their labels, as Quarto has them."""

import re
from html import escape

from gdviz.kit.text.labels import say
from gdviz.lesson.spellings import CALLOUTS, THEOREMS

#: What has a caption.
FLOATS = ("fig", "tbl", "lst")
KINDS = ("sec", "eq", *FLOATS, *THEOREMS.values(), "rem", "sol", *CALLOUTS.values())

# LaTeX's habit is a colon.
_PREFIX = re.compile(r"([a-z]+)[-:].")


def kind_of(label: str) -> str | None:
    """Return the kind that a label's prefix names, if it names one."""
    prefix = _PREFIX.match(label)
    return prefix[1] if prefix and prefix[1] in KINDS else None


def word_for(kind: str) -> str:
    """Return what the course calls a kind, in the middle of a sentence."""
    return _WORDS[kind]()


def with_html(wording: str, **values: str) -> str:
    """Return HTML for the course's wording, which is text, with HTML in its blanks."""
    return re.sub(r"\{(\w+)\}", lambda blank: values.get(blank[1], blank[0]), escape(wording))


def capitalised(words: str) -> str:
    """Return words as they start a sentence."""
    return words[:1].upper() + words[1:]


# The catalogue of labels is read from calls that spell their English out.
_WORDS = {
    "lesson": lambda: say("Lesson"),
    "sec": lambda: say("Section"),
    "eq": lambda: say("Equation"),
    "fig": lambda: say("Figure"),
    "tbl": lambda: say("Table"),
    "lst": lambda: say("Listing"),
    "thm": lambda: say("Theorem"),
    "lem": lambda: say("Lemma"),
    "cor": lambda: say("Corollary"),
    "prp": lambda: say("Proposition"),
    "cnj": lambda: say("Conjecture"),
    "def": lambda: say("Definition"),
    "exm": lambda: say("Example"),
    "exr": lambda: say("Exercise"),
    "alg": lambda: say("Algorithm"),
    "rem": lambda: say("Remark"),
    "sol": lambda: say("Solution"),
    "proof": lambda: say("Proof"),
    "nte": lambda: say("Note"),
    "tip": lambda: say("Tip"),
    "wrn": lambda: say("Warning"),
    "imp": lambda: say("Important"),
    "cau": lambda: say("Caution"),
}
