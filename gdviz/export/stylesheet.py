"""Style sheets for a page that stands alone: only the rules that it uses, and files inside them."""

from collections.abc import Callable, Iterable, Iterator, Set
from typing import Any, NamedTuple

import tinycss2
from tinycss2.ast import URLToken

Node = Any  # tinycss2 tells its nodes apart by their `type`, which mypy cannot follow


class _Face(NamedTuple):
    """One of KaTeX's fonts, or with no family, a style for any of them."""

    family: str | None
    bold: bool
    italic: bool


def with_urls(css: str, rewrite: Callable[[str], str]) -> str:
    """Return `css` with each of its URLs rewritten."""
    tokens = tinycss2.parse_component_value_list(css)
    _rewrite_urls(tokens, rewrite)
    return _text(tokens)


def pruned(css: str, words: Set[str]) -> str:
    """Return `css` without the rules that need a class outside `words`, or what only they use."""
    rules = _matching(tinycss2.parse_stylesheet(css, True, True), words)
    styles = list(_style_rules(rules))
    # Most of what is left of Material's is icons, one to a variable.
    variables = {name for rule in styles for name in _variables(rule.content)}
    for rule in styles:
        declarations = _declarations(rule)
        kept = [each for each in declarations if each.name in variables or not _is_icon(each)]
        if kept != declarations:
            rule.content = tinycss2.parse_component_value_list(_text(kept))
    faces = _faces_in_use(styles)
    return _text(rule for rule in rules if _keyword(rule) != "font-face" or _face(rule) in faces)


def _text(nodes: Iterable[Node]) -> str:
    return str(tinycss2.serialize(nodes))


def _inner(token: Node) -> list[Node]:
    return getattr(token, "arguments", None) or getattr(token, "content", None) or []


def _url(token: Node) -> str | None:
    if token.type == "function" and token.lower_name == "url":
        return next((each.value for each in token.arguments if each.type == "string"), None)
    return token.value if token.type == "url" else None


def _rewrite_urls(tokens: list[Node], rewrite: Callable[[str], str]) -> None:
    for index, token in enumerate(tokens):
        if (url := _url(token)) is None:
            _rewrite_urls(_inner(token), rewrite)
        elif (new := rewrite(url)) != url:
            tokens[index] = URLToken(token.source_line, token.source_column, new, f"url({new})")


def _keyword(rule: Node) -> str | None:
    return rule.lower_at_keyword if rule.type == "at-rule" else None


def _is_group(rule: Node) -> bool:
    return _keyword(rule) in ("media", "supports")


def _matching(rules: list[Node], words: Set[str]) -> list[Node]:
    """Return the rules that may match, with the content of each group read as rules too."""
    for group in filter(_is_group, rules):
        group.content = _matching(tinycss2.parse_rule_list(group.content, True, True), words)
    return [
        rule
        for rule in rules
        if (rule.content if _is_group(rule) else _keyword(rule) or _may_match(rule.prelude, words))
    ]


def _may_match(selectors: list[Node], words: Set[str]) -> bool:
    """A class inside :not() or :is() is not required, and is not among these tokens."""
    possible = True
    for before, token in zip([None, *selectors], selectors):
        if token == ",":
            if possible:
                return True
            possible = True
        elif before == "." and token.value not in words:
            possible = False
    return possible


def _style_rules(rules: list[Node]) -> Iterator[Node]:
    for rule in rules:
        if _is_group(rule):
            yield from _style_rules(rule.content)
        elif rule.type == "qualified-rule":
            yield rule


def _declarations(rule: Node) -> list[Node]:
    contents = tinycss2.parse_blocks_contents(rule.content, True, True)
    return [each for each in contents if each.type == "declaration" and each.value]


def _is_icon(declaration: Node) -> bool:
    return declaration.name.startswith("--") and _url(declaration.value[0]) is not None


def _variables(tokens: list[Node]) -> Iterator[str]:
    for token in tokens:
        if token.type == "function" and token.lower_name == "var":
            yield from (each.value for each in token.arguments if each.type == "ident")
        yield from _variables(_inner(token))


def _face(rule: Node) -> _Face:
    values = {each.lower_name: each.value for each in _declarations(rule)}
    fonts = [*values.get("font", ()), *values.get("font-family", ())]
    names = (token.value for token in fonts if token.type in ("ident", "string"))
    return _Face(
        family=next((name for name in names if name.startswith("KaTeX_")), None),
        bold=_text(values.get("font-weight", ())).strip() in ("700", "bold"),
        italic=_text(values.get("font-style", ())).strip() == "italic",
    )


def _faces_in_use(styles: list[Node]) -> set[_Face]:
    faces = set(map(_face, styles))
    # A rule with no family, such as \textbf's, can restyle any other.
    any_bold = any(face.bold for face in faces if face.family is None)
    any_italic = any(face.italic for face in faces if face.family is None)
    return {
        _Face(family, bold or made_bold, italic or made_italic)
        for family, bold, italic in faces
        for made_bold in (False, any_bold)
        for made_italic in (False, any_italic)
    }
