"""How constants, brackets and blocks are written in JavaScript."""

import json
import re
from collections.abc import Sequence

_UNSAFE = re.compile(r"[\\\x00-\x1f\u2028\u2029\ud800-\udfff]")
_STATEMENT = re.compile(r"(if|for|while|try|return|throw|break|continue)\b")
_NUMERAL = re.compile(r"\(?-?([\d.]+(e[-+]?\d+)?|Infinity|NaN)\)?")
#: How tightly some operators bind. "<" stands for any comparison.
BINDINGS = {"?": 1, "||": 2, "&&": 3, "<": 4}


class Group(str):
    """An expression in brackets that some places do not need."""

    binding: int


def group(code: str, binding: int = 0) -> Group:
    """Put an expression in brackets. `binding` is its loosest operator's, from `BINDINGS`."""
    bracketed = Group(f"({code})")
    bracketed.binding = binding
    return bracketed


def joined(operator: str, codes: Sequence[str]) -> Group:
    """Join operands with `||` or `&&`."""
    binding = BINDINGS[operator]
    return group(operator.join(operand(code, operator) for code in codes), binding)


def operand(code: str, operator: str) -> str:
    """Return an expression for a place beside one of the operators in `BINDINGS`."""
    return bare(code) if isinstance(code, Group) and code.binding >= BINDINGS[operator] else code


def bare(code: str) -> str:
    """Return an expression for a place that takes anything but a comma."""
    return code[1:-1] if isinstance(code, Group) else code


class Boxed(str):
    """An expression for a float that knows how to write its `value`, which needs no box."""

    value: str


def is_numeral(code: str) -> bool:
    """Whether an expression is a JavaScript number, written out."""
    return bool(_NUMERAL.fullmatch(code))


def escaped(text: str, quote: str) -> str:
    """Return `text` as it goes between these quotes."""
    text = _UNSAFE.sub(lambda found: json.dumps(found[0])[1:-1], text).replace(quote, "\\" + quote)
    return text.replace("${", "\\${") if quote == "`" else text


def constant(value: str | float | None) -> str:
    """Return the literal for text, a number, a truth value or None."""
    if isinstance(value, str):
        quote = "'" if '"' in value else '"'
        return quote + escaped(value, quote) + quote
    if type(value) is int:
        code = f"{value:#x}n" if abs(value) >= 2**53 else str(value)
    else:
        code = re.sub(r"^(-?)0\.", r"\1.", json.dumps(value).removesuffix(".0"))
    return group(code) if code[0] == "-" else code


def quoted(member: str) -> str:
    """Return an attribute's name as text, keeping any marks by which it is later shortened."""
    return f'"{member}"'


def indented(lines: list[str]) -> str:
    """Return statements as a block."""
    return "{" + "".join(f"\n{line}" for line in lines).replace("\n", "\n\t") + "\n}"


def tightened(lines: list[str]) -> list[str]:
    """Join neighbouring expressions with commas, so that more blocks can do without braces."""
    fewer: list[str] = []
    for line in lines:
        if fewer and not _STATEMENT.match(fewer[-1]) and not _STATEMENT.match(line):
            line = f"{fewer.pop()[:-1]},{line}"
        fewer.append(line)
    return fewer


def without_layout(code: str) -> str:
    """Remove the line breaks and indents, which translated text never holds unescaped."""
    return re.sub(r";?\n\t*(?=})|\n\t*", "", code)


def for_inline_script(code: str) -> str:
    """Escape what would end a <script> element early, or keep it from ending."""
    return re.sub("<(?=/script|!--)", r"\\x3c", code, flags=re.IGNORECASE)
