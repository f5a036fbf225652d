"""What goes to the browser's Python with an author's function: its files, and Python's ways."""

import pickle
from base64 import b64decode, b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gdviz.labs.versions import follow, own_ways


def wrap(thing: object, files: Iterable[str]) -> str:
    """Return `thing` and the files that it reads, as text that a part can hold."""
    contents = {name: Path(name).read_bytes() for name in sorted(files)}
    return b64encode(pickle.dumps((thing, contents, own_ways()), protocol=5)).decode()


def unwrap(parcel: str) -> Any:
    """Write the files, make this Python answer as the author's does, and return the thing."""
    thing, contents, ways = pickle.loads(b64decode(parcel))
    follow(ways)
    for name, content in contents.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    return thing
