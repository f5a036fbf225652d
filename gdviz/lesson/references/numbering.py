"""Numbering the boxes, figures and tables in a page's tree."""

from collections import Counter
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from gdviz.lesson.fragments import is_fragment
from gdviz.lesson.references.floats import FROM_PICTURE
from gdviz.lesson.references.kinds import FLOATS
from gdviz.lesson.references.shapes import KIND, LEAD
from gdviz.lesson.references.targets import Target, Targets


def number_boxes(root: Element, targets: Targets) -> None:
    """Number them in reading order. A figure inside Figure 1 is 1a."""
    wholes: dict[Element, Target] = {}
    parts: Counter[str] = Counter()
    found = [
        (element, is_fragment(child))
        for child in root
        for element in child.iter()
        if KIND in element.attrib
    ]
    for element, is_made in found:
        kind = element.attrib.pop(KIND)
        lead = _lead_of(element)
        whole = wholes.get(element)
        if whole and whole.kind == kind and parts[whole.number] < len(ascii_lowercase):
            letter = ascii_lowercase[parts[whole.number]]
            parts[whole.number] += 1
            number = whole.number + letter
            lead.text, lead.tail = f"({letter})", (lead.tail or "").removeprefix(".")
        else:
            number = targets.next_number(kind)
            lead.text = f"{lead.text} {number}"
        target = Target(kind, element.get("id", ""), number, is_made=is_made)
        target.is_qualified = bool(targets.prefix)
        target.may_repeat = element.attrib.pop(FROM_PICTURE, None) is not None
        targets.add_elements(target, element, element)
        if kind in FLOATS:
            wholes |= dict.fromkeys(element.iter("figure"), target)


def _lead_of(box: Element) -> Element:
    """Return the words that head a box, or its caption."""
    holder = box.find("figcaption") if box.tag == "figure" else box[0]
    assert holder is not None
    lead = next(each for each in holder.iter() if LEAD in each.attrib)
    del lead.attrib[LEAD]
    return lead
