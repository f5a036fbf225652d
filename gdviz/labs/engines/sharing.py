"""Storing many states' HTML in files that load one at a time, with what states share kept once.

A state is a list of texts and of references to shared texts, each a file's number and a place in
it. gdviz/web/elements/lab-precomputed.js puts it together again.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from gdviz.labs.experiment import Reply

#: Characters in a file, about. One loads within a frame or two, and brings a state's neighbours.
FILE_SIZE = 100_000
#: Anything shorter is repeated, which compresses to less than a reference would.
SHORTEST_SHARED = 400

_ELEMENT = re.compile(r"(?<=>)(?=<)")


def files_of(replies: dict[int, Reply]) -> tuple[list[Any], list[int]]:
    """Return the files, those of states first, and the number of each such file's first state."""
    texts = _texts({number: reply.get("html", "") for number, reply in sorted(replies.items())})
    uses = Counter(text for each in texts.values() for text in set(each))
    wanted = (text for each in texts.values() for text in each)
    shared = [
        text for text in dict.fromkeys(wanted) if uses[text] > 1 and len(text) >= SHORTEST_SHARED
    ]
    pools = list(_in_files(shared))
    places = {text: [file, at] for file, pool in enumerate(pools) for at, text in enumerate(pool)}

    entries = []
    for number, each in texts.items():
        pieces: list[Any] = []
        for is_shared, group in groupby(each, places.__contains__):
            run = list(group)
            pieces += [places[text] for text in run] if is_shared else ["".join(run)]
        entries.append((number, replies[number] | ({"html": pieces} if pieces else {})))
    books = list(_in_files(entries))
    return [*map(dict, books), *pools], [book[0][0] for book in books]


def _texts(pages: dict[int, str]) -> dict[int, list[str]]:
    """Cut each page wherever the set of pages that have its elements changes."""
    owners: dict[str, int] = {}
    for number, html in pages.items():
        for element in set(_ELEMENT.split(html)):
            owners[element] = hash((owners.get(element, 0), number))

    def cut(html: str) -> Iterator[str]:
        text, owner = "", 0
        for element in _ELEMENT.split(html):
            # A short element, such as a closing tag, is everywhere, and is no reason to cut.
            if len(element) > 30 and owners[element] != owner:
                yield text
                text, owner = "", owners[element]
            text += element
        yield text

    return {number: list(filter(None, cut(html))) for number, html in pages.items()}


def _in_files(items: list[Any]) -> Iterator[list[Any]]:
    file, size = [], 0
    for item in items:
        file.append(item)
        size += len(json.dumps(item))
        if size >= FILE_SIZE:
            yield file
            file, size = [], 0
    if file:
        yield file
