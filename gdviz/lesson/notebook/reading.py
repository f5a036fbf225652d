"""A notebook's file, of any version, without its stored outputs; and a copy for learners."""

import json
import re
import warnings
from typing import Any

from gdviz.lesson.notebook.cells import Cell, Document, NotebookError

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
#: Any other metadata may hold outputs, as `widgets` does, or a platform's record of its users.
_KEPT_METADATA = ("kernelspec", "language_info")
_KEPT_CELL_METADATA = ("tags", "format", "raw_mimetype", "slideshow", "jupyter")


def read_notebook(data: bytes) -> Document:
    """Return what the author wrote."""
    try:
        notebook = _in_version_4(data.decode("utf-8-sig"))
        cells = [_cell(number, cell) for number, cell in enumerate(notebook["cells"], 1)]
        about = {key: dict(notebook["metadata"].get(key) or {}) for key in _KEPT_METADATA}
    except UnicodeDecodeError:
        raise NotebookError("this is not UTF-8, as a notebook must be") from None
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON, as a notebook must be ({error.msg})"
        raise NotebookError(cause, error.lineno) from None
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).split("\n")[0]
        raise NotebookError(f"this is not a notebook that Jupyter can open ({cause})") from None
    return Document(cells, {key: value for key, value in about.items() if value})


def written(document: Document, with_comments: bool) -> str:
    """Return the text of a notebook's file."""
    import nbformat

    cells: list[dict[str, Any]] = []
    for cell in document.cells:
        is_cleaned = cell.kind == "markdown" and not with_comments
        source = _COMMENT.sub("", cell.source) if is_cleaned else cell.source
        made: dict[str, Any] = {"cell_type": cell.kind, "id": f"cell-{len(cells) + 1}"}
        made |= {"source": source, "metadata": cell.metadata}
        if cell.kind == "code":
            made |= {"outputs": [], "execution_count": None}
        elif cell.attachments:
            made["attachments"] = cell.attachments
        cells.append(made)
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": document.metadata, "cells": cells}
    return f"{nbformat.v4.writes(nbformat.from_dict(notebook))}\n"


def _in_version_4(text: str) -> Any:
    notebook = json.loads(text)
    if isinstance(notebook, dict) and notebook.get("nbformat") == 4:
        return notebook
    import nbformat  # which takes most of a second where Jupyter is installed

    # Not `nbformat.reads`, which logs every departure from the schema. Jupyter opens those too.
    try:
        with warnings.catch_warnings(action="ignore"):
            return nbformat.convert(nbformat.reader.reads(text), 4)
    except nbformat.ValidationError as error:
        raise ValueError(error) from None


def _cell(number: int, cell: Any) -> Cell:
    metadata = cell.get("metadata") or {}
    kept = {key: metadata[key] for key in _KEPT_CELL_METADATA if key in metadata}
    tags = kept.get("tags", [])
    if not (isinstance(tags, list) and all(isinstance(tag, str) for tag in tags)):
        raise TypeError(f"the tags of cell {number} are not a list of words")
    source = re.sub(r"\r\n?", "\n", _joined(cell["source"]))
    attachments = {
        name: {kind: _joined(data) for kind, data in kinds.items()}
        for name, kinds in cell.get("attachments", {}).items()
    }
    return Cell(number, cell["cell_type"], source, kept, attachments)


def _joined(text: Any) -> Any:
    """A notebook may store any text as a list of its lines."""
    is_lines = isinstance(text, list) and all(isinstance(line, str) for line in text)
    return "".join(text) if is_lines else text
