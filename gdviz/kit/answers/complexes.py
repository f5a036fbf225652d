"""A value that is complex: a number, or a formula in real variables.

A number's `value` and `imaginary` part each have their own margin, so 100 is not 100 + 0.1i. One
that is typed in polar form is rounded in its size and its angle instead, to the part's `tolerance`.
"""

import math

import numpy as np

from gdviz.kit.answers.argand import sample_complex
from gdviz.kit.answers.domains import points_in
from gdviz.kit.answers.equivalence import Probe, compare_formulas
from gdviz.kit.answers.formulas import read_in
from gdviz.kit.answers.given import Given, Kind
from gdviz.kit.answers.keys import COARSE, MEETS, MISSES, Part
from gdviz.kit.answers.numbers import compare_numbers, is_near
from gdviz.kit.answers.sampling import Sample
from gdviz.kit.formulas import formula
from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.parser import parse
from gdviz.kit.formulas.typed import as_arithmetic
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS
from gdviz.kit.text.values import Array

UNITS = ["i", "j"]


def units_beside(variables: list[str]) -> list[str]:
    """Return the letters that are free to stand for i."""
    return [letter for letter in UNITS if letter not in variables]


def _as_formula(text: str, units: list[str]) -> str:
    """Write 2∠60°, 2 cis(π/3) and an engineer's 3 + j4 as a formula would have them."""
    text = text.replace("cis", "∠")
    for word in [say("degrees"), "degree", "deg"]:
        text = text.replace(word, "°")
    if text.count("∠") == 1:
        size, angle = text.split("∠")
        size = size.rstrip(" *·×")
        text = f"{size if size.strip(' +-−') else size + '1'}*e^({units[0]}({angle}))"
    for unit in units:
        pieces = text.split(unit)
        text = pieces[0]
        for piece in pieces[1:]:
            rest = piece.lstrip(DIGITS + ".°")
            numeral = piece[: len(piece) - len(rest)]
            is_word = text[-1:].isalpha()
            text += f"({unit}*{numeral}){rest}" if numeral and not is_word else unit + piece
    # In brackets, or cos 30° would be cos(30) times π/180.
    pieces = text.split("°")
    text = pieces[0]
    for piece in pieces[1:]:
        before = text.rstrip().rstrip(DIGITS + ".")
        degrees = text[len(before) :].strip()
        text = before + (f"({degrees}*π/180)" if degrees else "*π/180") + piece
    return text


def _in_degrees(text: str) -> str:
    """Put ° after each angle that is a bare numeral, as in 2∠60 or 2(cos 60 + i sin(60))."""
    for word in ["∠", "cis", "cos", "sin"]:
        pieces = text.split(word)
        text = pieces[0]
        for piece in pieces[1:]:
            angle = piece.lstrip(" (+-−")
            rest = angle.lstrip(DIGITS + ".")
            is_bare = rest != angle and not rest.startswith("°")
            text += word + (piece[: len(piece) - len(rest)] + "°" + rest if is_bare else piece)
    return text


def _read_number(text: str, part: Part) -> Given:
    arithmetic = _as_formula(as_arithmetic(text), UNITS)
    graph = Graph()
    root = parse(arithmetic, graph, UNITS, [])[0]
    with np.errstate(all="ignore"):
        found = sample_complex(graph, root, UNITS, [np.zeros(1)], UNITS)
    size, noise = math.hypot(found.values[0], found.values[1]), found.noise[0]
    if not math.isfinite(size + noise):
        raise ValueError(say("This is not a finite number."))
    is_precise = noise <= 1e-6 * max(size, 1)
    real, imaginary = [0.0 if is_precise and abs(x) <= noise else x for x in found.values.tolist()]
    return Given(formula(arithmetic, UNITS), real, imaginary)


def _compare_numbers(given: Given, part: Part) -> str:
    real, imaginary = part["value"], part["imaginary"]
    if "tolerance" not in part:  # The author gave a distance.
        distance = math.hypot(given.value - real, given.imaginary - imaginary)
        return MEETS if distance <= part["within"] + 1e-15 * math.hypot(real, imaginary) else MISSES
    size = math.hypot(real, imaginary)
    floor = 1e-14 * size  # for working such as (1 + i)^8
    verdicts = [
        compare_numbers(given.value, real, max(part["within"], floor)),
        compare_numbers(given.imaginary, imaginary, max(part["imaginary_within"], floor)),
    ]
    if verdicts == [MEETS, MEETS] or (size and _is_polar(given) and _meets_in_polar(given, part)):
        return MEETS
    return MISSES if MISSES in verdicts else COARSE


def _is_polar(given: Given) -> bool:
    reading = given.formula.reading
    return "." in reading and any(sign in reading for sign in ["e^", "exp", "cos"])


def _meets_in_polar(given: Given, part: Part) -> bool:
    size = math.hypot(part["value"], part["imaginary"])
    turn = math.atan2(given.imaginary, given.value) - math.atan2(part["imaginary"], part["value"])
    is_long_enough = is_near(
        math.hypot(given.value, given.imaginary), size, part["tolerance"] * size
    )
    return is_long_enough and abs(2 * math.sin(turn / 2)) <= part["tolerance"]


def _read_formula(text: str, part: Part) -> Given:
    units = units_beside(part["variables"])
    return read_in(_as_formula(text, units), part["variables"] + units)


def _compare_formulas(given: Given, part: Part) -> str:
    variables, units = given.formula.variables, units_beside(part["variables"])

    def sampler(graph: Graph, root: int, names: list[str], points: list[Array]) -> Sample:
        return sample_complex(graph, root, names, points, units)

    probe = Probe(
        lambda constants: points_in(variables, part["where"], constants), sampler, sampler
    )
    return compare_formulas(given.formula, part, probe)


COMPLEX_NUMBER = Kind(_read_number, _compare_numbers, _in_degrees)
COMPLEX_FORMULA = Kind(_read_formula, _compare_formulas)
