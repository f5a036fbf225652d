"""Compressing the parts of a page that only its scripts use, as a web server would have.

What a reader sees stays as it is, so the page still reads and prints without scripts.
"""

import gzip
import json
import re
from base64 import b64encode
from html import unescape
from importlib.resources import files

_PIECE = re.compile(
    r"""<script(?P<widget>\ defer>|>(?=window\.gdProgram=))(?P<source>.*?)</script>
      | <script.*?</script> | <!--.*?-->
      | <gd-player\ [^<>']*data-frames='(?P<frames>[^']*)'
      | (?P<opening><template\b[^>]*>) | (?P<closing></template>)""",
    re.VERBOSE | re.DOTALL,
)


def packed(html: str) -> str:
    """Return the page with its widgets' scripts, frames and templates in one compressed script."""
    parts: dict[str, list[str]] = {"scripts": [], "frames": [], "templates": []}
    kept, copied = [], 0

    def take(kind: str, start: int, end: int) -> None:
        nonlocal copied
        parts[kind].append(html[start:end])
        kept.append(html[copied:start])
        copied = end

    open_templates = []
    for piece in _PIECE.finditer(html):
        if piece["opening"]:
            open_templates.append(piece.end())
        elif piece["closing"] and open_templates:
            start = open_templates.pop()
            if not open_templates:
                take("templates", start, piece.start())
        elif piece["widget"] and not open_templates:
            take("scripts", *piece.span("source"))
        elif piece["frames"] and not open_templates:
            take("frames", *piece.span("frames"))
    if not parts["scripts"]:
        return html
    parts["frames"] = [unescape(frames) for frames in parts["frames"]]
    data = b64encode(gzip.compress(json.dumps(parts, ensure_ascii=False).encode(), mtime=0))
    unpack = files("gdviz").joinpath("web/dist/unpack.js").read_text(encoding="utf-8")
    body, end, rest = "".join([*kept, html[copied:]]).rpartition("</body>")
    return f'{body}<script data-packed="{data.decode()}">{unpack}</script>{end}{rest}'
