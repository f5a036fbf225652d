"""Writing notebooks in tests."""

import json
from textwrap import dedent

PYTHON = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
#: A picture of one pixel.
PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "YPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
)
STALE = "a stored output"


def text(source, *tags, kind="markdown", **fields):
    lines = dedent(source).removeprefix("\n").rstrip().splitlines(keepends=True)
    return {"cell_type": kind, "metadata": {"tags": list(tags)}, "source": lines, **fields}


def code(source, *tags):
    """Return a code cell, which was last run with another result."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": [STALE]}]
    return text(source, *tags, kind="code", execution_count=7, outputs=outputs)


def notebook(*cells, metadata=PYTHON):
    whole = {"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": list(cells)}
    return json.dumps(whole, indent=1)
