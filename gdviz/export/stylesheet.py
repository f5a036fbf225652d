"""Cutting Material's and KaTeX's minified style sheets down to what one page uses."""

import re
from collections.abc import Set

# A rule with no rule inside it; what holds it, such as a media query, stays.
_RULE = re.compile(r"(?<![^{}])([^{}]+)\{([^{}]*)\}")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^]]*\]")
_FONT_FACE = re.compile(r"@font-face\{([^}]*)\}")


def pruned(css: str, words: Set[str]) -> str:
    """Return `css` without the rules that need a class outside `words`, or the fonts they use."""
    css = re.sub(r"/\*# sourceMappingURL=.*?\*/", "", css)
    css = _RULE.sub(lambda rule: rule[0] if _may_match(rule[1], words) else "", css)
    css = re.sub(r"@media[^{}]*\{\}", "", css)
    # Most of what is left of Material's is icons, one to a variable.
    css = re.sub(
        r'(--[\w-]+):url\("[^"]*"\);?',
        lambda icon: icon[0] if f"var({icon[1]})" in css else "",
        css,
    )
    faces = _faces_in_use(_FONT_FACE.sub("", css))
    return _FONT_FACE.sub(lambda face: face[0] if _face(face[1]) in faces else "", css)


def _may_match(selectors: str, words: Set[str]) -> bool:
    if selectors.lstrip().startswith("@"):
        return True
    while _BRACKETED.search(selectors):  # a class inside :not() or :is() is not required
        selectors = _BRACKETED.sub("", selectors)
    return any(
        all(name in words for name in re.findall(r"\.([a-zA-Z_][\w-]*)", selector))
        for selector in selectors.split(",")
    )


def _face(declarations: str) -> tuple[str | None, bool, bool]:
    """Return the KaTeX family that these declarations name, and whether it is bold and italic."""
    family = re.search(r"KaTeX_\w+", declarations)
    bold = re.search(r"font-weight:(700|bold)", declarations)
    return family[0] if family else None, bool(bold), "font-style:italic" in declarations


def _faces_in_use(css: str) -> set[tuple[str | None, bool, bool]]:
    faces = {_face(rule[2]) for rule in _RULE.finditer(css)}
    # A rule with no family, such as \textbf's, can restyle any other.
    any_bold = any(bold for family, bold, _ in faces if family is None)
    any_italic = any(italic for family, _, italic in faces if family is None)
    return {
        (family, bold or made_bold, italic or made_italic)
        for family, bold, italic in faces
        for made_bold in (False, any_bold)
        for made_italic in (False, any_italic)
    }
