"""Where the browser's Python and NumPy would answer otherwise than an author's older ones."""

import builtins
import operator
from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

_EIG, _EIGVALS = np.linalg.eig, np.linalg.eigvals


class Ways(NamedTuple):
    """What one Python does."""

    #: Whether `sum` makes up for its rounding, as it does from Python 3.12.
    sums_with_care: bool
    #: Whether real eigenvalues have a complex type.
    has_complex_eigenvalues: bool


def own_ways() -> Ways:
    """Try what this Python does."""
    return Ways(sum([0.1] * 10) == 1, bool(np.iscomplexobj(np.linalg.eigvals([[1.0]]))))


def follow(authors: Ways) -> None:
    """Make this Python do as the author's does, for good."""
    if not authors.sums_with_care:
        builtins.sum = _plain_sum
    if not authors.has_complex_eigenvalues:
        vars(np.linalg).update(eig=_eig, eigvals=_eigvals)
    # An array's `repr` names any type that is not among these, which no option extends.
    np._core.arrayprint._typelessdata.append(np.int64)  # type: ignore[attr-defined]  # noqa: SLF001


def _plain_sum(values: Iterable[Any], /, start: Any = 0) -> Any:
    return reduce(operator.add, values, start)


def _eig(a: Any) -> Any:
    found: Any = _EIG(a)
    return found._make(part.real for part in found) if _are_real(a, found[0]) else found


def _eigvals(a: Any) -> Any:
    values = _EIGVALS(a)
    return values.real if _are_real(a, values) else values


def _are_real(matrix: Any, eigenvalues: Any) -> bool:
    return not np.iscomplexobj(matrix) and not eigenvalues.imag.any()
