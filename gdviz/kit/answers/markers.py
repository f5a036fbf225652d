"""Every kind and shape of answer by name, and markers that know only those which some keys need."""

from collections.abc import Callable, Iterable

from gdviz.kit.answers.antiderivatives import ANTIDERIVATIVE
from gdviz.kit.answers.complexes import COMPLEX_FORMULA, COMPLEX_NUMBER
from gdviz.kit.answers.domains import RESTRICTED
from gdviz.kit.answers.formulas import FORMULA
from gdviz.kit.answers.huge import HUGE
from gdviz.kit.answers.intervals import IN_INTERVAL, INTERVAL
from gdviz.kit.answers.judging import mark_by_verdict, values_to_judge
from gdviz.kit.answers.keys import Key, kind_of, shape_of
from gdviz.kit.answers.lists import LIST
from gdviz.kit.answers.marking import Marker
from gdviz.kit.answers.matrices import MATRIX
from gdviz.kit.answers.multiples import MULTIPLE
from gdviz.kit.answers.numbers import NUMBER
from gdviz.kit.answers.ticks import mark_ticks
from gdviz.kit.answers.units import without_unit
from gdviz.kit.answers.unordered import UNORDERED

KINDS = {
    "number": NUMBER,
    "huge": HUGE,
    "interval": IN_INTERVAL,
    "complex": COMPLEX_NUMBER,
    "formula": FORMULA,
    "restricted": RESTRICTED,
    "antiderivative": ANTIDERIVATIVE,
    "complex formula": COMPLEX_FORMULA,
}
SHAPES = {
    "list": LIST,
    "interval": INTERVAL,
    "matrix": MATRIX,
    "unordered": UNORDERED,
    "multiple": MULTIPLE,
}
MARKER = Marker(KINDS, SHAPES, without_unit)


def entrances(keys: list[Key], are_judged: bool) -> dict[str, Callable[..., object]]:
    """Return the functions that a page with these keys calls, by the names that its script uses."""
    typed = [key for key in keys if shape_of(key) != "ticks"]
    marker = _marker_for(typed)
    functions: dict[str, Callable[..., object]] = {}
    if typed:
        functions["mark"] = lambda text, key: marker.mark(text, key)
        functions["preview"] = lambda text, key: marker.preview(text, key)
    if len(typed) < len(keys):
        functions["markTicks"] = mark_ticks
    if are_judged:
        functions["valuesToJudge"] = lambda text, key: values_to_judge(marker, text, key)
        functions["markByVerdict"] = lambda text, key, said: mark_by_verdict(
            marker, text, key, said
        )
    return functions


def _marker_for(keys: Iterable[Key]) -> Marker:
    """Return a marker for these keys of typed answers, whose translation holds nothing else."""
    kinds, shapes, has_unit = set[str](), set[str](), False
    for key in keys:
        parts = [*key["right"], *(part for each in key["wrong"] for part in each["parts"])]
        kinds.update(map(kind_of, parts))
        shapes.add(shape_of(key))
        has_unit |= "unit" in key
    return Marker(
        {name: KINDS[name] for name in sorted(kinds)},
        {name: SHAPES[name] for name in sorted(shapes)},
        without_unit if has_unit else lambda typed, _: (typed, ""),
    )
