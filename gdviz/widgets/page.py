"""What the widgets of one page share: its options, its ids and its translated program."""

import random
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from types import CodeType
from typing import Any

from gdviz.kit.text.labels import say, use_labels
from gdviz.kit.text.markup import escape
from gdviz.runtimes.parts import PARTS_OF, current_store, use_store
from gdviz.widgets.builder import Builder, PlainBuilder

#: Functions, each as its file and its first line.
Called = list[tuple[str, int]]


@dataclass
class Page:
    solutions: str = "hidden"
    #: The theme's `language`, such as "pl" or "pt-BR".
    language: str = "en"
    python_packages: tuple[str, ...] = ()
    #: Where the course keeps things between builds. It may not exist yet.
    cache_folder: Path = Path(".cache", "gdviz")
    builder: Builder = field(default_factory=PlainBuilder)
    #: The functions that the browser will call, by name.
    roots: dict[str, object] = field(default_factory=dict)
    #: For those of them that the build has tried, the functions that they ran.
    called: dict[str, Called] = field(default_factory=dict)
    #: What to translate in place of the functions that those call, such as `print`.
    stand_ins: dict[object, Callable[..., object]] = field(default_factory=dict)
    #: The names of the labs that it shows.
    labs: set[str] = field(default_factory=set)
    #: The lines of the solutions that are being removed, by file.
    removed: Mapping[str, Container[int]] = field(default_factory=dict)
    #: The Markdown that questions leave out of a handout, whose files must stay out too.
    withheld: list[str] = field(default_factory=list)
    #: The variables that those solutions have set, with their values.
    solved: dict[str, object] = field(default_factory=dict)
    #: The state of `random` before any block has seeded it.
    unseeded: object = field(default_factory=random.getstate, repr=False)
    #: Keeps the ids of what a lab draws apart from the page's own.
    scope: str = ""
    #: The style sheets and scripts that its widgets have asked for, such as "player".
    assets: list[str] = field(default_factory=list)
    #: The parts that it may load, which the site must publish.
    parts: set[str] = field(default_factory=set)
    #: Whether a widget saves the learner's work, so that the lesson must offer to clear it.
    saves_work: bool = False
    #: The keys of its questions, which decide how much of the marking it carries.
    keys: list[Any] = field(default_factory=list)
    #: Its questions that have an `id=`.
    tasks: dict[str, object] = field(default_factory=dict)
    _uses: Counter[str] = field(default_factory=Counter)

    def need(self, *assets: str) -> None:
        """Have the theme load these assets, and the styles that all widgets share."""
        self.assets += [name for name in ("base", *assets) if name not in self.assets]
        self.carry(*(part for name in assets for part in PARTS_OF.get(name, ())))

    def carry(self, *parts: str) -> None:
        """Have the site publish these parts. What a removed solution asks for is forgotten."""
        self.parts.update(parts)

    def add_part(self, data: object) -> str:
        """Carry what JSON can hold as a part, and return the name that `dataPart` loads it by."""
        name = current_store().add_data(data)
        self.carry(name)
        return name

    @contextmanager
    def parts_apart(self) -> Iterator[set[str]]:
        """Gather the parts that are carried meanwhile, and keep them from the page."""
        own, self.parts = self.parts, set()
        try:
            yield self.parts
        finally:
            self.parts = own

    def is_removed(self, code: CodeType) -> bool:
        """Say whether this code was written in a solution that is being removed."""
        return code.co_firstlineno in self.removed.get(code.co_filename, ())

    def unique_id(self, content: str) -> str:
        """Return an id that lasts as long as `content` is unchanged, and is unique on the page."""
        self._uses[content] += 1
        return (
            "gd-" + sha256(f"{self.scope}{self._uses[content]} {content}".encode()).hexdigest()[:8]
        )

    def progress(self) -> str:
        """Return the line that counts the learner's work and clears it, if the page needs one."""
        return _progress() if self.saves_work or self.labs else ""

    def program(self, abridged: bool = False) -> str:
        """Return the script that defines `gdProgram()`.

        If that is `abridged`, it names the part that has the whole of it.
        """
        if "surface" in self.assets:
            from gdviz.kit.figures.surfaces.drawing import turned

            self.roots["surface"] = turned
        if self.keys:
            from gdviz.kit.answers.markers import entrances

            self.roots |= entrances(self.keys, "question-check" in self.assets)
        if not self.roots:
            return ""
        from gdviz.translate import abridge, translate
        from gdviz.widgets.natives import natives

        def translated(is_whole: bool) -> str:
            if is_whole:
                return translate(self.roots, natives(), compact=True, stand_ins=self.stand_ins)
            return abridge(self.roots, self.called, natives(), self.stand_ins)

        if not (abridged and self.called):
            return f"<script>window.gdProgram=()=>{translated(True)}</script>"
        whole, short = self.builder.map(translated, [True, False], "translating its labs")
        self.carry(part := current_store().add_program(f"()=>{whole}"))
        # Not in an attribute, which instant navigation would drop.
        return f'<script>(window.gdProgram=()=>{short}).whole="{part}"</script>'


def _progress() -> str:
    kept = say("Your answers and edits are kept in this browser only.")
    not_kept = say("This browser cannot save your work, so it will be lost when you leave.")
    cleared = say("Progress was cleared. You can undo that until you leave this page.")
    return (
        '<gd-question-progress class="gd-card gd-live" data-search-exclude>'
        f'<b aria-live="polite" data-words="{escape(say("{done} of {all} done"))}"></b>'
        f'<small aria-live="polite" tabindex="-1"><span>{escape(kept)}</span> '
        f"<span hidden>{escape(not_kept)}</span> <span hidden>{escape(cleared)}</span></small>"
        f'<button class="gd-button">{escape(say("Clear progress"))}</button>'
        f'<button class="gd-button" hidden>{escape(say("Undo"))}</button></gd-question-progress>'
    )


_page = Page()


def begin_page(labels: Mapping[str, str] | None = None, **options: Any) -> Page:
    """Start a page with these labels, and options that are fields of `Page`."""
    global _page
    _page = Page(**options)
    use_labels(labels or {})
    use_store(_page.cache_folder)
    return _page


@contextmanager
def aside(scope: str, labels: Mapping[str, str]) -> Iterator[None]:
    """Meanwhile, what is drawn asks nothing of the page, and is the same each time."""
    global _page
    page, _page = _page, Page(language=_page.language, scope=scope)
    use_labels(labels)
    try:
        yield
    finally:
        _page = page


def current_page() -> Page:
    """Return the page whose blocks are running."""
    return _page
