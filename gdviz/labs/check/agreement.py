"""Whether two replies show a learner the same thing, but for rounding."""

import math
import re
from collections.abc import Callable, Iterator
from html import unescape
from itertools import zip_longest
from textwrap import shorten
from typing import NamedTuple

import numpy as np

from gdviz.kit.text.numbers import BASELINES, SUPERSCRIPTS, respell
from gdviz.kit.text.values import Array
from gdviz.labs.experiment import Reply

#: One unit in the sixth digit, which is the last that is shown unless the author asks for more.
TOLERANCE = 1.1e-5
#: An engine may be this many times further from Python than Python is from itself when nudged.
LEEWAY = 100
#: Where Python's own results vary with rounding, anything smaller than this is that rounding.
NOISE = 1e-9
FIRM_DIGITS = 5
#: Positions in a figure are whole units, of which a pixel has several.
UNITS = 2

# These read only our own markup, in which the author's text has no quotation mark or bracket.
_SECTION = re.compile(r"(?=<(?:gd-player|gd-markdown|table|p|pre|div class=.gd-figure|div role)\b)")
_UNSEEN = re.compile(r" data-plane='[^']*'")
_GEOMETRY = r'''(?<= )(?:d|x|y|stroke-dashoffset)=\\?"[^"]*"'''
_NUMBER = r"[-−]?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+|×10[⁻⁰¹²³⁴-⁹]+)?"
_TOKEN = re.compile(f"({_GEOMETRY}|{_NUMBER})")
_TAG = re.compile("<[^>]*>")
_WHOLE = re.compile("[-−]?[0-9]{1,20}")
_SET = re.compile(r"(?<=\{)[^{}:<>]+(?=\})")
_MEMBER = re.compile(r"(?:\([^()]*\)|[^,])+")
_POSITION = re.compile(r"-?\d+")

_PRINTED = ('<p class="gd-words"', "<pre")
#: How the sections start that hold what a lab states outright, as opposed to figures and tables.
_STATED = (*_PRINTED, "<gd-markdown", '<table class="gd-entries"')

Place = tuple[str, int]
Sections = dict[Place, str | Array]


class Gap(NamedTuple):
    """The largest relative difference, which is infinite unless it is between two decimals."""

    size: float = 0
    description: str = ""


def disagreement(
    python: Reply, engine: Reply, again: Callable[[], list[Reply]], exact: bool
) -> str:
    """Describe where an engine shows something else than Python does, or return "".

    `again` gives Python's replies when it is run once more, and then nudged. A paragraph, figure,
    table or curve on which those disagree is chaotic, and proves nothing. With `exact`, a nudge
    does not excuse what the lab states outright, and a set must be printed in the same order.
    """
    if "error" in python and "fault" in engine:
        return f"Python {_outcome(python)}, but this engine {_outcome(engine)}"
    if "html" not in python and "html" not in engine:
        # Python's own messages are worded otherwise elsewhere. An author's must have its numbers.
        ours, theirs = python.get("error", ""), engine.get("error", "")
        gap = max(_gaps_in_text(ours, theirs, NOISE), default=Gap())
        same_words = _TOKEN.sub("", ours) == _TOKEN.sub("", theirs)
        return gap.description if same_words and gap.size > TOLERANCE else ""
    if "html" not in python or "html" not in engine:
        others = again()[: 1 if exact else None]
        if any(("html" in other) != ("html" in python) for other in others):
            return ""
        return f"Python {_outcome(python)}, but this engine {_outcome(engine)}"

    mine, its = _sections(python, exact), _sections(engine, exact)
    places = [at for at in mine | its if _gap(mine, its, at, 0).size > TOLERANCE]
    repeats = [_sections(other, exact) for other in again() if "html" in other] if places else []
    # How far a nudge moves the state's decimals. Once that shows, anything may follow from it.
    drifts = (gap.size for each in repeats for at in mine for gap in _gaps(mine, each, at, NOISE))
    drift = max((size for size in drifts if size < math.inf), default=0)
    for at in places:
        if firm := _firm_gap([each.get(at) for each in (mine, its, *repeats)]):
            return firm
        is_stated = str(mine.get(at, "")).startswith(_STATED)
        is_held = exact and is_stated
        noise = NOISE if any(_gap(mine, each, at, 0).size for each in repeats) else 0
        own = [_gap(mine, each, at, noise).size for each in repeats[: 1 if is_held else None]]
        if max(own, default=0) > 1 / LEEWAY or (drift > TOLERANCE and not is_stated):
            continue
        gap = _gap(mine, its, at, noise)
        if gap.size > max(TOLERANCE, LEEWAY * max([*own, 0 if is_held else drift])):
            return gap.description
    return ""


def _firm_gap(texts: list[str | Array | None]) -> str:
    """Find a long number that the second text changes, though no later one moves it at all.

    That is no chaos, whatever stands beside it. A short one could stay by chance.
    """
    tokens = [_TOKEN.split(text) if isinstance(text, str) else [] for text in texts]
    for at, (a, b, *nudged) in enumerate(zip(*tokens)):
        if at % 2 == 0 and len({a, b, *nudged}) > 1:
            break
        if at % 2 and a != b and {*nudged} == {a} and "=" not in a + b:
            digits = re.sub(r"\D", "", re.split("[e×]", a)[0]).lstrip("0")
            if len(digits) >= FIRM_DIGITS and _relative_gap(a, b, NOISE) > 1 / LEEWAY:
                return _gives(a, b)
    return ""


def _gives(ours: str, theirs: str) -> str:
    text = f"Python gives {ours}, but this engine gives {theirs}"
    wholes = [each.replace("−", "-") for each in (ours, theirs) if _WHOLE.fullmatch(each)]
    wraps = len(wholes) == 2 and abs(int(wholes[1])) <= 2**31 <= abs(int(wholes[0]))
    return text + " (an integer of NumPy's has overflowed its 32 bits in the browser)" * wraps


def _outcome(reply: Reply) -> str:
    cause = reply.get("error") or reply.get("fault")
    return f'stops with "{cause.splitlines()[0]}"' if cause else "gives an answer"


def _sections(reply: Reply, exact: bool) -> Sections:
    parts = _SECTION.split(_UNSEEN.sub("", reply["html"]))
    texts = enumerate(parts if exact else map(_with_sets_sorted, parts))
    samples = enumerate(np.asarray(values, dtype=float) for values in reply["samples"] or ())
    sections: Sections = {("html", at): text for at, text in texts}
    return sections | {("samples", at): values for at, values in samples}


def _with_sets_sorted(section: str) -> str:
    """A printed set is the same set in any order, and the browser's hashes are shorter."""

    def ordered(members: re.Match[str]) -> str:
        return ", ".join(sorted(each.strip() for each in _MEMBER.findall(members[0])))

    return _SET.sub(ordered, section) if section.startswith(_PRINTED) else section


def _gap(mine: Sections, other: Sections, at: Place, noise: float) -> Gap:
    return max(_gaps(mine, other, at, noise), default=Gap())


def _gaps(mine: Sections, other: Sections, at: Place, noise: float) -> Iterator[Gap]:
    """Compare one section of two replies, taking any two numbers below `noise` for the same."""
    ours, theirs = mine.get(at, ""), other.get(at, "")
    if isinstance(ours, str) and isinstance(theirs, str):
        yield from () if ours == theirs else _gaps_in_text(ours, theirs, noise)
    elif isinstance(ours, str) or isinstance(theirs, str) or ours.shape != theirs.shape:
        yield Gap(math.inf, "this engine draws other curves or maps than Python does")
    else:
        yield _gap_in_samples(ours, theirs, noise)


def _gap_in_samples(ours: Array, theirs: Array, noise: float) -> Gap:
    sizes = np.abs(ours[np.isfinite(ours)])
    floor = max(noise, NOISE * np.median(sizes) if len(sizes) else 0)
    with np.errstate(all="ignore"):
        gaps = np.nan_to_num(np.abs(theirs - ours) / np.abs(ours), nan=math.inf, posinf=math.inf)
        gaps[np.isclose(theirs, ours, 0, floor, equal_nan=True)] = 0
    at = gaps.argmax()
    values = _gives(f"{ours[at]:.6g}", f"{theirs[at]:.6g}")
    return Gap(gaps[at], f"on a curve or a map, {values}")


def _gaps_in_text(ours: str, theirs: str, noise: float) -> Iterator[Gap]:
    # Text and numbers alternate.
    mine, other = _TOKEN.split(ours), _TOKEN.split(theirs)
    for at, (a, b) in enumerate(zip_longest(mine, other, fillvalue="")):
        if a == b:
            continue
        if at % 2 and "=" in a + b:
            if not _is_same_place(a, b):
                yield Gap(math.inf, "this engine draws another figure than Python does")
                return
        elif at % 2 and a and b:
            size = _relative_gap(a, b, noise)
            yield Gap(size, _gives(a, b))
            if size == math.inf:
                return
        else:
            yield Gap(math.inf, _gives(_excerpt(ours, theirs), _excerpt(theirs, ours)))
            return


def _is_same_place(a: str, b: str) -> bool:
    moves = zip(_POSITION.findall(a), _POSITION.findall(b))
    same_shape = _POSITION.sub("", a) == _POSITION.sub("", b)
    return same_shape and all(abs(int(p) - int(q)) <= UNITS for p, q in moves)


def _relative_gap(a: str, b: str, noise: float) -> float:
    x, y = _value(a), _value(b)
    if max(abs(x), abs(y)) < noise:
        return 0
    # Whole numbers are exact, and one value written in two ways, as 1 and 1.0, is no rounding.
    is_whole = (a + b).replace("-", "").replace("−", "").isdigit()
    is_rounding = not is_whole and x != y and math.isfinite(x - y)
    return abs(x - y) / max(abs(x), abs(y)) if is_rounding else math.inf


def _value(text: str) -> float:
    return float(respell(text.replace("−", "-").replace("×10", "e"), SUPERSCRIPTS, BASELINES))


def _excerpt(text: str, other: str) -> str:
    """Quote the first line that `text` shows and `other` does not."""
    lines, others = [unescape(_TAG.sub("\n", each)).splitlines() for each in (text, other)]
    line = next((line for line in lines if line not in others), "")
    return f'"{shorten(line, 80, placeholder="…")}"' if line else "other output"
