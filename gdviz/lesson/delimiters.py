"""Finding the formulas in Markdown, by the delimiters of MathJax, Jupyter and GitHub."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from gdviz.lesson.outline import fence_parts, outline
from gdviz.widgets.dollars import (
    BARRIER,
    BLANK_LINE,
    COMMAND_WITH_ARGUMENTS,
    has_phrase,
    has_signs,
    has_word,
    inline_maths,
)

#: Stands before each `\py{…}` value, which shows that TeX was meant.
VALUE_MARK = "\ufdd6"

_ATTRIBUTE = r"""\s+[a-zA-Z_:][\w.:-]*(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'=<>`$]+))?"""
_SPOT = re.compile(
    rf"""(?P<skipped>
        (?P<ticks>`++) (?:(?!{BLANK_LINE}).)+? (?<!`)(?P=ticks)(?!`) | `+
      | <!--.*?--> | <(?P<raw>code|pre|kbd|samp|script|style|textarea|svg|math)\b.*?</(?P=raw)>
      | <[a-zA-Z][\w-]*(?:{_ATTRIBUTE})*\s*/?>
      | \]\((?!\$)[^\s)]* | ://[^\s<>()|]* | ^[ ]*\[[^]^\n]+\]:[ ]*[^\s$]\S*  # addresses
      | \\(?:eq|auto|c|C)?ref\{{[^{{}}\n]+\}}  # references
      | \b[A-Za-z]:\\\S* | \.\\\w+(?:\\\S+|\.\w+)  # Windows paths
    )
    | (?P<dollar>\\\$) | (?P<double>\$\$) | (?P<single>\$)
    | (?P<bracket>\\\\?[(\[]) | \\[\\`]
    | \\begin[ ]?\{{(?P<environment>[a-zA-Z]+\*?)\}}
    | (?P<command>(?<![\w.])\\[a-zA-Z]{{2,}}(?:\{{[^{{}}\n]*\}})? | \\[a-zA-Z]+\{{[^{{}}\n]*\}})
    | (?P<value>{VALUE_MARK})""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_MAY_MATTER = re.compile(rf"[$\\`<{VALUE_MARK}]")
_GITHUB = re.compile(r"\$`(?P<tex>[^`]+)`\$")
_DOUBLE = re.compile(
    rf"\$\$(?P<tex>(?:{COMMAND_WITH_ARGUMENTS}|\\.|(?!\$\$|{BARRIER}).)++)\$\$", re.DOTALL
)
_UNCLOSED_POWER = re.compile(r"\$[^\s\d$^]+(?:\^[\w{]|_\{)")
_CITATION = re.compile(r"[\d\s,;–-]*|\^.*|[.…*?!]+")
_UNIT = re.compile(r"[%°]\w?|[^\W\d_]+/?[^\W\d_]+")  # or a tag, such as TODO
_DOUBLED = re.compile(r"\\\\[a-zA-Z]{2}")
# A command, or the end of a line, as TeX itself writes them.
_LONE_BACKSLASH = re.compile(r"(?<!\\)\\(?:[a-zA-Z]|\\\s)")
_LABEL = re.compile(r"[ \t]*(?:\n[ \t>]*)?\{ *#(?P<label>eq[-:][^\s{}]+)[^{}\n]*\}")
# A number that was typed by hand, or a remark, may be in brackets too.
_MYST_LABEL = re.compile(r" *\((?![ivx]+\))(?P<label>[a-z][\w:.-]{2,})\) *$", re.MULTILINE)
_PARAGRAPH_END = re.compile(rf"{BLANK_LINE}|\Z")


@dataclass(frozen=True)
class Found:
    """A stretch of Markdown that is, or was meant to be, a formula."""

    start: int
    end: int
    #: A "dollar" is an escaped one. A "command" is loose in prose, and might not be TeX at all.
    kind: Literal["inline", "display", "dollar", "command", "fault"]
    #: The TeX, or for a fault, its cause.
    text: str
    #: What follows a displayed formula, as in {#eq-name}.
    label: str = ""


def find_maths(markdown: str) -> Iterator[Found]:
    """Yield the formulas outside fences and code spans, in order."""
    lines = markdown.split("\n")
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    position = next_spot = 0
    # What looks like indented code is searched too, line by line, since raw HTML may look so.
    for piece in outline(markdown, first_line=0):
        start = starts[piece.line]
        end = start + len(piece.text if piece.kind == "fence" else lines[piece.line])
        if piece.kind == "fence":
            margin, header, tex = fence_parts(piece)
            if header == "math" and position <= start:
                fenced = Found(start + len(margin), end, "display", tex.strip().strip("$"))
                fenced = _with_label(fenced, markdown)
                position = fenced.end
                yield fenced
            continue
        limit = end if piece.kind == "verbatim" else len(markdown)
        position = max(position, start)
        while max(position, next_spot) < end and _MAY_MATTER.search(markdown, position, end):
            spot = _SPOT.search(markdown, position, limit)
            if not spot or spot.start() >= end:
                next_spot = spot.start() if spot else limit  # or each line would search that far
                break
            found = _found_at(spot, limit)
            if found and found.kind == "display":
                found = _with_label(found, markdown)
            position = found.end if found else spot.end()
            if found:
                yield found


def _with_label(display: Found, markdown: str) -> Found:
    if given := _LABEL.match(markdown, display.end):
        return replace(display, end=given.end(), label=given["label"])
    myst = _MYST_LABEL.match(markdown, display.end)
    if myst and (display.text.rstrip(" ").endswith("\n") or not myst["label"].isalpha()):
        cause = f"$$ ({myst['label']}) is not gdviz's syntax: write $$ {{#eq-name}}"
        return Found(display.start, myst.end(), "fault", cause)
    return display


def _found_at(spot: re.Match[str], limit: int) -> Found | None:
    text, (start, end) = spot.string, spot.span()
    match spot.lastgroup:
        case "single":
            if pair := _GITHUB.match(text, start, limit) or inline_maths(text, start, limit):
                return _formula(pair, "inline")
            return _unclosed(spot, limit) if _UNCLOSED_POWER.match(text, start) else None
        case "double":
            return _between_double_dollars(spot, limit)
        case "bracket":
            return _between_brackets(spot, limit)
        case "environment":
            return _environment(spot, limit)
        case "dollar":
            return Found(start, end, "dollar", "$")
        case "command":
            return Found(start, end, "command", spot[0])
        case "value":
            return Found(
                start, end, "fault", "\\py{…} belongs in maths; in prose write `{python} …`"
            )
    return None


def _between_double_dollars(spot: re.Match[str], limit: int) -> Found | None:
    pair = _DOUBLE.match(spot.string, spot.start(), limit)
    before, after = _line_around(spot)
    if pair and _holds_together(pair["tex"]):
        tex = pair["tex"]
        is_rating = spot.string.startswith("$", pair.end()) and has_word(tex)  # $$ or $$$
        is_prose = before and not has_signs(tex) and (has_phrase(tex) or is_rating)
        return None if is_prose or not tex.strip(" $") else _formula(pair, "display")
    return _unclosed(spot, limit) if has_signs(after) or not (before or after) else None


def _between_brackets(spot: re.Match[str], limit: int) -> Found | None:
    """Jupyter doubles the backslashes. To Markdown, a single one only escapes its bracket."""
    is_round = spot[0].endswith("(")
    opener = re.escape(spot[0])
    closer = re.escape(spot[0][:-1] + (")" if is_round else "]"))
    pattern = rf"(?s){opener}(?P<tex>(?:(?!{closer}|{BARRIER}|\\[(\[])(?:\\.|.))++){closer}"
    pair = re.compile(pattern).match(spot.string, spot.start(), limit)
    if not pair or not _holds_together(pair["tex"]):
        return None if is_round or any(_line_around(spot)) else _unclosed(spot, limit)
    tex = pair["tex"]
    if is_round or tex[0].isspace():
        is_prose = not tex.strip() or (has_phrase(tex) and not has_signs(tex))
    else:
        is_index = spot.string[spot.start() - 1 : spot.start()].isalnum()
        is_unit = _line_around(spot)[0] and _UNIT.fullmatch(tex)
        is_prose = bool(_CITATION.fullmatch(tex)) or (
            bool(is_index or is_unit or has_word(tex)) and not has_signs(tex)
        )
    if is_prose:
        return None
    return _formula(pair, "inline" if is_round else "display")


def _environment(spot: re.Match[str], limit: int) -> Found:
    edges = re.compile(rf"\\(begin|end) ?\{{{re.escape(spot['environment'])}\}}|{BARRIER}")
    depth = 0
    for edge in edges.finditer(spot.string, spot.start(), limit):
        if not edge[1]:
            break
        depth += 1 if edge[1] == "begin" else -1
        if depth == 0:
            tex = _unquoted(spot, spot.string[spot.start() : edge.end()])
            return Found(spot.start(), edge.end(), "display", tex)
    return _unclosed(spot, limit)


def _holds_together(tex: str) -> bool:
    """A formula may have blank lines, but prose or a heading after one means it was left open."""
    _, *later = re.split(BLANK_LINE, tex)
    return not any(
        re.match(r"\s*#+ ", part)
        or (has_phrase(part + "\n") and ("$" in part or not has_signs(part)))
        for part in later
    )


def _formula(pair: re.Match[str], kind: Literal["inline", "display"]) -> Found:
    tex = _unquoted(pair, pair["tex"])
    # Those who write for a Markdown that knows no maths escape what it would take for its own.
    is_doubled = pair[0].startswith("\\\\") or (kind == "inline" and _DOUBLED.search(tex))
    if is_doubled and not _LONE_BACKSLASH.search(tex):
        tex = re.sub(r"\\([\\_*])", r"\1", tex)
    return Found(pair.start(), pair.end(), kind, tex)


def _unclosed(spot: re.Match[str], limit: int) -> Found:
    """The rest of the paragraph goes with it, or each command there would be reported too."""
    end = _PARAGRAPH_END.search(spot.string, spot.end(), limit)
    assert end
    return Found(spot.start(), end.start(), "fault", f"bad TeX: this {spot[0]} is never closed")


def _line_around(spot: re.Match[str]) -> tuple[str, str]:
    """Return what else is on this line, before and after, apart from margins."""
    text = spot.string
    before = text[text.rfind("\n", 0, spot.start()) + 1 : spot.start()]
    newline = text.find("\n", spot.end())
    return before.strip(" \t>"), text[spot.end() : None if newline < 0 else newline].strip()


def _unquoted(opening: re.Match[str], tex: str) -> str:
    """Return TeX without the marks of the quotation that its first line is in."""
    if "\n" not in tex:
        return tex
    line_start = opening.string.rfind("\n", 0, opening.start()) + 1
    margin = re.match(r"(?:[\s>]|[-*+] |\d+[.)] )*", opening.string[line_start : opening.start()])
    assert margin
    return re.sub(rf"\n(?:[ \t]*>){{0,{margin[0].count('>')}}}", "\n", tex)
