"""Where Jupyter's Markdown differs from a lesson's, and no respelling can make up for it."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown

from gdviz.lesson.steps import TreeStep

# What follows the brace of a list of attributes, as opposed to that of a set such as {1, 2}.
_ATTRIBUTES = r"\{(?=[ ]*(?::|[#.][a-zA-Z]|[\w-]+=[\w\"']|download[ ]*\}|-\}))"


def add_jupyter_syntax(md: Markdown) -> None:
    """Add struck-out text, bare addresses and tick lists, and leave ordinary braces alone."""
    present = {type(extension).__module__ for extension in md.registeredExtensions}
    wanted = ("pymdownx.tilde", "pymdownx.magiclink", "pymdownx.tasklist")
    missing = [name for name in wanted if name not in present]
    md.registerExtensions(missing, {"pymdownx.tilde": {"subscript": False}})
    md.treeprocessors.register(TreeStep(_under_one_title), "gdviz_headings", 97)
    # attr_list has no setting for which braces it takes, so its patterns are narrowed.
    step: Any = md.treeprocessors["attr_list"]
    for name in ("HEADER_RE", "BLOCK_RE", "INLINE_RE"):
        pattern = getattr(type(step), name).pattern
        setattr(step, name, re.compile(pattern.replace(r"\{", _ATTRIBUTES, 1)))


def _under_one_title(root: Element) -> None:
    """A notebook may head each section with a single #, but the contents end at the second."""
    headings = [element for element in root.iter() if re.fullmatch("h[1-5]", str(element.tag))]
    titles = [element for element in headings if element.tag == "h1"]
    if len(titles) > 1:
        for heading in headings[headings.index(titles[1]) :]:
            heading.tag = f"h{int(heading.tag[1]) + 1}"
