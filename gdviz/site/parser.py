"""A course's Markdown, for reading a lesson without converting it."""

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig

from gdviz.lesson.extension import add_lesson_syntax


def lesson_parser(config: MkDocsConfig) -> Markdown:
    """Return a new parser with the author's extensions and every lesson's syntax."""
    md = Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)
    add_lesson_syntax(md)
    return md
