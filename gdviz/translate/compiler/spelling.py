"""How constants, brackets and blocks are written in JavaScript."""

import json
import math
import re

_UNSAFE = re.compile(r"[\\\x00-\x1f\u2028\u2029\ud800-\udfff]")


class Group(str):
    """An expression in brackets that some places do not need."""

    __slots__ = ()


def group(code: str) -> Group:
    """Put an expression in brackets."""
    return Group(f"({code})")


def bare(code: str) -> str:
    """Return an expression for a place that takes anything but a comma."""
    return code[1:-1] if isinstance(code, Group) else code


def escaped(text: str, quote: str) -> str:
    """Return `text` as it goes between these quotes."""
    text = _UNSAFE.sub(lambda found: json.dumps(found[0])[1:-1], text).replace(quote, "\\" + quote)
    return text.replace("${", "\\${") if quote == "`" else text


def constant(value: str | float | None) -> str:
    """Return the literal for text, a number, a truth value or None."""
    if isinstance(value, str):
        quote = "'" if '"' in value else '"'
        return quote + escaped(value, quote) + quote
    code = json.dumps(value).removesuffix(".0")
    return group(code) if value is not None and math.copysign(1, value) < 0 else code


def quoted(member: str) -> str:
    """Return an attribute's name as text, keeping any marks by which it is later shortened."""
    return f'"{member}"'


def indented(lines: list[str]) -> str:
    """Return statements as a block."""
    return "{" + "".join(f"\n{line}" for line in lines).replace("\n", "\n\t") + "\n}"


def without_layout(code: str) -> str:
    """Remove the line breaks and indents, which translated text never holds unescaped."""
    return re.sub(r";?\n\t*(?=})|\n\t*", "", code)


def for_inline_script(code: str) -> str:
    """Escape what would end a <script> element early, or keep it from ending."""
    return re.sub("<(?=/script|!--)", r"\\x3c", code, flags=re.IGNORECASE)
