"""`$maths$` within one line of a figure's text, set as SVG with no typesetter or font to load."""

from dataclasses import dataclass

from gdviz.kit.text import tex_symbols as known
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape

THIN = "\u2009"
#: A script is this much smaller than its base.
SCRIPT = 0.72


@dataclass
class Style:
    """The size of some letters and their height above the line, both in ems, and their look."""

    size: float
    rise: float
    upright: bool
    bold: bool


#: Some letters, and the attributes, size and rise that they are set with.
Run = tuple[str, str, float, float]


def as_svg(words: str) -> str:
    """Return text and `<tspan>` elements."""
    svg, height = "", 0.0
    for text, look, size, rise in _runs(words):
        look += "" if size == 1 else f' font-size="{size:.2f}em"'
        look += "" if rise == height else f' dy="{(height - rise) / size:.2f}em"'
        # Safari would otherwise put each piece on a baseline of its own.
        shown = f'<tspan{look} dominant-baseline="inherit">{escape(text)}</tspan>'
        svg, height = svg + (shown if look else escape(text)), rise
    return svg


def as_characters(words: str) -> str:
    """Return just the characters, without their sizes and places."""
    return "".join([run[0] for run in _runs(words)])


def _runs(words: str) -> list[Run]:
    runs: list[Run] = []
    pieces = words.replace("\\$", "\0").split("$")
    plain, at = pieces[0], 1
    while at < len(pieces):
        tex = pieces[at]
        if at + 1 < len(pieces) and _is_maths(tex, pieces[at + 1]):
            runs.append((plain, "", 1, 0))
            Reader(tex, runs).row(Style(1.12, 0, False, False))
            plain, at = pieces[at + 1], at + 2
        else:
            plain, at = plain + "$" + tex, at + 1
    runs.append((plain, "", 1, 0))
    return [(text.replace("\0", "$"), look, size, rise) for text, look, size, rise in runs if text]


def _is_maths(tex: str, after: str) -> bool:
    """Tell maths from prices, as in "$5 to $8" and "Cost ($) and tax ($)"."""
    if "\\" in tex:
        return True
    return tex == tex.strip() and tex[:1] not in ")]/,;" and not after[:1].isdigit()


class Reader:
    """Reads a formula, and adds what it shows to `runs`."""

    def __init__(self, tex: str, runs: list[Run]) -> None:
        self.tex, self.at, self.runs = tex, 0, runs
        #: Whether the last thing was a value, after which a minus is a subtraction.
        self.after_value = False

    def row(self, style: Style) -> None:
        """Read up to the end, or past the brace that closes a group."""
        while self.at < len(self.tex) and self.tex[self.at] != "}":
            self._item(style)
        self.at += 1

    def _item(self, style: Style) -> None:
        while self.tex[self.at : self.at + 1].isspace():
            self.at += 1
        if self.tex[self.at : self.at + 1] in "}":
            return
        token = self.tex[self.at]
        self.at += 1
        if token == "{":
            self.row(style)
        elif token in "^_":
            self._script(token, style)
        elif token == "\\":
            self._command(style)
        elif token in known.OPERATORS:
            self._operator(known.OPERATORS[token], style)
        else:
            shown = {",": "," + THIN, "~": " "}.get(token, known.SYMBOLS.get(token, token))
            self._add(shown, style, token.isalpha())

    def _script(self, sign: str, style: Style) -> None:
        rise = style.rise + style.size * (0.36 if sign == "^" else -0.2)
        script = self._argument(Style(style.size * SCRIPT, rise, style.upright, style.bold))
        last = self.runs[-1] if self.runs else ("", "", 1, 0)
        if script and len(last[0]) == 1 and last[2] == script[0][2] and last[3] != rise:
            # It goes over or under the short script before it.
            text, look, size, _ = script[0]
            script[0] = (text, look + ' dx="-.5em"', size, rise)
        self.runs.extend(script)
        self.after_value = True

    def _command(self, style: Style) -> None:
        start = self.at
        while self.tex[self.at : self.at + 1].isalpha():
            self.at += 1
        name = self.tex[start : self.at]
        if name == "":
            sign = self.tex[start : start + 1]
            self.at += 1
            self._add(known.ESCAPES.get(sign, sign), style, False)
        elif name in known.OPERATORS:
            self._operator(known.OPERATORS[name], style)
        elif name in known.LETTERS:
            self._add(known.LETTERS[name], style, True)
        elif name in known.SYMBOLS or name in known.SPACES:
            self._add(known.SYMBOLS.get(name, known.SPACES.get(name, "")), style, False)
        elif name in known.FUNCTIONS:
            gap = "" if self.tex[self.at : self.at + 1] in "(^_" else THIN
            self._add((THIN if self.after_value else "") + name + gap, style, False)
        elif name in known.WORDS:
            end = self.at + (self.tex[self.at :] + "}").index("}")
            self._add(self.tex[self.at : end].strip("{"), style, False)
            self.at = end + 1
        elif name in known.UPRIGHT or name in known.BOLD:
            self._item(Style(style.size, style.rise, name[:4] != "bold", name in known.BOLD))
        elif name not in known.SIZES:
            self._construction(name, style)

    def _construction(self, name: str, style: Style) -> None:
        if name in known.ACCENTS or name in known.ALPHABETS:
            changes, accent = known.ALPHABETS.get(name, {}), known.ACCENTS.get(name, "")
            for text, look, size, rise in self._argument(style):
                shown = "".join([changes.get(letter, letter) + accent for letter in text])
                self.runs.append((shown, look if shown == text or accent else "", size, rise))
        elif name in ("frac", "tfrac", "dfrac"):
            self._bracketed(style, "+−=/")
            self._add("/", style, False)
            self._bracketed(style, "")
        elif name == "sqrt" and self.tex[self.at : self.at + 1] != "[":
            self._add("√", style, False)
            self._bracketed(style, "")
        else:
            raise ValueError(
                say(
                    "A figure cannot set {command}. Use letters, symbols, powers and subscripts.",
                    command="\\" + name,
                )
            )
        self.after_value = True

    def _argument(self, style: Style) -> list[Run]:
        """Read one thing, and return it rather than add it."""
        outer, self.runs, self.after_value = self.runs, [], False
        self._item(style)
        inner, self.runs = self.runs, outer
        return inner

    def _bracketed(self, style: Style, loose: str) -> None:
        """Add part of a fraction or a root, in brackets if it has `loose` signs or many parts."""
        inner = self._argument(style)
        text = "".join([run[0] for run in inner if run[3] == style.rise])
        is_one = (
            len(text) < 2
            or text.replace(".", "").isdigit()
            or (len(text) == 2 and text[0] in "d∂Δ")
        )
        bare = not any(sign in text for sign in loose) if loose else is_one
        self._add("" if bare else "(", style, False)
        self.runs.extend(inner)
        self._add("" if bare else ")", style, False)

    def _operator(self, sign: str, style: Style) -> None:
        gap = THIN if self.after_value and style.rise == 0 else ""
        self._add(gap + sign + gap, style, False)
        self.after_value = False

    def _add(self, text: str, style: Style, is_letter: bool) -> None:
        look = ' font-family="Cambria,Times New Roman,serif"'
        look += ' font-style="italic"' if is_letter and not style.upright else ""
        look += ' font-weight="700"' if style.bold else ""
        run: Run = (text, look, style.size, style.rise)
        if self.runs and self.runs[-1][1:] == run[1:]:
            run = (self.runs.pop()[0] + text, look, style.size, style.rise)
        self.runs.append(run)
        self.after_value = text[:1] not in "([{,|‖"
