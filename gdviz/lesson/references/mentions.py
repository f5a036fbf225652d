"""References and citations in prose, as Pandoc and LaTeX write them."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.util import HTML_PLACEHOLDER_RE, INLINE_PLACEHOLDER_RE, AtomicString

from gdviz.lesson.references.citations import Citations
from gdviz.lesson.references.kinds import kind_of, word_for
from gdviz.lesson.references.tokens import COMMAND, LETTER, TAG, Form, commanded, mention

_KEY = rf"(?:\{{(?P<braced>[^{{}}\s]+)\}}|(?P<key>{LETTER}+(?:(?:_+|[-:./+]){LETTER}+)*))"
# Not in an e-mail address or a URL. Markdown ends the placeholder of an earlier one with \x03.
_AT = rf"@(?<!{LETTER}@)(?<![^\x03]/@)"
_PATTERN = rf"\[(?P<group>[^\[\]@]*@[^\[\]]*)\]|{_AT}{_KEY}|{COMMAND}"
_ITEM = re.compile(rf"(?P<before>.*?)(?P<minus>-?){_AT}{_KEY}(?P<after>.*)", re.DOTALL)
_LOCATOR = re.compile(r"\s\[([^\[\]@^]+)\]")
_RAW_CODE = re.compile(r"<(/?)(?:code|kbd|samp|tt)\b")

Parts = list[Element | str]


@dataclass(frozen=True)
class _Item:
    """One of those between brackets, as in `see -@key, p. 3`."""

    before: str
    is_bare: bool
    key: str
    after: str


class Mentions(InlineProcessor):
    """Leaves a token for each reference, and a link for each citation."""

    def __init__(self, md: Markdown, citations: Citations) -> None:
        super().__init__(_PATTERN, md)
        self._citations = citations

    def handleMatch(  # type: ignore[override]
        self, m: re.Match[str], data: str
    ) -> tuple[Element | None, int | None, int | None]:
        start, end = m.span()
        parts: Parts = []
        if self._is_in_raw_code(data[:start]):
            pass
        elif m["command"]:
            parts = [part for token in commanded(m) for part in (", ", _linked(token))][1:]
            if data[:start].endswith("~"):
                parts, start = ["\N{NO-BREAK SPACE}", *parts], start - 1
        elif not m["group"]:
            parts, end = self._in_sentence(m["braced"] or m["key"], data, end)
        elif not (parts := self._group(m["group"])) and "@" in m["group"]:
            # They are ordinary brackets, which may still hold a reference.
            for inner in self.compiled_re.finditer(data, start + 1, end):
                if (found := self.handleMatch(inner, data))[0] is not None:
                    return found
        return (_joined(parts), start, end) if parts else (None, None, None)

    def read_alt_texts(self, root: Element) -> None:
        """Put words for those in a picture's description, which Markdown does not read."""

        def words(found: re.Match[str]) -> str:
            element, start, end = self.handleMatch(found, found.string)
            if element is None:
                return found[0]
            before, after = found.string[found.start() : start], found.string[end : found.end()]
            return before + "".join(element.itertext()) + after

        for picture in root.iter("img"):
            picture.set("alt", self.compiled_re.sub(words, picture.get("alt", "")))

    def _in_sentence(self, key: str, data: str, end: int) -> tuple[Parts, int]:
        if self._is_label(key):
            return [_reference(key, is_bare=False)], end
        if not self._citations.is_meant(key):
            return [], end
        if locator := _LOCATOR.match(data, end):
            return [
                self._citations.link(key, "{author} ({year}"),
                f", {_dashed(locator[1])})",
            ], locator.end()
        return [self._citations.link(key, "{author} ({year})")], end

    def _group(self, text: str) -> Parts:
        found = [_ITEM.fullmatch(each.strip()) for each in text.split(";")]
        items = [
            _Item(each["before"], bool(each["minus"]), each["braced"] or each["key"], each["after"])
            for each in found
            if each
        ]
        if len(items) < len(found):
            return []
        if all(self._is_label(item.key) for item in items):
            return _references(items)
        if items[0].before and not any(self._citations.is_meant(item.key) for item in items):
            return []
        parts: Parts = []
        for item in items:
            if self._is_label(item.key):
                link = _reference(item.key, item.is_bare)
            else:
                link = self._citations.link(
                    item.key, "{year}" if item.is_bare else "{author} {year}"
                )
            parts += ["; ", item.before, link, _dashed(item.after)]
        return ["(", *parts[1:], ")"]

    def _is_label(self, key: str) -> bool:
        return bool(kind_of(_uncapitalised(key))) and not self._citations.has(key)

    def _is_in_raw_code(self, before: str) -> bool:
        """Markdown goes on reading between `<code>` and `</code>`, but code must stay as it is."""
        if "\x02" not in before:
            return False
        # Only the inline step's own store says which raw tag a placeholder stands for.
        nodes = self.md.treeprocessors["inline"].stashed_nodes  # type: ignore[attr-defined]
        depth = 0
        for node in map(nodes.get, INLINE_PLACEHOLDER_RE.findall(before)):
            if isinstance(node, str) and (raw := HTML_PLACEHOLDER_RE.fullmatch(node)):
                tag = _RAW_CODE.match(str(self.md.htmlStash.rawHtmlBlocks[int(raw[1])]))
                depth += 0 if not tag else -1 if tag[1] else 1
        return depth > 0


def _references(items: list[_Item]) -> Parts:
    """In `[Fig. @fig-a]` the author's word replaces ours. In `[see @fig-a]` it is only prose."""
    parts: Parts = []
    for item in items:
        word = item.before.strip()
        kind = kind_of(_uncapitalised(item.key)) or ""
        is_named = word[:2].lower() in (kind[:2], word_for(kind)[:2].lower()) or word.istitle()
        is_named &= word.lower() not in ("see", "cf.", "compare")
        if word and not is_named:
            return []
        own = f"{word}\N{NO-BREAK SPACE}" if word else ""
        parts += [", ", own, _reference(item.key, item.is_bare or bool(word)), item.after]
    return parts[1:]


def _dashed(locator: str) -> str:
    """Set a range of pages as TeX would."""
    return re.sub(r"(?<=\w)--(?=\w)", "\N{EN DASH}", locator)


def _reference(key: str, is_bare: bool) -> Element:
    form = Form.NUMBER if is_bare else Form.CAPITAL if key[0].isupper() else Form.WORD
    return _linked(mention(_uncapitalised(key), form))


def _linked(token: str) -> Element:
    element = Element(TAG)
    element.text = AtomicString(token)
    return element


def _uncapitalised(key: str) -> str:
    return key[0].lower() + key[1:]


def _joined(parts: Parts) -> Element:
    if len(parts) == 1 and isinstance(parts[0], Element):
        return parts[0]
    whole = Element("span")
    for part in parts:
        if isinstance(part, Element):
            whole.append(part)
        elif len(whole):
            whole[-1].tail = (whole[-1].tail or "") + part
        else:
            whole.text = (whole.text or "") + part
    return whole


def unlink_nested(root: Element) -> None:
    """Make plain text of the references inside a link or a summary, which are controls already."""
    for control in [*root.iter("a"), *root.iter("summary")]:
        for element in control.iter():
            if element.tag == TAG or (element is not control and "data-work" in element.attrib):
                element.tag, element.attrib = "span", {}
