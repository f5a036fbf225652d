"""Where a displayed formula's numbers go, by LaTeX's rules."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from string import ascii_lowercase

#: Stands for `\label` on its way through the dialect, which drops the real one.
LABEL = r"\gdlabel"
_LABELS = re.compile(rf"{re.escape(LABEL)}\s*\{{([^{{}}]*)\}}")
TYPED_TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_ENVIRONMENT = re.compile(
    r"\\begin\{(?P<name>align|alignat|gather|equation)(?P<star>\*?)\}(?P<body>.*?)"
    r"\\end\{(?P=name)\*?\}",
    re.DOTALL,
)
_FAMILY = re.compile(r"\\(?:begin|end)\{subequations\}")
_NEXT_EQUATION = re.compile(r"\\end\{equation\}\s*\\begin\{equation\}")
#: The same layouts, as one piece that takes one number.
_INNER = {"align": "aligned", "alignat": "alignedat", "gather": "gathered"}
_TOKEN = re.compile(r"\\(?:begin|end)\b|\\.|[{}]", re.DOTALL)
_EMPTY_ROW = re.compile(r"\s*(?:\[[^]]*\])?\s*")
_UNNUMBERED = re.compile(r"\\(?:nonumber|notag)\b")


@dataclass(frozen=True)
class Row:
    """A line that has a number. That is TeX where the author gave it with `\\tag`."""

    labels: list[str]
    number: str
    is_tagged: bool


class Numbered:
    """A formula's `tex` with a `\\tag` for each number, and its `rows` that have one.

    `label` is for the whole formula. With `counts_all`, an environment without a star numbers the
    rows that have no label too. `is_one` says that its rows are one equation, as in `multline`.
    """

    def __init__(
        self, tex: str, label: str, next_number: Callable[[], str], counts_all: bool, is_one: bool
    ) -> None:
        self.rows: list[Row] = []
        self._next_number, self._counts_all, self._is_one = next_number, counts_all, is_one
        self._outer = [label] * bool(label) + _LABELS.findall(_ENVIRONMENT.sub("", tex))
        self._wants_number = False
        if counts_all and _FAMILY.search(tex):
            tex = self._family(tex)
        tex = _ENVIRONMENT.sub(self._environment, tex)
        if self.rows:
            self.rows[0].labels.extend(self._outer)
            self.tex = _LABELS.sub("", tex)
        else:
            self.tex = self._row(tex, self._wants_number, label)

    def _family(self, tex: str) -> str:
        """Give `subequations` one number, and its rows that number with a letter."""
        number, letters = self._next_number(), iter(ascii_lowercase)
        self.rows.append(Row(self._outer, number, is_tagged=False))
        self._outer, self._next_number = [], lambda: number + next(letters, "")
        tex = _NEXT_EQUATION.sub(r"\\\\", _FAMILY.sub("", tex))
        return tex.replace("{equation}", "{gather}")

    def _environment(self, found: re.Match[str]) -> str:
        name, body = found["name"], found["body"]
        is_counted = self._counts_all and not found["star"]
        has_own = _LABELS.search(body) or TYPED_TAG.search(body)
        if name == "equation" or self._is_one or (self._outer and not has_own):
            self._wants_number |= is_counted
            inner = _INNER.get(name)
            tags = "".join(tag[0] for tag in TYPED_TAG.finditer(body))
            return (
                f"\\begin{{{inner}}}{TYPED_TAG.sub('', body)}\\end{{{inner}}}{tags}"
                if inner
                else body
            )
        rows = r"\\".join(self._row(row, is_counted) for row in _rows(body))
        return f"\\begin{{{name}*}}{rows}\\end{{{name}*}}"

    def _row(self, tex: str, is_counted: bool, label: str = "") -> str:
        labels = [label] * bool(label) + [each.strip() for each in _LABELS.findall(tex)]
        tex = _LABELS.sub("", tex)
        if tag := TYPED_TAG.search(tex):
            self.rows.append(Row(labels, tag[1], is_tagged=True))
        elif labels or (is_counted and not (_UNNUMBERED.search(tex) or _EMPTY_ROW.fullmatch(tex))):
            self.rows.append(Row(labels, self._next_number(), is_tagged=False))
            return f"{tex} \\tag{{{self.rows[-1].number}}}"
        return tex


def _rows(body: str) -> Iterator[str]:
    """Split at each `\\\\` that is not inside a group or another environment."""
    depth = start = 0
    for token in _TOKEN.finditer(body):
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        if token[0] == r"\\" and depth == 0:
            yield body[start : token.start()]
            start = token.end()
    yield body[start:]
