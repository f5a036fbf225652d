"""What the first line of a ::: box asks for."""

from dataclasses import dataclass, field

from markdown.extensions.attr_list import get_attrs_and_remainder

from gdviz.lesson.references.kinds import KINDS, kind_of
from gdviz.lesson.spellings import CALLOUTS, THEOREMS, for_directive
from gdviz.widgets.suggestions import closest

#: These have a number only if they have a label.
_UNNUMBERED = {"proof": "proof", "remark": "rem", "solution": "sol", "captioned": "fig"}
CLASSES = THEOREMS | CALLOUTS | _UNNUMBERED | {"callout": "nte"}
_CONDITIONAL = "delete what is not for the web, or write ::: {.solution} round a solution"
#: As plain boxes, these would show something other than what their author meant.
_NOT_READ = {
    "panel-tabset": 'start each tab with === "Title", and indent its text by four spaces',
    "content-hidden": _CONDITIONAL,
    "content-visible": _CONDITIONAL,
}


class HeaderError(ValueError):
    """A first line that cannot be what its author meant."""


@dataclass
class Header:
    """A box's attributes. One with no `kind` is a plain `<div>`."""

    label: str = ""
    classes: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    kind: str | None = None

    @property
    def is_numbered(self) -> bool:
        is_theorem = self.kind in THEOREMS.values() and "unnumbered" not in self.classes
        return is_theorem or (self.kind is not None and self.kind == kind_of(self.label))


def read_attributes(text: str) -> Header:
    """Read what stands between braces."""
    header = Header()
    for key, value in get_attrs_and_remainder(text)[0]:
        if key == "id":
            header.label = value or ""
        elif key in (".", "-"):
            header.classes.append(value or "unnumbered")
        else:
            header.options[key] = value or ""
    return header


def read_header(text: str) -> Header:
    """Read what follows the colons: attributes in braces, or a class alone."""
    if not text.startswith("{"):
        word, _, rest = text.partition(" ")
        if rest:
            raise HeaderError(f'write ::: {{.{word} name="{rest.strip()}"}}')
        text = f"{{.{word}}}"
    attributes, remainder = get_attrs_and_remainder(text[1:])
    if attributes and attributes[0][1] is None and attributes[0][0] != "-":
        directive = attributes[0][0]
        raise HeaderError(f":::{{{directive}}} is not gdviz's syntax: {for_directive(directive)}")
    if remainder != "}":
        raise HeaderError("a box's first line ends with its }, and its text starts on the next")
    header = read_attributes(text[1:])
    by_class = next((CLASSES[name] for name in header.classes if name in CLASSES), None)
    # Whatever its label, a solution must obey `solutions`.
    header.kind = "sol" if "solution" in header.classes else kind_of(header.label) or by_class
    if by_class in CALLOUTS.values() and header.kind != "sol":
        header.kind = by_class
    _check(header)
    return header


def _check(header: Header) -> None:
    if header.kind == "eq":
        raise HeaderError(f"an equation's label follows it: $$ … $$ {{#{header.label}}}")
    if header.kind == "sec":
        raise HeaderError(f"a section's label follows its heading: ## Title {{#{header.label}}}")
    for name in header.classes:
        if name in _NOT_READ:
            raise HeaderError(f"::: {{.{name}}} is not gdviz's syntax: {_NOT_READ[name]}")
        cutoff = 0 if name.startswith("callout-") else 0.85
        if not header.kind and (guess := closest(name, CLASSES, cutoff)):
            raise HeaderError(f'there is no box ".{name}". Did you mean ".{guess}"?')
    prefix, dash, rest = header.label.replace(":", "-", 1).partition("-")
    if dash and not header.kind and not header.classes:
        spellings = {kind: kind for kind in KINDS} | THEOREMS | {"figure": "fig", "table": "tbl"}
        if guess := closest(prefix, spellings, cutoff=0.7):
            cause = f'"{prefix}" is no kind of label. Did you mean "#{spellings[guess]}-{rest}"?'
            raise HeaderError(cause)
