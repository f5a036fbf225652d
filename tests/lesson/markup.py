"""Writing lessons in tests."""

import re
from html import unescape
from textwrap import indent

from markdown import Markdown

from gdviz.lesson.extension import GdvizExtension


def block(code, options="", margin=""):
    """Return a block that runs, with a blank line after it."""
    return indent(f'```python exec="on" {options}'.rstrip() + f"\n{code}\n```\n", margin) + "\n"


def convert(text, *extensions, **options):
    """Return a lesson's HTML. The cache goes in the working folder."""
    return converter(*extensions, **options).convert(text)


def converter(*extensions, **options):
    return Markdown(extensions=["tables", "toc", *extensions, GdvizExtension(**options)])


def formulas(html):
    """Return the TeX that KaTeX says it was given, with $$ before each displayed one."""
    found = re.findall(r'<math[^>]*?( display="block")?>.*?x-tex">(.*?)</annotation>', html, re.S)
    return [("$$" if block else "") + " ".join(unescape(tex).split()) for block, tex in found]


def prose(html):
    """Return the words, with an @ for each formula."""
    html = re.sub(r"(?s)<bdi.*?</bdi><span hidden>.*?</span>", "@", html)
    return " ".join(unescape(re.sub(r"(?s)<!--.*?-->|<[^>]*>", "", html)).split())
