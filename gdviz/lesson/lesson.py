"""A lesson read into the code to run and the Markdown that waits for the results."""

import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from textwrap import indent

from gdviz.kit.text.labels import say, use_labels
from gdviz.lesson.containers import LIST_MARKER
from gdviz.lesson.fences import LANGUAGES, Fence, FenceError, read_header, with_quarto_caption
from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.options import OptionError, Options
from gdviz.lesson.outline import Piece, fence_parts, outline
from gdviz.lesson.references.floats import fences_for
from gdviz.lesson.running.jobs import Cell, Job
from gdviz.lesson.solutions import slips, with_solutions
from gdviz.lesson.source import Source
from gdviz.lesson.values import Value, find_values

_FENCE_ON_MARKER = re.compile(rf"[ \t>]*{LIST_MARKER}(```|~~~)[^`]*")


@dataclass(frozen=True)
class Block:
    """A fence to run. `cell` is its place among the lesson's cells."""

    line: int
    margin: str
    fence: Fence
    cell: int
    #: Its code, as the page may show it.
    shown: str


@dataclass(frozen=True)
class Passage:
    """Markdown, with the inline values in it by their cells."""

    line: int
    text: str
    values: Mapping[int, Value] = field(default_factory=dict)


class Lesson:
    """One page's options, its cells in running order, and the parts that it will be made from."""

    def __init__(self, markdown: str, source: Source, course_options: Options) -> None:
        self.source = source
        self._markdown = markdown.strip("\n")
        self.cells: list[Cell] = []
        self.parts: list[Block | Passage] = []
        self.mistakes: list[Mistake] = []
        #: The language of each fence that asks to be run but is not Python, by its line.
        self.other_languages: dict[int, str] = {}

        head = source.front_matter
        if head.is_invalid:
            self.mistakes.append(Mistake(1, "the front matter is not valid YAML"))
        try:
            self.options = course_options.for_page(source.meta)
        except OptionError as error:
            self.options = course_options
            self.mistakes.append(Mistake(head.line_of(str(error.key)), str(error)))
        # Generators differ in the blank lines that they leave above the first line of the body.
        gap = markdown[: len(markdown) - len(markdown.lstrip())].count("\n")
        pieces = self.pieces(markdown, first_line=head.text.count("\n") + 1 - gap)
        self.mistakes += slips(pieces, self.options.solutions)
        for is_prose, group in groupby(pieces, _is_in_paragraph):
            if is_prose:
                self._add_paragraph(list(group))
            else:
                for piece in group:
                    self._add_piece(piece)

    def is_read_from(self, markdown: str, source: Source, course_options: Options) -> bool:
        """Say whether reading that would give this again. Plugins and snippets change pages."""
        is_same = source.path == self.source.path and markdown.strip("\n") == self._markdown
        with suppress(OptionError):
            return (
                is_same
                and not self.mistakes
                and course_options.for_page(source.meta) == self.options
            )
        return False

    def pieces(self, markdown: str, first_line: int = 1) -> list[Piece]:
        """Outline some of this lesson's Markdown, with its solutions titled."""
        use_labels(self.options.labels)
        return with_solutions(
            outline(markdown, first_line), self.options.solutions, say("Solution")
        )

    def silence(self, cells: Container[int]) -> None:
        """Have these cells run without a trace."""
        self.cells = [replace(cell, silent=at in cells) for at, cell in enumerate(self.cells)]

    def job(self) -> Job:
        """Return what must be run."""
        options, source = self.options, self.source
        return Job(
            path=str(source.path),
            root=str(source.root),
            cells=tuple(self.cells),
            labels=dict(options.labels),
            solutions=options.solutions,
            language=source.language,
            python_packages=tuple(options.python_packages),
            timeout=options.timeout,
            cache=options.cache,
        )

    def _add_cell(self, cell: Cell) -> int:
        self.cells.append(cell)
        return len(self.cells) - 1

    def _add_paragraph(self, pieces: list[Piece], session: str = "") -> None:
        line = pieces[0].line
        text = "\n".join(piece.text for piece in pieces)
        self.mistakes += _fences_on_markers(pieces)
        values = {}
        for value in find_values(text, line):
            if isinstance(value, Mistake):
                self.mistakes.append(value)
                continue
            own_line = pieces[text.count("\n", 0, value.start)].line
            cell = Cell("maths" if value.in_maths else "prose", value.expression, own_line)
            values[self._add_cell(replace(cell, session=session))] = value
        self.parts.append(Passage(line, text, values))

    def _add_piece(self, piece: Piece) -> None:
        try:
            is_fence = piece.kind in ("fence", "unclosed fence")
            part = self._read_fence(piece) if is_fence else Passage(piece.line, piece.text)
        except FenceError as error:
            self.mistakes.append(Mistake(piece.line, str(error)))
            return
        if isinstance(part, Block) and (part.fence.label or part.fence.caption):
            self._add_figure(part)
        else:
            self.parts.append(part)

    def _add_figure(self, block: Block) -> None:
        """Put a block in the box that an author would write, which a silent one has too."""
        fence, cell = block.fence, self.cells[block.cell]

        def add(text: str) -> None:
            self.parts.append(Passage(block.line, indent(text, block.margin, lambda _: True)))

        # Code above or below is no part of the figure.
        place = fence.source
        if place in ("above", "below"):
            block = replace(block, fence=replace(fence, source=""))
        opening, caption, closing = fences_for(fence.label, fence.caption)
        if place == "above":
            add(fence.with_source(block.shown, "").strip())
        add(opening)
        self.parts.append(block)
        add("")
        self._add_paragraph([Piece("prose", block.line, block.margin + caption)], cell.session)
        add(closing)
        if place == "below":
            add(fence.with_source(block.shown, "").strip())

    def _read_fence(self, piece: Piece) -> Block | Passage:
        margin, header, code = fence_parts(piece)
        fence = read_header(header)
        if piece.kind == "unclosed fence":
            raise FenceError(
                "this block is never closed: end it with the same fence, "
                "and indent every line of it at least as far"
            )
        if isinstance(fence, str):
            return Passage(piece.line, piece.text.replace(header, fence, 1))
        if fence.language not in LANGUAGES:
            self.other_languages[piece.line] = fence.language
            return Passage(piece.line, piece.text)
        fence, shown = with_quarto_caption(fence, code)
        cell = Cell(
            "editable" if fence.editable else "block",
            code,
            piece.line + 1,
            session=fence.session,
            workdir=fence.workdir,
            width=fence.width,
            title=fence.highlighting.get("title") if fence.editable else None,
        )
        return Block(piece.line, margin, fence, self._add_cell(cell), shown)


def _is_in_paragraph(piece: Piece) -> bool:
    return piece.kind == "prose" and bool(piece.text.strip(" \t>"))


def _fences_on_markers(pieces: list[Piece]) -> Iterator[Mistake]:
    for piece in pieces:
        if _FENCE_ON_MARKER.fullmatch(piece.text):
            yield Mistake(piece.line, "a block in a list starts on its own line, indented by four")
