"""How Python in the browser speaks to its page in the midst of a call."""

import json
import sys


def report(data: object) -> None:
    """Hand plain data to the call's `onReport`. Outside Pyodide, nobody is listening."""
    if sys.platform == "emscripten":
        from gdviz_page import post

        post(json.dumps(data))
