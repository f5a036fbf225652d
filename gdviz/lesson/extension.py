"""The Markdown extension that makes a page a lesson. It needs no plugin, so Zensical can use it."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from string import punctuation
from typing import Any

from markdown import Extension, Markdown
from markdown.extensions.admonition import AdmonitionExtension
from markdown.extensions.attr_list import AttrListExtension
from markdown.extensions.footnotes import FootnoteExtension
from markdown.extensions.md_in_html import MarkdownInHtmlExtension
from markdown.extensions.sane_lists import SaneListExtension
from markdown.inlinepatterns import SubstituteTagInlineProcessor
from markdown.preprocessors import Preprocessor
from pymdownx.details import DetailsExtension
from pymdownx.superfences import SuperFencesCodeExtension
from pymdownx.tabbed import TabbedExtension

from gdviz.kit.text.labels import use_labels
from gdviz.lesson.assets import asset_files
from gdviz.lesson.fences import LANGUAGES
from gdviz.lesson.fragments import Fragments
from gdviz.lesson.handout import Handout, survey
from gdviz.lesson.lesson import Lesson
from gdviz.lesson.lists import Lists, keep_lettered_lines
from gdviz.lesson.markup import addresses
from gdviz.lesson.maths import Maths, Writer
from gdviz.lesson.mistakes import LessonError, Mistake
from gdviz.lesson.notebook.syntax import add_jupyter_syntax
from gdviz.lesson.options import Options
from gdviz.lesson.references.bibliography import bibliography_files, works_in
from gdviz.lesson.references.course import Course
from gdviz.lesson.references.draft import Listing
from gdviz.lesson.references.links import Links
from gdviz.lesson.references.page import References, add_boxes
from gdviz.lesson.references.sections import contents
from gdviz.lesson.references.works import Work
from gdviz.lesson.running.jobs import Outcome
from gdviz.lesson.running.runner import Runner
from gdviz.lesson.solutions import mark_solutions
from gdviz.lesson.source import FrontMatter, Source
from gdviz.lesson.steps import TreeStep
from gdviz.lesson.weave import weave
from gdviz.lesson.zensical import (
    files_among,
    solved_notebooks,
    without_plugin,
    zensical_course,
    zensical_source,
)
from gdviz.runtimes.inlining import inline_parts
from gdviz.runtimes.parts import Store
from gdviz.widgets.suggestions import advice

_EXTENSIONS: dict[type[Extension], dict[str, Any]] = {
    AdmonitionExtension: {},
    AttrListExtension: {},
    DetailsExtension: {},
    FootnoteExtension: {},
    MarkdownInHtmlExtension: {},
    SaneListExtension: {},
    # Or a fence with a header that it cannot read would be published as prose.
    SuperFencesCodeExtension: {"relaxed_headers": True},
    TabbedExtension: {"alternate_style": True},
}


class GdvizExtension(Extension):
    """Runs a page's blocks and inline values, and typesets its maths. Takes the options."""

    def __init__(self, **options: Any) -> None:
        super().__init__()
        self.options = Options().overridden(options)
        #: A plugin may say which page is next, and lend a runner that has already started on it.
        self.source: Source | None = None
        self.runner: Runner | None = None
        #: The page as the plugin read it then.
        self.lesson: Lesson | None = None
        #: Whoever lends a course finishes its pages' references. Otherwise each page does its own.
        self.course: Course | None = None
        #: Whether the site may keep each page's whole program, and the page an abridged one.
        self.abridges = False
        #: An export may want formulas for another typesetter.
        self.maths_writer: Writer | None = None
        #: With this set, a faulty page does not raise: it is reported, and shows its mistakes.
        self.report: Callable[[LessonError], None] | None = None

    def for_course(self, course: Course) -> "GdvizExtension":
        """Return a copy that converts pages only to add them to a course."""
        copy = GdvizExtension()
        copy.options, copy.course = self.options, course
        return copy

    def extendMarkdown(self, md: Markdown) -> None:
        conversion = _Conversion(md, self)
        # After snippets are included, and before tabs become spaces.
        md.preprocessors.register(conversion, "gdviz", 31.5)
        # Mistakes are gathered from all of Markdown's steps, which have no hook round them.
        md.convert = conversion.convert  # type: ignore[method-assign]


class _Conversion(Preprocessor):
    """One page's way through Markdown."""

    def __init__(self, md: Markdown, extension: GdvizExtension) -> None:
        super().__init__(md)
        self.extension = extension
        self.convert_markdown = md.convert

    def convert(self, source: str) -> str:
        """Return the page's HTML, giving any fault the lesson's file and line."""
        # Copies of the page's parser convert what is no lesson: for markdown-exec, what other
        # languages print, and for mkdocstrings, docstrings. Only these marks tell a copy.
        if hasattr(self.md, "_original_md") or "mkdocstrings_ids" in self.md.treeprocessors:
            self.md.preprocessors.deregister("gdviz", strict=False)
            return self.convert_markdown(source)
        add_lesson_syntax(self.md)
        self.source = self.extension.source or zensical_source(self.md) or _loose_page(source)
        if self.source.is_notebook:
            add_jupyter_syntax(self.md)
        self.runner = self.extension.runner or Runner(self.source.root)
        self.formulas = self.runner.cache.formulas(self.source.path)
        lent = self.extension.course
        self.course = lent or zensical_course(self.md, self.extension.for_course) or Course({})
        self.course.add(self.source.path, None)
        try:
            html = self._convert_lesson(source)
            html = html if lent else self._linked(html)
        except LessonError as error:
            self.course.faulty.add(self.source.path)
            if self.extension.report is None:
                raise error.with_traceback(None) from None
            self.extension.report(error)
            return error_html(error, self.source)
        finally:
            if self.runner is not self.extension.runner:
                self.runner.close()
        self.formulas.save()
        return html

    def run(self, lines: list[str]) -> list[str]:
        """Run the lesson, and return its Markdown with the results in."""
        # MkDocs has already undone what Windows editors add, but Zensical has not.
        markdown = "\n".join(line.removesuffix("\r") for line in lines).removeprefix("\ufeff")
        lesson, options = self.extension.lesson, self.extension.options
        if not (lesson and lesson.is_read_from(markdown, self.source, options)):
            lesson = Lesson(markdown, self.source, options)
        self.lesson = lesson
        use_labels(lesson.options.labels)
        self.mistakes = lesson.mistakes + self._unrunnable_fences()
        self._treat_solutions(lesson.options.solutions)
        # A page that cannot run is converted all the same, to report its bad TeX with the rest.
        self.outcome = Outcome([[] for _ in lesson.cells])
        if lesson.cells and not self.mistakes:
            self.outcome = self.runner.outcome(lesson.job())
        if self.outcome.mistake:
            raise LessonError(self.source.name, [self.outcome.mistake])
        if not self.extension.abridges:
            self.outcome = _unabridged(self.outcome, self.runner.cache.scripts)
        if self.handout:
            self.source.meta["gdviz_withheld"] = self.handout.withheld(self.outcome)
        self.maths = Maths(lesson.options.macros, self.formulas, self.extension.maths_writer)
        self.maths.join(self.md)
        listing = self.course.listings.get(self.source.path, Listing())
        self.references = References(self.md, self.source, listing, self.maths, self._works())
        places = self.references.places
        return weave(lesson, self.outcome, Fragments(self.md), self.maths, places).split("\n")

    def _works(self) -> Mapping[str, Work] | None:
        files = bibliography_files(self.lesson.options.bibliography, self.source)
        self.runner.on_use(map(str, files))
        shelves = [works_in(file, self.source, self.runner.cache) for file in files]
        return ChainMap(*shelves) if shelves else None

    def _linked(self, html: str) -> str:
        if not (draft := self.course.drafts[self.source.path]):
            return html
        links = Links(draft, self.course)
        for entry in contents(self.md):
            entry["name"], entry["html"] = links.text(entry["name"]), links.text(entry["html"])
        return links.page(html)

    def _treat_solutions(self, mode: str) -> None:
        self.handout = None
        if mode == "removed":
            survey(self.lesson, self.md)
            self.handout = Handout(self.lesson, self.md)
        else:
            step = TreeStep(lambda root: mark_solutions(root, self.md, mode))
            self.md.treeprocessors.register(step, "gdviz_solutions", 98)

    def _convert_lesson(self, source: str) -> str:
        html = self.convert_markdown(source)
        if not source.strip():  # Markdown has taken no step
            return html
        needed = self.outcome.assets + (["katex"] if self.maths.has_typeset else [])
        needed += ["notebook"] * self.source.is_notebook
        for key in ("title", "description"):
            if isinstance(words := self.source.meta.get(key), str):
                line = self.source.front_matter.line_of(key)
                self.source.meta[key] = self.maths.as_text(words, line)
        html, draft = self.references.finish(html, self.lesson.options.labels, needed)
        later = (*self.maths.mistakes, *self.references.mistakes, *self._leaks(html))
        faulty = {mistake.line for mistake in self.mistakes}  # what follows from those is no news
        further = {each for each in later if each.line not in faulty}
        if mistakes := {*self.mistakes, *further}:
            raise LessonError(self.source.name, mistakes)
        self.course.add(self.source.path, draft)
        self.source.meta["gdviz_assets"] = asset_files(needed)
        if "lab-tex" in needed:
            self.source.meta["gdviz_macros"] = self.maths.macros_for_browser()
        self.source.meta["gdviz_parts"] = self.outcome.parts
        if self.outcome.parts and not self.extension.runner:
            return without_plugin(html, self.outcome.parts, self.source.root)
        return html

    def _leaks(self, html: str) -> list[Mistake]:
        if not self.handout:
            return []
        leaks = self.handout.leaks(html)
        if zensical_source(self.md):
            private = {*self.source.meta["gdviz_withheld"]} - {*addresses(html)}
            cause = "Zensical would publish a solution's {}: make this handout with MkDocs"
            leaks += [
                Mistake(self.handout.line_of(name), cause.format(name))
                for name in (*files_among(private, self.source), *solved_notebooks(self.md))
            ]
        return leaks

    def _unrunnable_fences(self) -> list[Mistake]:
        """Other languages run only where markdown-exec's own plugin has claimed them."""
        # SuperFences lists its custom fences nowhere else.
        fences: Any = self.md.preprocessors["fenced_code_block"]
        claimed = {fence["name"] for fence in fences.extension.superfences}
        return [
            Mistake(line, f'only Python blocks run, not "{name}". {advice(name, LANGUAGES)}')
            for line, name in self.lesson.other_languages.items()
            if name not in claimed
        ]


def add_lesson_syntax(md: Markdown) -> None:
    """Add the syntax that every lesson has, except where the author has configured it."""
    present = {type(extension) for extension in md.registeredExtensions}
    missing = [kind(**settings) for kind, settings in _EXTENSIONS.items() if kind not in present]
    md.registerExtensions(missing, {})
    add_boxes(md)
    md.preprocessors.register(Lists(md), "gdviz_lists", 19)
    md.treeprocessors.register(TreeStep(keep_lettered_lines), "gdviz_letters", 21)
    # As in CommonMark, a backslash escapes any punctuation, and at the end of a line breaks it.
    md.ESCAPED_CHARS = sorted({*md.ESCAPED_CHARS, *punctuation})
    md.inlinePatterns.register(SubstituteTagInlineProcessor(r"\\\n", "br"), "gdviz_break", 101)


def _unabridged(outcome: Outcome, store: Store) -> Outcome:
    """The cache has one outcome for a site and an export, so neither runs the page again."""
    wholes = [name for name in outcome.parts if name.startswith("program-")]
    program = inline_parts(map(store.path, wholes)) or outcome.program
    return replace(outcome, program=program, parts=sorted({*outcome.parts} - {*wholes}))


def _loose_page(markdown: str) -> Source:
    """Markdown that no generator names is a page in the working folder."""
    blank_lines = FrontMatter(markdown.removesuffix(markdown.lstrip()))
    return Source(Path.cwd() / "lesson.md", Path.cwd(), blank_lines)


def error_html(error: LessonError, source: Source) -> str:
    """Return what a page shows in place of its lesson."""
    return (
        '<div class="admonition failure" role="alert" data-search-exclude>'
        '<p class="admonition-title">This page cannot be built</p>'
        f"<pre><code>{escape(source.located(str(error)))}</code></pre></div>"
    )
