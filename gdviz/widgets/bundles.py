"""What IPython makes of an object, a form for each media type, as the HTML of the richest."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape, markdown
from gdviz.widgets.dollars import split_maths
from gdviz.widgets.page import current_page

IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
#: In JupyterLab's order of preference.
RICH = ("text/html", "text/markdown", "text/latex", *IMAGES, "application/json")

_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


@dataclass(frozen=True)
class Bundle:
    data: Mapping[str, Any]
    metadata: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_rich(self) -> bool:
        """Whether it has any form that a page can show, besides plain text."""
        return any(kind in self.data for kind in RICH)

    def _repr_html_(self) -> str:
        kind = next((kind for kind in RICH if kind in self.data), "text/plain")
        form = self.data.get(kind, "")
        if kind in IMAGES:
            return self._image(kind)
        match kind:
            case "text/html":
                return str(form)
            case "text/markdown":
                return _prose(form)
            case "text/latex":
                tex = form.strip().strip("$")
                lines = "\n".join(line for line in tex.split("\n") if line.strip())
                return _prose(form) if "$" in tex or _is_words(form) else markdown(f"$${lines}\n$$")
            case "application/json":
                return plain_text(json.dumps(form, indent=2, ensure_ascii=False))
        return plain_text(without_addresses(form))

    def _image(self, kind: str) -> str:
        data, about = self.data[kind], self.metadata.get(kind) or self.metadata
        if kind == "image/svg+xml" or isinstance(data, bytes):
            if isinstance(data, str) and "xmlns=" not in data:  # a file must have it
                data = data.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
            data = b64encode(data.encode() if isinstance(data, str) else data).decode()
        size = "".join(
            f' {key}="{escape(str(about[key]))}"' for key in ("width", "height") if key in about
        )
        alt = escape(str(about.get("alt") or say("Figure")))
        # It was drawn for a white page.
        source = f"data:{kind};base64,{''.join(data.split())}"
        return f'<img src="{source}" alt="{alt}"{size} style="background:#fff">'


def plain_text(text: str, kind: str = "gd-text") -> str:
    """Return text as a terminal would leave it, with what it overwrites gone, and no colours."""
    lines = [_overwritten(line) for line in _ESCAPE_CODE.sub("", text).rstrip("\n").split("\n")]
    shown = escape("\n".join(lines))
    return f'<pre class="{kind}" tabindex="0">\n{shown}</pre>' if shown.strip() else ""


def without_addresses(text: str) -> str:
    """Return a `repr` without what would change on every build."""
    return re.sub(r" at 0x[0-9a-fA-F]+(?=>)", "", text)


def _overwritten(line: str) -> str:
    shown = ""
    for stroke in line.split("\r"):
        shown = stroke + shown[len(stroke) :]
    return shown


def _is_words(latex: str) -> bool:
    """LaTeX with no dollars may be prose, an environment, or a formula that lacks them."""
    return not latex.strip().startswith("$") and bool(re.match(r"\s*(?:\w\w+\W* |\\[(\[])", latex))


def _prose(text: str) -> str:
    """A lab's later states never pass through the site's Markdown, so they bring it as HTML."""
    if not current_page().scope:
        return markdown(text)
    from markdown_it import MarkdownIt

    formulas: list[str] = []

    def held(html: str) -> str:
        formulas.append(html)
        return f"\ue000{len(formulas) - 1}\ue001"

    display = r"(?s)\$\$(.+?)\$\$|(\\begin\{([a-z]+\*?)\}.+?\\end\{\3\})(?!\s*\$)"
    text = re.sub(display, lambda tex: held(markdown(f"$${tex[1] or tex[2]}$$")), text)
    parts = split_maths(text)
    parts[1::2] = [held(markdown(rf"\({tex}\)", inline=True)) for tex in parts[1::2]]
    html: str = MarkdownIt().enable(["table", "strikethrough"]).render("".join(parts))
    return re.sub(r"\ue000(\d+)\ue001", lambda mark: formulas[int(mark[1])], html)
