"""Where Jupyter's Markdown differs from a lesson's, within a line."""

import re
from typing import Any

from markdown import Markdown

# What follows the brace of a list of attributes, as opposed to that of a set such as {1, 2}.
_ATTRIBUTES = r"\{(?=[ ]*(?::|[#.][a-zA-Z]|[\w-]+=[\w\"']|download[ ]*\}|-\}))"


def add_jupyter_syntax(md: Markdown) -> None:
    """Add struck-out text, bare addresses and tick lists, and leave ordinary braces alone."""
    present = {type(extension).__module__ for extension in md.registeredExtensions}
    wanted = ("pymdownx.tilde", "pymdownx.magiclink", "pymdownx.tasklist")
    missing = [name for name in wanted if name not in present]
    md.registerExtensions(missing, {"pymdownx.tilde": {"subscript": False}})
    step: Any = md.treeprocessors["attr_list"]
    for name in ("HEADER_RE", "BLOCK_RE", "INLINE_RE"):
        pattern = getattr(type(step), name).pattern
        setattr(step, name, re.compile(pattern.replace(r"\{", _ATTRIBUTES, 1)))
