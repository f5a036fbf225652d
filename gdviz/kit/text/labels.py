"""Interface text. The English is the key, and a course's `labels` option replaces it."""

from collections.abc import Mapping

LABELS: dict[str, str] = {}


def use_labels(labels: Mapping[str, str]) -> None:
    """Make `say` use these wordings, and no others."""
    LABELS.clear()
    LABELS.update(labels)


def say(english: str, **values: str) -> str:
    """Return the course's wording of `english`, with each `{name}` filled in from `values`."""
    wording = LABELS.get(english, english)
    if not values:
        return wording
    # One pass, so that braces in a learner's text are never taken for a blank.
    pieces = wording.split("{")
    result = pieces[0]
    for piece in pieces[1:]:
        name = piece.split("}")[0]
        result += values[name] + piece[len(name) + 1 :] if name in values else "{" + piece
    return result
