"""What variables, attributes and the runtime's entries are called in JavaScript."""

import re
from collections import Counter
from itertools import chain, count, filterfalse, product
from keyword import kwlist
from string import ascii_uppercase
from types import GeneratorType

import numpy as np

from gdviz.translate.compiler.library import entries
from gdviz.translate.compiler.spelling import without_layout

KEYWORDS = """arguments await case catch const debugger default delete do enum eval export extends
    false function if implements in instanceof interface let new null of package private protected
    public static super switch this throw true typeof undefined var void"""
GLOBALS = "Array Infinity Map Math NaN"
RESERVED = {*kwlist, *KEYWORDS.split(), *GLOBALS.split()}

BUILT_IN_ATTRIBUTES = frozenset(
    name
    for kind in (
        str,
        list,
        dict,
        range,
        int,
        float,
        np.ndarray,
        np.float64,
        GeneratorType,
        Exception,
    )
    for name in dir(kind)
    if not name.startswith("_")
)
#: These mean something to a JavaScript function, which is what a callable record is.
FUNCTION_ATTRIBUTES = {"constructor", "length", "name", "prototype"}

#: From the commonest in the runtime, since letters that are common anyway compress best.
#: gdviz/web/runtime.mjs keeps the runtime's own variables from the names of top-level values.
LETTERS = "etrnsioalucfhpdmgbyxvwkjqz"
LOCAL_LETTERS, OUTER_LETTERS = LETTERS[:14], LETTERS[14:] + "_" + ascii_uppercase
#: Marks round a name that is yet to be shortened. Translated text never holds them unescaped.
OUTER, ATTRIBUTE = "\1", "\2"


class Names:
    """Python's own names, with a "$" to keep the kinds apart, since Python's never hold one.

    `$new` is a local whose name is taken, `$1` a temporary, `minimize$` a top-level value,
    and `.count$` an attribute whose name a built-in type also uses.
    """

    def __init__(self) -> None:
        self._taken = set(entries())

    def local(self, name: str, taken: set[str]) -> str:
        """Return the name of a new variable, in a scope where others have `taken` theirs."""
        return f"${name}" if name in RESERVED or name in entries() else name

    def outer(self, name: str) -> str:
        """Return how a top-level name is written."""
        return name

    def fresh(self, hint: str) -> str:
        """Return an unused top-level name."""
        stem = re.sub(r"\W|^\d+", "", hint.rpartition(".")[2], flags=re.ASCII) or "value"
        candidates = (f"{stem}${number if number > 1 else ''}" for number in count(1))
        name = next(name for name in candidates if name not in self._taken)
        self._taken.add(name)
        return self.outer(name)

    def attribute(self, name: str) -> str:
        """Return an attribute's name."""
        return f"{name}$" if name in BUILT_IN_ATTRIBUTES or name in FUNCTION_ATTRIBUTES else name

    def finish(self, before: list[str], runtime: str, after: list[str]) -> str:
        """Return the whole program as it is sent."""
        return "\n".join([*before, runtime, *after])


class ShortNames(Names):
    """Names for the wire. They are marked until the end, when the commonest get one letter."""

    def local(self, name: str, taken: set[str]) -> str:
        # Every scope starts from the same letters, so that code reads alike and compresses well.
        numbered = (f"{letter}{turn}" for turn in count(1) for letter in LOCAL_LETTERS)
        taken.add(name := next(filterfalse(taken.__contains__, chain(LOCAL_LETTERS, numbered))))
        return name

    def outer(self, name: str) -> str:
        return f"{OUTER}{name}{OUTER}"

    def attribute(self, name: str) -> str:
        # The runtime knows these by name; `value` is StopIteration's.
        if name.startswith("__") or name == "value":
            return name
        return f"{ATTRIBUTE}{name}{ATTRIBUTE}" + "$" * (f"{name}$" in entries())

    def finish(self, before: list[str], runtime: str, after: list[str]) -> str:
        code = without_layout("\n".join(before)) + runtime + without_layout("\n".join(after))
        code = _shortened(code, OUTER, OUTER_LETTERS)
        return _shortened(code, ATTRIBUTE, LOCAL_LETTERS + OUTER_LETTERS)


def _shortened(code: str, mark: str, letters: str) -> str:
    """Give `letters` to the commonest of the marked names, and short words to the rest."""
    pieces = code.split(mark)
    uses = Counter(pieces[1::2])
    short = {name: letter for (name, _), letter in zip(uses.most_common(), letters)}
    words = map("".join, chain.from_iterable(product(LETTERS, repeat=size) for size in count(2)))
    # Words that end alike compress best, in neighbouring definitions. An array has a method `at`.
    unused = (word for word in (it[::-1] for it in words) if word not in RESERVED and word != "at")
    defined = [
        name
        for before, name, after in zip(pieces[::2], pieces[1::2], pieces[2::2])
        if before.endswith(("function ", "class ")) or after.startswith("=")
    ]
    short |= zip([name for name in dict.fromkeys([*defined, *uses]) if name not in short], unused)
    pieces[1::2] = [short[name] for name in pieces[1::2]]
    return "".join(pieces)
