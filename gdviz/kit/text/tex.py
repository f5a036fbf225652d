"""A line of a figure's text, which may hold `$maths$`.

Text with no dollar never gets to `tex_reader`, which a lab's page can therefore leave out.
"""

from gdviz.kit.text.markup import escape
from gdviz.kit.text.tex_reader import as_characters, as_svg


def typeset(words: str) -> str:
    """Return the content of an SVG text element that shows `words`."""
    return as_svg(words) if "$" in words else escape(words)


def spoken(words: str) -> str:
    """Return the characters that `words` are shown as."""
    return as_characters(words) if "$" in words else words
