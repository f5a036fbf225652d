"""A fence's options: markdown-exec's, checked more strictly than it checks them."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import yaml
from markdown.extensions.attr_list import get_attrs_and_remainder

from gdviz.lesson.printed import with_lines_kept
from gdviz.lesson.references.kinds import FLOATS, kind_of
from gdviz.lesson.running.jobs import TAGS
from gdviz.lesson.spellings import for_directive
from gdviz.widgets.suggestions import advice, closest

LANGUAGES = ("python", "py")
_YES, _NO = ("on", "yes", "true", "1"), ("off", "no", "false", "0", "")
_PLACES = ("above", "below", "block", "material-block", "tabbed-left", "tabbed-right", "console")
_SWITCHES = ("exec", "editable", "html")
_HIGHLIGHTING = ("title", "linenums", "hl_lines", "title_mode")
_TEXTS = ("source", "result", "tabs", "session", "workdir", "label", "caption")
_RUNNING = (*_SWITCHES, *_TEXTS, "width", "id")
_BAR = re.compile(r"(?<!\\)\|")
_QUOTES = "\"'“”„‘’«»"
_HEADER = re.compile(r"\.?(?P<language>[\w#.+-]*)(?:\s+|$|(?=\{))(?P<options>.*)")
# As MyST, Quarto and R Markdown start a fence. Markdown's own attributes are .name or key="value".
_DIRECTIVE = re.compile(r"\{(=?[a-zA-Z][\w:-]*)(?:\}|,| [^=]*\}| +\w+[ ,=].*\})")
_QUARTO_OPTIONS = re.compile(r"(?:#\|.*(?:\n|\Z))+")
_OPTION = re.compile(r"""\s*([\w-]+)(?:=(?:"((?:`[^`]*`|[^"])*)"|'([^']*)'))?(?=\s|$)|\s*(\S+)""")


class FenceError(ValueError):
    """A fence whose header cannot be what its author meant."""


@dataclass(frozen=True)
class Fence:
    """The header of a fence that asks to be run."""

    language: str
    editable: bool = False
    html: bool = False
    #: Where its source is shown, if anywhere.
    source: str = ""
    #: The language that what it prints is highlighted as, if any.
    result: str = ""
    tabs: str = "Source|Result"
    session: str = ""
    workdir: str | None = None
    width: int = 0
    #: With either of these, its output is a figure or a table.
    label: str = ""
    caption: str = ""
    highlighting: dict[str, str] = field(default_factory=dict)

    def with_source(self, source: str, output: str) -> str:
        """Return the Markdown for a block's output, with its source where the options put it."""
        from markdown_exec import add_source  # which imports Zensical, where that is installed

        first, second = _BAR.split(self.tabs, maxsplit=1)
        return add_source(
            source=source,
            # Only the newer name is free of a deprecation warning.
            location=self.source.removeprefix("material-"),
            output=output,
            language=self.language,
            tabs=(first, second),
            result=self.result,
            **self.highlighting,
        )

    def printed(self, text: str) -> str:
        """Return the Markdown for text that the block printed."""
        if not self.result:
            return with_lines_kept(text)
        from markdown_exec import code_block

        return code_block(self.result, text.rstrip("\n"))


def read_header(header: str) -> Fence | str:
    """Return a fence to run, or else the header that Markdown should see."""
    if directive := _DIRECTIVE.match(header):
        raise FenceError(
            f"```{{{directive[1]}}} is not gdviz's syntax: {for_directive(directive[1])}"
        )
    language, given, unquoted = _split(header)
    if language not in LANGUAGES:
        if "exec" not in given and "editable" not in given:
            return header
        return Fence(language)
    if unquoted:
        key, _, value = unquoted.partition("=")
        example = (
            f'{key}="{value.strip(_QUOTES)}"' if key and value else 'exec="on", with no spaces'
        )
        raise FenceError(f"cannot read the option {unquoted}: write {example}")
    for key, value in given.items():
        # Braces may also hold attributes for the HTML.
        if "{" not in header or closest(key, _RUNNING, cutoff=0.75):
            _check(key, value)

    switched_on = {key for key in _SWITCHES if given.get(key, "no").lower() not in _NO}
    editable = "editable" in switched_on
    if "exec" in switched_on or (editable and "exec" not in given):
        texts = {key: given[key] for key in _TEXTS if key in given}
        if editable:  # its editor shows it
            texts.pop("source", None)
        return Fence(
            language,
            editable,
            html="html" in switched_on,
            width=int(given.get("width", 0)),
            highlighting={key: given[key] for key in _HIGHLIGHTING if key in given},
            **texts,
        )
    if "exec" in given or "editable" in given:
        kept = (f'{key}="{given[key]}"' for key in _HIGHLIGHTING if key in given)
        return " ".join([language, *kept])
    if idle := [key for key in given if key in _RUNNING and key != "id"]:
        raise FenceError(f'{idle[0]} is for a block that runs: add exec="on"')
    return header


def quarto_options(code: str) -> tuple[str, dict[str, Any]]:
    """Return the `#|` lines at the top of some code, and what they set."""
    head = match[0] if (match := _QUARTO_OPTIONS.match(code)) else ""
    try:
        options = yaml.safe_load(re.sub(r"(?m)^#\| ?", "", head)) if head else None
    except yaml.YAMLError:
        options = None
    return (head, options) if isinstance(options, dict) else ("", {})


def with_quarto_caption(fence: Fence, code: str) -> tuple[Fence, str]:
    """Return a fence with any label and caption that `#|` lines give, and the code to show."""
    head, options = quarto_options(code.partition("\n")[2] if code.startswith(TAGS) else code)
    label = str(options.get("label", ""))
    label = label if kind_of(label) in FLOATS else ""  # Quarto names any cell so
    captions = (options.get(f"{kind}-cap") for kind in FLOATS)
    caption = " ".join(next((each for each in captions if isinstance(each, str)), "").split())
    if not (label or caption):
        return fence, code
    fence = replace(fence, label=label or fence.label, caption=caption or fence.caption)
    return fence, code.removeprefix(head)


def _split(header: str) -> tuple[str, dict[str, str], str]:
    """Return the language, the options, and the first thing that is not an option."""
    parts = _HEADER.fullmatch(header)
    language, rest = parts.groups() if parts else ("", header)
    if rest.startswith("{"):
        attributes = get_attrs_and_remainder(rest[1:])[0]
        classes = [value for key, value in attributes if key == "." and value]
        options = {key: value or "" for key, value in attributes if key != "."}
        return language or next(iter(classes), ""), options, ""
    found = _OPTION.findall(rest)
    options = {key: double or single for key, double, single, _ in found if key}
    bare = {key: "on" for key in options if key in _SWITCHES and f"{key}=" not in rest}
    return language, options | bare, next((stray for *_, stray in found if stray), "")


def _check(key: str, value: str) -> None:
    known = (*_RUNNING, *_HIGHLIGHTING)
    if key in ("fig-cap", "tbl-cap"):
        raise FenceError(f'a block has no option "{key}". Did you mean "caption"?')
    if key == "label" and (kind_of(value) not in FLOATS or not re.fullmatch(r"[\w:.-]+", value)):
        raise FenceError(f'a block\'s label is as in "fig-name" or "tbl-name", not "{value}"')
    if key not in known:
        raise FenceError(f'a block has no option "{key}". {advice(key, known)}')
    if key in _SWITCHES and value.lower() not in (*_YES, *_NO, key):
        raise FenceError(f'{key} cannot be "{value}". {advice(value, ("on", "off", "yes", "no"))}')
    if key == "source" and value and value not in _PLACES:
        raise FenceError(f'source cannot be "{value}". {advice(value, _PLACES)}')
    if key == "tabs" and not _BAR.search(value):
        raise FenceError('tabs takes two titles, as in tabs="Source|Result"')
    if key == "width" and not value.isdecimal():
        raise FenceError(f'width is a number of columns, not "{value}"')
    if key == "result" and not re.fullmatch(r"[\w#.+-]*", value):
        raise FenceError(f'result names a language, as in result="text", not "{value}"')
