"""Which dollar signs make inline maths, in a lesson's prose and in a lab's labels alike.

Jupyter takes any two for a formula, and so garbles prices. GitHub refuses spaces inside them, and
so leaves TeX raw. Here, what stands between and around the two decides.
"""

import re

#: No formula holds a code span, a block's output or the end of an HTML element.
BARRIER = r"`|\ufdd2|</[a-zA-Z]\w*>|<br\b"
BLANK_LINE = r"\n[ \t>]*(?=\n)"
_CHARACTER = rf"(?!{BARRIER}|{BLANK_LINE})(?:\\[^\n]|[\s\S])"


def _group(depth: int) -> str:
    inner = f"|{_group(depth - 1)}" if depth else ""
    return rf"\{{(?:(?![{{}}]){_CHARACTER}{inner})*+\}}"


#: A command's arguments may have dollars of their own, as in \text{when $t > 0$}.
COMMAND_WITH_ARGUMENTS = rf"\\[a-zA-Z]+\*? ?(?:{_group(3)})+"
_PAIR = re.compile(rf"\$(?P<tex>(?:{COMMAND_WITH_ARGUMENTS}|(?!\$){_CHARACTER})++)\$")
_OPENER = re.compile(r"\\.|(\$)")

# A command, an inline value, a power, a subscript (but not snake_case), a relation, or f(x).
_SIGN = re.compile(r"\\[a-zA-Z,;{]|\ufdd6|\S ?\^|(?<![a-zA-Z]{2})_[\w{]|[=<>≤≥≠≈∈]|\b[a-zA-Z]\(")
_TYPESET_WORDS = re.compile(rf"{COMMAND_WITH_ARGUMENTS}|\\[a-zA-Z]+|(?<!\d)%.*\n")
_FUNCTION = r"(?:(?:arc)?(?:sin|cos|tan)h?|log|exp|max|min|det|mod|lim)\b"
# Two letters are more likely a product or a differential, unless they are one of these.
_SHORT_WORD = r"(?:or|to|of|in|is|if|on|at|by|vs|et|ou|en|à)"
_WORD = (
    rf"(?<![\w^{{])(?!{_FUNCTION}|[A-Z]+\b)(?:[^\W\d_]{{3,}}|{_SHORT_WORD}|[\u3000-\ud7ff]+)"
    r"(?![\w(^{])"
)
_PHRASE = re.compile(rf"{_WORD}[,.;:]?\s+(?:an? )?{_WORD}")
_LINKING_WORD = re.compile(rf"\b(?:{_SHORT_WORD}|and|per|for|than|und|oder|bis)\b")
_AMOUNT = re.compile(r" ?[*_]*-?\.?\d")
# What stands between the dollars of "($) and cost ($)", or of "$ / $".
_ONLY_JOINS = re.compile(r"[).,;:].*[\s(]|[\s,.;|/&*–-]*\s$", re.DOTALL)
_ENDS_ON_AMOUNT = re.compile(r"\d\s?$")
# A sentence, a list's item or a table's row ends between the dollars, or a quotation starts.
_BREAK = re.compile(r"""(?:\w[.?]|\n *[-*+]|\n *\d+\.) +[A-Z][a-z]|\|\s*\n| ["“]$""")
_CLAUSE = re.compile(r"^\S.*[,.;:]\s$")
_ARITHMETIC = re.compile(r"\s*[\w.()]+(?: [-+*/] [\w.()]+)+\s*")
# The start of a spreadsheet's $A$1, or of its $A1*$B1.
_CELL = re.compile(r"[A-Z]{1,2}(?:\$\d|\d+[-+*/:]\$[A-Z])")


def has_signs(tex: str) -> bool:
    """Say whether this has anything that only maths has."""
    return _SIGN.search(tex) is not None


def has_word(tex: str) -> bool:
    """Say whether a word of prose stands outside any command."""
    return re.search(_WORD, _TYPESET_WORDS.sub("#", tex)) is not None


def has_phrase(tex: str) -> bool:
    """Say whether two words of prose stand together outside any command."""
    return _PHRASE.search(_TYPESET_WORDS.sub("#", tex)) is not None


def inline_maths(text: str, start: int, end: int) -> re.Match[str] | None:
    """Match the formula that the dollar at `start` opens, if it opens one that closes by `end`."""
    pair = _PAIR.match(text, start, end)
    if not pair:
        return None
    before, after = text[max(start - 2, 0) : start], text[pair.end() : pair.end() + 6]
    return pair if _is_maths(before, pair["tex"], after) else None


def split_maths(words: str) -> list[str]:
    """Return the words with the TeX of each formula at the odd places, as `re.split` would."""
    parts, copied = [], 0
    for opener in _OPENER.finditer(words):
        if not opener[1] or opener.start() < copied:
            continue
        if pair := inline_maths(words, opener.start(), len(words)):
            parts += [words[copied : pair.start()], pair["tex"].strip()]
            copied = pair.end()
    return [*parts, words[copied:]]


def without_tex(words: str) -> str:
    """Return the words without TeX's punctuation, for places where nothing can be typeset."""
    return "".join(
        " ".join(re.sub(r"[$\\{}_]", " ", part).split()) if at % 2 else part
        for at, part in enumerate(split_maths(words))
    )


def _is_maths(before: str, tex: str, after: str) -> bool:
    """Judge what stands between two dollars, given a little of the text on each side."""
    is_spaced = tex != tex.strip()
    # As in "$5 for $x$", where the second dollar starts something of its own.
    second_opens = bool(re.search(r"[\s|(/*:–-]$", tex) and re.match(r"[\w\\{]", after))
    if not has_signs(tex) and _is_interrupted(tex, after):
        return False
    if _AMOUNT.match(tex):
        is_currency = before[-1:].isupper() and tex.endswith(before[-1])  # R$ 5 e R$ 8
        return not is_currency and _is_more_than_a_price(tex, after, second_opens)
    if re.search(r"\\[a-zA-Z]|\ufdd6", tex):
        return True
    if _ONLY_JOINS.match(tex):
        return False
    if has_signs(tex):
        is_sentence = has_phrase(tex) and _LINKING_WORD.search(tex)
        return not (is_spaced and (is_sentence or (second_opens and has_word(tex))))
    if _ENDS_ON_AMOUNT.search(before) and _ENDS_ON_AMOUNT.search(tex):  # 5 $ … 8 $
        return False
    if not is_spaced:  # prose only where a name follows each dollar, as in $HOME/$USER
        is_named = re.search(r"[^\W\d]{3}", tex) if second_opens else " " in tex and has_word(tex)
        return not (is_named and after[:1].isalnum())
    are_names = (len(tex.split()) == 1 or _ARITHMETIC.fullmatch(tex)) and not second_opens
    return not (_LINKING_WORD.search(tex) if are_names else has_word(tex))


def _is_interrupted(tex: str, after: str) -> bool:
    """Say whether the two dollars belong to different things."""
    is_name = has_word(tex) or re.match(r"[{A-Z]\w", tex)
    is_in_series = _CLAUSE.search(tex) and (is_name or after[:1].strip())  # $a, $b
    return bool(is_in_series or _BREAK.search(tex) or _CELL.match(f"{tex}${after}"))


def _is_more_than_a_price(tex: str, after: str, second_opens: bool) -> bool:
    """Judge text that starts with a number."""
    is_spaced, second_is_price = tex != tex.strip(), _AMOUNT.match(after)
    if re.search(r"\\[a-zA-Z]", tex):
        return not (is_spaced and has_phrase(tex))
    if second_opens:
        return False
    if has_signs(tex):
        is_sum = second_is_price and re.search(r"[=<>]\s*$", tex)  # $5 = $2 + $3
        return not (is_sum or (is_spaced and has_phrase(tex)))
    if after[:1].isdigit():
        return False
    if is_spaced:
        joins_prices = "|" in tex or (second_is_price and not tex.strip()[-1].isalnum())
        return not (joins_prices or has_word(tex))
    return not (has_phrase(tex) or _LINKING_WORD.search(tex))
