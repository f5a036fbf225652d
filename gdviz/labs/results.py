"""What a lab that stands for ipywidgets' `interact` needs on every engine."""

from typing import Any

import numpy as np


def read_text(text: str) -> str:
    """Read a text box."""
    return text


def as_in_jupyter(result: Any) -> Any:
    """Print plain data as Python writes it, and return the rest for the lab to show."""
    if result is None:
        return ""
    if _is_plain(result):
        print(result)
        return ""
    return result


def _is_plain(thing: Any) -> bool:
    if isinstance(thing, (list, tuple)):
        return all(each is None or _is_plain(each) for each in thing)
    return isinstance(thing, (bool, int, float, complex, str, dict, np.ndarray))
