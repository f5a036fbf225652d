"""One page's references, as steps of its conversion."""

import re
from collections.abc import Mapping
from html import escape
from xml.etree.ElementTree import Element

from markdown import Markdown

from gdviz.lesson.maths import Maths
from gdviz.lesson.mistakes import Mistake
from gdviz.lesson.references.citations import Citations
from gdviz.lesson.references.divs import FENCE, Divs, faults
from gdviz.lesson.references.draft import Draft, Listing
from gdviz.lesson.references.equations import number_equations
from gdviz.lesson.references.floats import Pictures, TableCaptions
from gdviz.lesson.references.mentions import Mentions, unlink_nested
from gdviz.lesson.references.numbering import number_boxes
from gdviz.lesson.references.places import Places, definition_of
from gdviz.lesson.references.sections import Sections, contents
from gdviz.lesson.references.shapes import STYLED
from gdviz.lesson.references.targets import Targets
from gdviz.lesson.references.tokens import Form
from gdviz.lesson.references.unread import unread
from gdviz.lesson.references.works import Work
from gdviz.lesson.source import Source
from gdviz.lesson.steps import TreeStep

#: As in "3. Contours", "3 Contours" or "3: Contours", but not "3D plots" or "2025 notes".
_LEADING_NUMBER = re.compile(r"(\d{1,3}(?:\.\d+)*)(?:[.:)]?(?:\s+|$)(?:[-–—·|]\s+)?)")
_IN_SOLUTION = (
    "code inside a solution or a hint cannot give a number, since a handout would lack it: "
    "write this in the lesson's own Markdown"
)


def add_boxes(md: Markdown) -> None:
    """Have `md` read ::: boxes and captions. They keep no state, so it may parse and be reset."""
    # After what is indented, and before tables and headings, which would take these lines too.
    md.parser.blockprocessors.register(Divs(md.parser), "gdviz_divs", 78)
    md.parser.blockprocessors.register(Pictures(md.parser), "gdviz_pictures", 77)
    md.parser.blockprocessors.register(TableCaptions(md.parser), "gdviz_captions", 76)


class References:
    """Numbers a page's things and reads its references, as `md` converts it."""

    def __init__(
        self,
        md: Markdown,
        source: Source,
        listing: Listing,
        maths: Maths,
        works: Mapping[str, Work] | None,
    ) -> None:
        self.places = Places()
        self._md, self._source, self._listing, self._maths = md, source, listing, maths
        self._mistakes: set[Mistake] = set()
        self._targets = Targets(prefix="")
        self._sections = Sections(md, self._targets, has_title="title" in source.meta)
        self._citations = Citations(works, md, maths, self.places)

        steps = md.treeprocessors
        # Once outputs have joined the tree, and before any solution leaves it.
        steps.register(TreeStep(self._number), "gdviz_numbers", 98.5)
        # After links and raw tags, and before emphasis, as labels have underscores.
        mentions = Mentions(md, self._citations)
        md.inlinePatterns.register(mentions, "gdviz_mentions", 85)
        steps.register(TreeStep(mentions.read_alt_texts), "gdviz_alt_texts", 19.5)
        steps.register(TreeStep(self._citations.add_list), "gdviz_works", 19)
        steps.register(TreeStep(self._check), "gdviz_unread", 7.5)
        # After the contents have been made.
        steps.register(TreeStep(self._sections.show), "gdviz_sections", 4)
        steps.register(TreeStep(unlink_nested), "gdviz_nested", 3)
        steps.register(TreeStep(self._targets.mark), "gdviz_targets", -50)

    def finish(
        self, html: str, labels: Mapping[str, str], assets: list[str]
    ) -> tuple[str, Draft | None]:
        """Return the page, and its draft if it has a part in the course's references.

        `assets` gains what it needs.
        """
        html = self._targets.locate(html)
        assets += ["references"] * bool(STYLED.search(html))
        if not (self._targets or self._citations or any(form in html for form in Form)):
            return html, None
        address, title = self._listing.address, self._title()
        draft = Draft(
            self._source, address, title, html, self._targets, self.places, labels, assets
        )
        for target in self._targets:
            if target.is_made and draft.is_in_solution(target):
                clue = definition_of(target.label) if target.label else ":::"
                self._mistakes.add(Mistake(self.places.lines_with(clue)[0], _IN_SOLUTION))
        return html, draft

    @property
    def mistakes(self) -> set[Mistake]:
        """What is wrong with the page alone. Its labels are checked with the rest of the course."""
        return self._mistakes | self._citations.mistakes

    def _number(self, root: Element) -> None:
        for box in root.iter("div"):
            if FENCE in box.attrib:
                self._mistakes.update(faults(box, self.places))
        self._targets.prefix = self._lesson_number(root)
        self._sections.number(root)
        number_boxes(root, self._targets)
        number_equations(self._maths, self._targets)

    def _check(self, root: Element) -> None:
        self._mistakes.update(unread(root, self._md, self.places))

    def _lesson_number(self, root: Element) -> str:
        meta = self._source.meta
        if "number" in meta:
            number = meta["number"]
            is_usable = not isinstance(number, bool | None) and re.fullmatch(
                r"[^\W_][\w.]*", str(number)
            )
            return str(number) if is_usable else ""
        heading = root[0].text if len(root) and root[0].tag == "h1" else None
        title = self._listing.title or meta.get("title") or heading or ""
        leading = _LEADING_NUMBER.match(str(title))
        return leading[1] if leading else ""

    def _title(self) -> str:
        if given := self._listing.title or self._source.meta.get("title"):
            return escape(str(given), quote=False)
        first = next(contents(self._md), None)
        if first and first["level"] == 1:
            return str(first["name"])
        return escape(re.sub("[-_]", " ", self._source.path.stem).capitalize())
