"""A whole notebook as a lesson's Markdown, with a record of which lines came from which cell."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from html import escape
from itertools import groupby
from mimetypes import MimeTypes
from urllib.parse import quote

from gdviz.kit.text.labels import say
from gdviz.lesson.fences import quarto_options
from gdviz.lesson.notebook.cells import Cell, Document
from gdviz.lesson.notebook.magics import CAPTURED, as_python, parses
from gdviz.lesson.notebook.prose import late_title, respelt
from gdviz.lesson.notebook.questions import question_cells
from gdviz.lesson.outline import fence_for
from gdviz.lesson.running.jobs import TAGS

ATTACHMENTS = "assets/attachments"

_QUARTO_TAGS = {
    ("echo", False): "remove-input",
    ("include", False): "remove-cell",
    ("output", False): "remove-output",
    ("warning", False): "remove-stderr",
    ("eval", False): "skip-execution",
    ("error", True): "raises-exception",
    ("code-fold", True): "hide-input",
}
_TAGS_FOR_RUNNING = {"raises-exception", "remove-output", "remove-stderr"}
_SUFFIXES = {"image/webp": ".webp", "image/jpeg": ".jpg"}


class Script:
    """`to_root` leads from the notebook's folder to the top of the lessons', as in `../`."""

    def __init__(self, document: Document, to_root: str) -> None:
        #: The line that each cell starts on, with its number. Code has two: shown, and run.
        self.starts: list[tuple[int, int]] = []
        #: Base64, by path in the site.
        self.attachments: dict[str, str] = {}
        self._lines: list[str] = []
        self._to_root = to_root
        self._questions = question_cells(document)

        cells = self._add_front_matter(document)
        self._add("")  # or MkDocs would take a first line such as "Author: Ada" for settings
        for is_solution, group in groupby(cells, lambda cell: "solution" in cell.tags):
            with self._box(is_solution, say("Solution"), "solution"):
                for cell in group:
                    self._add_cell(cell)

    @property
    def markdown(self) -> str:
        return "\n".join(self._lines)

    def _add(self, text: str, cell: Cell | None = None) -> None:
        if cell:
            self.starts.append((len(self._lines) + 1, cell.number))
        self._lines += text.split("\n")

    @contextmanager
    def _box(self, is_folded: bool, title: str, kind: str = "gd-folded") -> Iterator[None]:
        """Fold what is added meanwhile."""
        if is_folded:
            self._add(f'<details class="{kind}" markdown="1"><summary>{escape(title)}</summary>\n')
        yield
        if is_folded:
            self._add("</details>\n")

    def _add_front_matter(self, document: Document) -> list[Cell]:
        """Return the cells that are left."""
        cells, head = document.cells, document.front_matter
        if head.text or head.is_invalid:
            text = head.text or cells[0].source
            self._add(text, cells[0])
            # Blank lines keep the rest of the cell on its own lines.
            rest = "\n" * text.count("\n") + cells[0].source[len(text) :]
            return [replace(cells[0], source=rest), *cells[1:]]
        public = [cell for cell in cells if not cell.tags & {"remove-cell", "solution"}]
        texts = (cell.source if cell.kind == "markdown" else "code" for cell in public)
        if title := late_title("\n\n".join(texts)):
            self._add(f"---\ntitle: {json.dumps(title, ensure_ascii=False)}\n---")
        return cells

    def _add_cell(self, cell: Cell) -> None:
        if not cell.source.strip():
            return
        if cell.kind == "code":
            self._add_code(cell)
        elif "remove-cell" not in cell.tags:
            with self._box("hide-cell" in cell.tags, say("Show more")):
                self._add_text(cell)

    def _add_text(self, cell: Cell) -> None:
        kind = cell.metadata.get("raw_mimetype") or cell.metadata.get("format")
        if cell.kind == "markdown" or kind in ("text/markdown", "text/html"):
            self._add(f"{respelt(self._with_attachments(cell))}\n", cell)
        elif not kind:  # any other is meant for one of nbconvert's formats
            self._add_fence("text", cell.source, cell)

    def _add_code(self, cell: Cell) -> None:
        head, options = quarto_options(cell.source)
        tags = cell.tags | {
            tag for (key, it), tag in _QUARTO_TAGS.items() if options.get(key) is it
        }
        for verb in ("remove", "hide"):
            if f"{verb}-cell" in tags:
                tags |= {f"{verb}-input", f"{verb}-output"}
        code = cell.source[len(head) :]
        if CAPTURED.match(code):
            tags |= {"remove-output"}
        python = head + as_python(code)  # the head may give a label and a caption
        if "remove-input" not in tags and cell.number not in self._questions:
            with self._box("hide-input" in tags, say("Show code")):
                self._add_fence("python" if parses(code) else "ipython3", code.strip("\n"), cell)
        if "skip-execution" in tags:
            return
        if "raises-exception" in tags and not parses(python):
            python = f"exec({python!r})"  # a lab's source is found by parsing the whole lesson
        note = " ".join([TAGS, *sorted(tags & _TAGS_FOR_RUNNING)])
        with self._box("hide-output" in tags, say("Show output")):
            self._add_fence(f'python exec="on"\n{note}', python, cell)

    def _add_fence(self, header: str, code: str, cell: Cell) -> None:
        fence = fence_for(code)
        self._add(fence + header)
        self._add(f"{code}\n{fence}\n", cell)

    def _with_attachments(self, cell: Cell) -> str:
        text = cell.source
        for name in sorted(cell.attachments, key=len, reverse=True):
            for kind, data in list(cell.attachments[name].items())[:1]:
                if data.lstrip().startswith("<"):  # SVG may be stored as it is
                    data = b64encode(data.encode()).decode()
                suffix = _SUFFIXES.get(kind) or MimeTypes().guess_extension(kind) or ""
                path = f"{ATTACHMENTS}/{sha256(data.encode()).hexdigest()[:16]}{suffix}"
                for spelling in (name, quote(name), name.replace(" ", "%20")):
                    if f"attachment:{spelling}" in text:
                        text = text.replace(f"attachment:{spelling}", self._to_root + path)
                        self.attachments[path] = data
        return text
