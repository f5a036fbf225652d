"""The HTML of theorems, proofs, solutions, callouts and figures, but for their numbers."""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown.extensions.attr_list import AttrListTreeprocessor, isheader, sanitize_name
from markdown.util import HTML_PLACEHOLDER_RE

from gdviz.lesson.fragments import holds_output
from gdviz.lesson.references.headers import CLASSES, Header
from gdviz.lesson.references.kinds import FLOATS, capitalised, word_for
from gdviz.lesson.references.tokens import CAPTION
from gdviz.lesson.spellings import CALLOUTS

#: The attribute of what waits for a number. It holds the kind.
KIND = "data-gd-kind"
#: The attribute of the element whose text the number follows.
LEAD = "data-gd-lead"
#: Any of these shows that a page needs the style sheet.
STYLED = re.compile(r'class="gd-(?:theorem|proof|float|columns|equation|number|works)\b')

_ADMONITIONS = {"nte": "note", "tip": "tip", "wrn": "warning", "imp": "danger", "cau": "warning"}
_HTML_ATTRIBUTES = re.compile("style|lang|dir|role|data-.*|aria-.*")


def shape(box: Element, header: Header) -> None:
    """Make a `<div>` that holds its content into what its header asks for."""
    if header.label:
        box.set("id", header.label)
    if header.is_numbered:
        box.set(KIND, header.kind or "")
    for name, value in header.options.items():
        if _HTML_ATTRIBUTES.fullmatch(name):
            box.set(sanitize_name(name), value)
    if "hidden" in header.classes:
        box.attrib |= {"hidden": "hidden", "data-search-exclude": ""}

    if header.kind in FLOATS:
        ours = _float(box, header)
    elif header.kind == "sol" or header.kind in CALLOUTS.values():
        ours = _titled_box(box, header)
    elif header.kind:
        ours = _theorem(box, header)
    else:
        ours = ""
        _in_columns(box, header)
    theirs = [name for name in header.classes if name not in CLASSES]
    if classes := " ".join([*ours.split(), *theirs]):
        box.set("class", classes)


def _theorem(box: Element, header: Header) -> str:
    """The heading runs into the first paragraph, as in print."""
    word, name = _word(header), _name(box, header)
    is_proof = header.kind == "proof"
    heading = Element("span", {"class": "gd-lead"})
    lead = SubElement(heading, "em" if is_proof else "strong", _lead(header))
    lead.text, lead.tail = word, f" ({name})." if name else "."
    if is_proof and name.lower().startswith((word.lower(), "of ")):
        lead.text, lead.tail = f"{word} {name}" if name.startswith("of ") else name, "."

    if not (len(box) and _is_prose(box[0])):
        box.insert(0, Element("p"))
    first = box[0]
    heading.tail, first.text = f" {first.text or ''}", None
    first.insert(0, heading)
    return "gd-proof" if is_proof else "gd-theorem"


def _titled_box(box: Element, header: Header) -> str:
    word, name = _word(header), _name(box, header)
    collapse = header.options.get("collapse")
    is_folded = header.kind == "sol" or collapse is not None
    title = Element("summary") if is_folded else Element("p", {"class": "admonition-title"})
    if header.is_numbered:
        lead = SubElement(title, "span", _lead(header))
        lead.text, lead.tail = word, f": {name}" if name else ""
    else:
        title.text = name or word
    box.insert(0, title)
    if is_folded:
        box.tag = "details"
    if header.kind == "sol":
        return "solution"
    if collapse == "false":
        box.set("open", "open")
    return ("" if is_folded else "admonition ") + _ADMONITIONS[header.kind or ""]


def _float(box: Element, header: Header) -> str:
    """The last paragraph is the caption, which a table has above it."""
    words = ""
    if len(box) and box[-1].tag == "p" and not _is_prose(box[-1]):
        # It may come straight under a fence or a picture.
        below = Element("p")
        above, _, below.text = (box[-1].text or "").strip().rpartition("\n")
        if above and _is_prose(below):
            box[-1].text = above
            box.append(below)
    if len(box) > 1 and _is_prose(box[-1]):
        words = (box[-1].text or "").removeprefix(CAPTION).strip()
        del box[-1]
    _in_columns(box, header)
    box.tag = "figure"
    caption = Element("figcaption")
    if header.is_numbered:
        lead = SubElement(caption, "strong", _lead(header))
        lead.text, lead.tail = _word(header), f". {words}" if words else ""
    else:
        caption.text = words
    if words or header.is_numbered:
        box.insert(len(box) if header.kind == "fig" else 0, caption)
    return "gd-float"


def _in_columns(box: Element, header: Header) -> None:
    count = header.options.get("layout-ncol", "")
    if count.isdecimal() or "columns" in header.classes:
        style = f"--columns:{count or len(box)}"
        columns = Element("div", {"class": "gd-columns", "style": style})
        columns[:], box[:] = box[:], [columns]


def _name(box: Element, header: Header) -> str:
    """Return a box's own title, taking it out of the box if it is a heading there."""
    if name := header.options.get("name") or header.options.get("title"):
        return name
    if not (len(box) and isheader(box[0])):
        return ""
    heading = box[0].text or ""
    del box[0]
    return AttrListTreeprocessor.HEADER_RE.sub("", heading)


def _word(header: Header) -> str:
    return capitalised(word_for(header.kind or ""))


def _lead(header: Header) -> dict[str, str]:
    return {LEAD: ""} if header.is_numbered else {}


def _is_prose(element: Element) -> bool:
    """A paragraph may also stand for a fence, raw HTML, a block's output or a picture."""
    text = (element.text or "").strip()
    is_other = holds_output(text) or HTML_PLACEHOLDER_RE.match(text) or text.startswith("![")
    return element.tag == "p" and not element.attrib and not is_other
