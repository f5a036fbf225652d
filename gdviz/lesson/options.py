"""The options that a course sets, and that a page's front matter may override."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from gdviz.lesson.catalogue import catalogue
from gdviz.widgets.suggestions import advice, closest

SOLUTION_MODES = ("hidden", "open", "removed")
MAX_TIMEOUT = 86_400
_BLANK = re.compile(r"\{\w+\}")
_PACKAGE_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?")  # PEP 508


class OptionError(ValueError):
    """A bad option, which `key` names."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


@dataclass(frozen=True)
class Options:
    """The settings in force for a course or a page."""

    timeout: float = 60
    macros: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    solutions: str = "hidden"
    cache: bool = True
    python_packages: Sequence[str] = ()
    bibliography: str | Sequence[str] = ()

    def overridden(self, settings: Mapping[str, Any]) -> "Options":
        """Return these options with `settings` on top. Macros and labels add to what is there."""
        for key, value in settings.items():
            if cause := _fault(key, value):
                raise OptionError(key, cause)
        changes: dict[str, Any] = {
            key: {**getattr(self, key), **value} if isinstance(value, Mapping) else value
            for key, value in settings.items()
        }
        # The environment has the last word, so that no page keeps its solutions in a handout.
        if mode := os.environ.get("GDVIZ_SOLUTIONS"):
            if cause := _fault("solutions", mode):
                raise OptionError("solutions", f"GDVIZ_SOLUTIONS: {cause}")
            changes["solutions"] = mode
        return replace(self, **changes)

    def for_page(self, front_matter: Mapping[str, Any]) -> "Options":
        """Return the options of a page, whose front matter also has keys for other tools."""
        if "python_packages" in front_matter:
            cause = "python_packages is for the whole course: give it to the plugin in mkdocs.yml"
            raise OptionError("python_packages", cause)
        return self.overridden({k: v for k, v in front_matter.items() if _meant_for_us(k, v)})


NAMES = [option.name for option in fields(Options)]


def _meant_for_us(key: str, value: object) -> bool:
    guess = closest(key, NAMES, cutoff=0.8)
    return key in NAMES or (guess is not None and not _fault(guess, value))


def _fault(key: str, value: object) -> str | None:
    """Say what is wrong with an option, if anything."""
    if key not in NAMES:
        return f'there is no option "{key}". {advice(key, NAMES)}'
    if key == "solutions" and value not in SOLUTION_MODES:
        return f'solutions cannot be "{value}". {advice(value, SOLUTION_MODES)}'
    if key == "cache" and not isinstance(value, bool):
        return f"cache must be true or false, not {value!r}"
    if key == "timeout":
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        if not (is_number and 0 < value <= MAX_TIMEOUT):  # type: ignore[operator]
            return f"timeout must be seconds, above 0 and up to {MAX_TIMEOUT}, not {value!r}"
    if key == "python_packages":
        return _packages_fault(value)
    if key == "bibliography":
        names = value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(name, str) and name.endswith((".bib", ".bibtex")) for name in names):
            return f"bibliography names a BibTeX file or several, as in refs.bib, not {value!r}"
    if key in ("macros", "labels"):
        if not isinstance(value, Mapping):
            return f"{key} must map text to its replacement, and {value!r} does not"
        for old, new in value.items():
            if not isinstance(old, str) or not isinstance(new, str):
                return f"{key} must map text to text: put quotes round {old!r} and {new!r}"
            if key == "labels" and (cause := _label_fault(old, new)):
                return cause
    return None


def _packages_fault(names: object) -> str | None:
    if not isinstance(names, list | tuple):
        return f"python_packages must be a list, as in [sympy], not {names!r}"
    for name in names:
        if not (isinstance(name, str) and _PACKAGE_NAME.fullmatch(name)):
            return f"python_packages takes each package's name alone, as in [sympy], not {name!r}"
    return None


def _label_fault(english: str, wording: str) -> str | None:
    if english not in catalogue():
        guess = closest(english, catalogue())
        hint = f'Did you mean "{guess}"?' if guess else "`gdviz labels` lists them all."
        return f'there is no label "{english}". {hint}'
    for blank in _BLANK.findall(wording):
        if blank not in english:
            return f'the label "{english}" has no {blank} to fill in'
    return None
