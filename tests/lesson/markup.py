"""Writing lessons in tests."""

from textwrap import indent


def block(code, options="", margin=""):
    """Return a block that runs, with a blank line after it."""
    return indent(f'```python exec="on" {options}'.rstrip() + f"\n{code}\n```\n", margin) + "\n"
