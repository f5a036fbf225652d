"""Putting text and data into HTML."""

from gdviz.kit.primitives import to_json


def escape(text: str) -> str:
    """Return `text` made safe as an element's content or a double-quoted attribute."""
    text = text.replace("&", "&amp;").replace("<", "&lt;")
    return text.replace(">", "&gt;").replace('"', "&quot;")


def json_attribute(data: object) -> str:
    """Return plain data as an attribute's value, in single quotes since JSON is full of double."""
    text = to_json(data).replace("&", "&amp;").replace("<", "&lt;").replace("'", "&#39;")
    return f"'{text}'"


def markdown(text: str, inline: bool = False) -> str:
    """Return a placeholder that the site fills with `text`, rendered as the lesson's prose is."""
    return f"<gd-markdown{' inline' if inline else ''}>{escape(text)}</gd-markdown>"
