"""Cutting a formula's text into numbers, names and signs."""

from dataclasses import dataclass

from gdviz.kit.formulas.names import (
    CONSTANTS,
    GREEK,
    LETTERS,
    SUBSCRIPTS,
    SYNONYMS,
    function_names,
    identity,
    is_name,
    nearest_function,
)
from gdviz.kit.formulas.source import Source
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import BASELINES, DIGITS, SUPERSCRIPTS, respell

OPENERS = "([{|"
CLOSERS = ")]}|"
RAISED = SUPERSCRIPTS + "ˣʸ"
FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
ROOTS = {"√": "sqrt", "∛": "cbrt"}


@dataclass
class Token:
    """A "number", a "name", a "function", the "end", or a sign, which is its own kind."""

    kind: str
    text: str
    start: int
    end: int


class Scanner:
    """Reads `tokens` from a source, and its `variables` unless they are given.

    `longer` names are taken whole, and as they are spelt, wherever they occur.
    """

    def __init__(self, source: Source, variables: list[str] | None, longer: list[str]) -> None:
        self.source = source
        self.longer = longer
        self.fixed = variables is not None
        self.tokens: list[Token] = []
        self.place = 0
        self.caps_lock = source.plain == source.plain.upper()
        declared = self._heading()
        self.variables = list(declared if variables is None else variables)
        # Longest first, so that sinh x is not sin(h·x).
        lowered = source.plain.lower()
        words = (
            self.variables + longer + [it for it in function_names() + list(GREEK) if it in lowered]
        )
        self.vocabulary = sorted(words, key=lambda word: -len(word))
        while self.place < len(source.plain):
            self._scan(source.plain[self.place])
        self._add("end", "", self.place)
        if variables is None and len(self.variables) > len(declared):
            self.variables = sorted(self.variables, key=lambda name: identity(name).lower())

    def _heading(self) -> list[str]:
        """Pass over "y =" or "f(x, y) =", and return the variables that it lists."""
        self.place = self.source.plain.find("=") + 1
        if not self.place:
            return []
        heading = self.source.plain[: self.place - 1]
        names = respell(heading, "(),;:'′{}", "       __").split()
        shaped = len(names) == 1 or (len(names) > 1 and "(" in heading)
        if not (shaped and all(is_name(name) for name in names)) or names[0] in function_names():
            cause = say("This is an equation: type a formula, such as x^2 - 1")
            raise ValueError(self.source.point(cause, self.place - 1))
        names = [self._folded(name) for name in names[1:]]
        return [name for i, name in enumerate(names) if name not in names[:i]]

    def _folded(self, name: str) -> str:
        """Take X for x. Other capitals are meant, unless there is nothing else."""
        return name.lower() if self.caps_lock or name[0] in "XYZ" else name

    def _add(self, kind: str, text: str, end: int) -> None:
        self.tokens.append(Token(kind, text, self.place, end))
        self.place = end

    def _scan(self, sign: str) -> None:
        source, start = self.source, self.place
        if sign == " ":
            self.place += 1
        elif sign in DIGITS or (sign == "." and source.has(start + 1, DIGITS)):
            self._number()
        elif sign in LETTERS or any(
            source.plain.startswith(name, start) for name in self.variables
        ):
            self._word()
        elif sign in RAISED:
            self._superscript()
        elif sign in FRACTIONS:
            self._add("number", FRACTIONS[sign], start + 1)
        elif sign in ROOTS:
            self._add("function", ROOTS[sign], start + 1)
        elif sign in "+-*/^,!" + OPENERS + CLOSERS:
            self._add(sign, sign, start + 1)
        else:
            raise ValueError(self._stray(start))

    def _stray(self, place: int) -> str:
        sign = self.source.typed[place]
        cause = say("This is not a formula: {sign} has no meaning here", sign=sign)
        return self.source.point(cause, place)

    def _number(self) -> None:
        """Read 2, .5 or 1e-3. A subscript belongs to a name, so 2e₁ is a product."""
        source = self.source
        end = source.skip(self.place, DIGITS)
        if source.has(end, "."):
            end = source.skip(end + 1, DIGITS)
        exponent = end + (2 if source.has(end + 1, "+-") else 1)
        raised = source.has(end, "eE") and source.has(exponent, DIGITS)
        if raised and source.typed[exponent] not in SUBSCRIPTS:
            end = source.skip(exponent, DIGITS)
        for place in range(self.place, end):
            if source.typed[place] in SUBSCRIPTS:
                raise ValueError(self._stray(place))
        self._add("number", source.plain[self.place : end], end)

    def _superscript(self) -> None:
        self._add("^", "^", self.place)
        self._add("(", "(", self.place)
        while self.source.has(self.place, RAISED):
            end = max(self.place + 1, self.source.skip(self.place, RAISED[:10]))
            text = respell(self.source.plain[self.place : end], RAISED, BASELINES + "xy")
            if text in "xy":
                self._add("name", self._variable(text), end)
            else:
                self._add(text if text in "+-" else "number", text, end)
        self._add(")", ")", self.place)

    def _word(self) -> None:
        """Read names that are written together, as in ax or xsinx, unless they spell a word."""
        source, start = self.source, self.place
        pieces = [self._piece(start)]
        while source.has(pieces[-1].end, LETTERS):
            pieces.append(self._piece(pieces[-1].end))
        last = pieces[-1]
        end = source.skip(last.end, DIGITS + "_")
        word, after = source.plain[start:end], source.skip(end, " ")
        called = source.has(after, "([")
        if last.kind == "function" and end > last.end:
            # The 3 of log₃x, log_3 x and log3 x is part of the name. The 2 of sin2x is not.
            lowered = source.typed[last.end] not in DIGITS
            called = called or lowered or (after > end and source.has(after, LETTERS))

        # Refuse a word that runs past a function (sine), or has too many letters for a product.
        shape = "".join(["a" if len(piece.text) == 1 else " " for piece in pieces])
        overruns, too_many = False, "aaaa" in shape
        if called and (last.kind != "function" or last.end < end):
            overruns = any(piece.kind == "function" for piece in pieces)
            too_many = too_many or (shape.endswith("aa") and word[-1].lower() not in "abcxyz")
        if overruns or (too_many and any(self._known(piece.text) is None for piece in pieces)):
            raise ValueError(source.point(self._unknown(word, called), start))

        for piece in pieces:
            if piece.kind == "name":
                self._add("name", self._variable(piece.text), piece.end)
            else:
                self._add("function", SYNONYMS.get(piece.text, piece.text), piece.end)

    def _piece(self, start: int) -> Token:
        """Read the longest known word, or else one letter, with its subscript."""
        source = self.source
        stem = source.plain[start]
        for word in self.vocabulary:
            typed = source.plain[start : start + len(word)]
            cuts_number = word[-1] in DIGITS and source.has(start + len(word), DIGITS + ".")
            if typed.lower() == word.lower() and len(word) > 1 and not cuts_number:
                stem = typed if typed in self.variables else word
                break
        end = start + len(stem)
        is_function = len(stem) > 1 and stem in function_names() and stem not in self.variables
        if source.has(end, "_"):
            first = end + (2 if source.has(end + 1, "{") else 1)
            last = source.skip(first, DIGITS if source.has(first, DIGITS) else LETTERS)
            subscript = source.plain[first:last]
            closed = first == end + 1 or source.has(last, "}")
            if subscript and closed and (not is_function or stem + subscript in function_names()):
                stem += subscript if is_function else "_" + subscript
                end = last + first - end - 1
        elif not is_function:
            stem += source.plain[end : source.skip(end, DIGITS)]
            end = start + len(stem)
        return Token("function" if is_function else "name", stem, start, end)

    def _known(self, name: str) -> str | None:
        """Return the variable or constant that `name` is a spelling of, if there is one."""
        key = identity(name)
        for variable in self.variables:
            if identity(variable) == key:
                return variable
        for variable in self.variables:
            if self.fixed and identity(variable).lower() == key.lower():
                return variable
        return key.lower() if key.lower() in CONSTANTS else None

    def _variable(self, name: str) -> str:
        name = name if self.fixed or name in self.longer else self._folded(name)
        known = self._known(name)
        if known is not None:
            return known
        if self.fixed:
            raise ValueError(self.source.point(self._unknown(name, False), self.place))
        self.variables.append(name)
        return name

    def _unknown(self, word: str, called: bool) -> str:
        nearest = nearest_function(word.lower())
        if called and nearest is not None:
            return say(
                "There is no function '{name}'; did you mean {near}?", name=word, near=nearest
            )
        if called:
            return say("There is no function '{name}'; to multiply, write *", name=word)
        if self.fixed and self.variables:
            names = ", ".join(self.variables)
            return say("There is no variable '{name}' here: use {names}", name=word, names=names)
        return say(
            "'{name}' is not known: use letters such as x or b1, and * to multiply", name=word
        )
