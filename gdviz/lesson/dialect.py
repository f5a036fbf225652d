"""What MathJax and LaTeX accept, rewritten as KaTeX wants it."""

import re
from html import unescape

from gdviz.widgets.dollars import COMMAND_WITH_ARGUMENTS

#: Commands that KaTeX lacks. The author's own macros override them.
MACROS = {
    r"\mbox": r"\text{#1}",
    r"\ensuremath": "{#1}",
    r"\mspace": r"\mkern#1",
    r"\strut": r"\mathstrut",
    r"\hdots": r"\dots",
    r"\iiiint": r"\mathop{\int\!\!\!\int\!\!\!\int\!\!\!\int}\nolimits",
    r"\idotsint": r"\mathop{\int\cdots\int}\nolimits",
    r"\overparen": r"\overgroup",
    r"\underparen": r"\undergroup",
    r"\cancelto": r"\cancel{#2}^{#1}",
    r"\mit": r"\it",
    r"\scr": r"\mathscr",
    r"\*": "*",
    r"\matrix": r"\begin{matrix}#1\end{matrix}",
    r"\array": r"\begin{matrix}#1\end{matrix}",
    r"\pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    r"\eqalign": r"\begin{aligned}#1\end{aligned}",
    r"\displaylines": r"\begin{gathered}#1\end{gathered}",
    r"\shoveleft": "{#1}",
    r"\shoveright": "{#1}",
    r"\cases": r"\begin{cases}#1\end{cases}",
    r"\sideset": r"\mathop{{\vphantom{#3}}#1\!#3\nolimits#2}\limits",
    r"\bbox": "{#1}",
    # The text must not turn white in the dark theme.
    r"\shadedbox": r"\colorbox{#1}{$\displaystyle\color{black}#2$}",
    r"\Tiny": r"\tiny",
    r"\hfil": "",
    r"\hfill": "",
}
_ENVIRONMENTS = {
    "eqnarray": "align",
    "flalign": "align",
    "multline": "gather",
    "displaymath": "equation*",
}
# KaTeX would set the parts side by side, and any words between them as symbols.
_SPLIT_FAMILY = re.compile(
    r"\\end\{(?:align|alignat|gather)\*?\}(?!\s*\\end\{subequations\})"
    r"|\\end\{equation\}(?!\s*\\(?:begin\{equation|end\{subequations)\})"
    r"|\\begin\{subequations\}(?!\s*(?:\\\w*label\{[^{}]*\}\s*)?\\begin)"
)
_EDGE = re.compile(r"\\(begin|end) ?\{([a-zA-Z]+)(\*?)\}")
_EQNARRAY = re.compile(r"(\\begin ?\{eqnarray\*?\})(.*?)(?=\\end ?\{eqnarray)", re.DOTALL)
_COLUMNS = re.compile(r"(\\begin ?\{array\})\s*(?:\[[tbc]\])?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
_DISPLAY_ONLY = re.compile(r"\\tag\b|\\begin\{(?:align|alignat|gather|equation|split|CD)\*?\}")
_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[gex]?def|let)(?![a-zA-Z])")
_NAME = r"\s*(?:\{\s*(?P<braced>\\[a-zA-Z]+|\\.)\s*\}|(?P<bare>\\[a-zA-Z]+))"
_NEW_COMMAND = re.compile(rf"\\(?:re)?newcommand\*?{_NAME}")
_NEW_OPERATOR = re.compile(
    rf"\\DeclareMathOperator(?P<star>\*?){_NAME}\s*(?P<words>\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}})"
)
_RESPELLINGS = {
    r"\\(?:label|require|class|cssId|leftroot|uproot)\s*\{[^{}]*\}": "",
    r"\\root(?![a-zA-Z])([^\n]*?)\\of(?![a-zA-Z])": r"\\sqrt[{\1}]",
    r"\\buildrel(?![a-zA-Z])([^\n]*?)\\over(?![a-zA-Z])": r"\\stackrel{\1}",
    r"\\unicode\{0?x([\da-fA-F]+)\}": r'{\\char"\1}',
    r"\\unicode\{(\d+)\}": r"{\\char\1}",
    # GitHub's way to write a set, as its Markdown takes one backslash off each brace.
    r"(?<!\\)\\\\\{((?:[^{}]|\{[^{}]*\})*?)\\\\\}": r"\\{\1\\}",
}
_BBOX = re.compile(r"\\bbox\s*\[([^]]*)\]")
_RGB = re.compile(r"(\\(?:text)?color)\[(rgb|RGB)\]\{(\d*\.?\d+(?:, *\d*\.?\d+){2})\}")
_TEXT = re.compile(rf"(?=\\(?:text(?:rm|it|bf|sf|tt|normal)?|mbox)\b){COMMAND_WITH_ARGUMENTS}")
_SPECIAL_IN_TEXT = re.compile(r"\$[^$]*\$|\\\(.*?\\\)|\\.|#\d|([_&#^])")
_BARE_SCRIPT = re.compile(
    r"(?<!\\)([_^])\s*(\\(?:max|min|sup|inf|lim|log|ln|exp|det|dim|deg|sum|prod)(?![a-zA-Z])"
    r"|\\(?:sqrt|hat|bar|tilde|vec|dot|overline|boldsymbol|operatorname)(?![a-zA-Z])\s*"
    r"(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+|\w))"
)
_PERCENT = re.compile(
    r"\\[^,]|(?P<number>(?<![_^])\d(?:\\,)?)?%(?P<rest>[^\n]*)(?P<newline>\n?)|\\,"
)


class TexError(ValueError):
    """A formula that cannot be typeset."""


def for_katex(tex: str) -> str:
    """Return TeX that means to KaTeX what this means to its author."""
    tex = _without_comments(re.sub(r"&(?:lt|gt|amp);", lambda entity: unescape(entity[0]), tex))
    for spelling, katexs in _RESPELLINGS.items():
        tex = re.sub(spelling, katexs, tex)
    tex = _RGB.sub(_in_hexadecimal, _BBOX.sub(_box, tex))
    # MathJax lets either command make a definition or replace one.
    tex = _NEW_OPERATOR.sub(
        r"\\newcommand{\g<braced>\g<bare>}{\\operatorname\g<star>\g<words>}", tex
    )
    name = r"{\g<braced>\g<bare>}"
    tex = _NEW_COMMAND.sub(rf"\\providecommand{name}{{}}\\renewcommand{name}", tex)
    tex = _TEXT.sub(lambda text: _SPECIAL_IN_TEXT.sub(_escaped, text[0]), tex)
    tex = _BARE_SCRIPT.sub(r"\1{\2}", tex)
    tex = _COLUMNS.sub(lambda array: f"{array[1]}{{{_plain_columns(array[2])}}}", tex)
    tex = _EQNARRAY.sub(lambda rows: rows[1] + _in_two_columns(rows[2]), tex)
    tex = _EDGE.sub(lambda e: f"\\{e[1]}{{{_ENVIRONMENTS.get(e[2], e[2])}{e[3]}}}", tex)
    if "{subequations}" in tex and _SPLIT_FAMILY.search(tex):
        raise TexError("subequations holds one align or gather, or equations, and no text")
    return re.sub(r"(?<!\\)\s+$", "", tex.lstrip())


def needs_display(tex: str) -> bool:
    """Say whether KaTeX would refuse this in a line."""
    return _DISPLAY_ONLY.search(tex) is not None


def defines(tex: str) -> bool:
    """Say whether this makes a command for later formulas."""
    return _DEFINITION.search(tex) is not None


def _without_comments(tex: str) -> str:
    """Keep a percentage, drop a comment, and refuse a % that could be either."""

    def read(percent: re.Match[str]) -> str:
        rest, newline = percent["rest"], percent["newline"]
        if rest is None:
            return percent[0]
        if percent["number"]:
            return f"{percent['number']}\\%{_without_comments(rest + newline)}"
        before = tex[: percent.start("rest") - 1].rpartition("\n")[2].strip()
        is_remark = (
            re.match(r"[%\s]*(?:\w )?[^\W\d_]{2}", rest)
            if rest.strip()
            else not before[-1:].isdigit()
        )
        is_share = re.match(r" ?(?:of|per|de|du|des|der|von)\b", rest)  # 5 % of the loan
        if newline and ((is_remark and not is_share) or not before):
            return newline
        raise TexError("a % would hide the rest of its line: write \\% for a percent sign")

    return _PERCENT.sub(read, tex)


def _box(options: re.Match[str]) -> str:
    """Keep a box's background, or else its border."""
    if colour := re.search(r"(?:^|,|background[\w-]*:) *([a-zA-Z]+|#\w+) *(?:[,;]|$)", options[1]):
        return f"\\shadedbox{{{colour[1]}}}"
    return r"\boxed " if "border" in options[1] else r"\bbox "


def _in_hexadecimal(colour: re.Match[str]) -> str:
    scale = 255 if colour[2] == "rgb" else 1
    digits = "".join(f"{round(float(part) * scale):02x}" for part in colour[3].split(","))
    return f"{colour[1]}{{#{digits}}}"


def _escaped(special: re.Match[str]) -> str:
    if special[1] == "^":
        return r"\textasciicircum{}"
    return f"\\{special[1]}" if special[1] else special[0]


def _plain_columns(columns: str) -> str:
    columns = re.sub(r"\*\{(\d\d?)\}\{([^{}]*)\}", lambda run: run[2] * int(run[1]), columns)
    return re.sub(r"@\{[^{}]*\}", "", columns)


def _in_two_columns(rows: str) -> str:
    """Drop each row's second &, but not those of a matrix or group inside it."""
    tokens = re.findall(r"\\[a-zA-Z]+|\\.|.", rows, re.DOTALL)
    depth = columns = 0
    for at, token in enumerate(tokens):
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if depth == 0 and token == r"\\":
            columns = 0
        elif depth == 0 and token == "&":
            columns += 1
            tokens[at] = " " if columns == 2 else token
    return "".join(tokens)
