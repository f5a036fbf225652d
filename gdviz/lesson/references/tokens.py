"""What stands in a page for the things that are known only later.

Unicode reserves these characters for a program's internal use.
"""

import re
from enum import StrEnum


class Form(StrEnum):
    """How a reference reads. Its value opens the reference's token."""

    WORD = "\ufde0"  # Equation 1
    CAPITAL = "\ufde1"  # the same, whatever case the course gave the word
    NUMBER = "\ufde2"  # 1
    BRACKETS = "\ufde3"  # (1)


#: Round a token that may become a link.
TAG = "gd-mention"
_MENTION_END = "\ufde4"
MENTIONS = re.compile(f"([{''.join(Form)}])([^{_MENTION_END}]*){_MENTION_END}")

#: On each side of a target's index, at each end of the target's HTML.
EDGE = "\ufde5"
#: Starts the paragraph that is a block's caption, so that no caption reads as a list or a heading.
CAPTION = "\ufde7"
#: The way up to the top of the site, from whichever page shows a preview.
ROOT = "\ufde8"

#: Of a label or a key: Latin, Greek or Cyrillic. Chinese and Japanese put no space round one.
LETTER = "[a-zA-Z0-9\u00c0-\u052f\u1e00-\u1eff]"
#: A reference as LaTeX writes it.
COMMAND = r"\\(?P<command>(?:eq|auto|c|C)?ref)\{(?P<label>[^{}\n]+)\}"
_COMMANDS = {"ref": Form.NUMBER, "eqref": Form.BRACKETS, "Cref": Form.CAPITAL}


def mention(label: str, form: Form) -> str:
    """Return a reference's token. A heading's id is made from it, and so outlives any number."""
    return f"{form}{label}{_MENTION_END}"


def commanded(command: re.Match[str]) -> list[str]:
    """Return the tokens for a match of `COMMAND`. Only cleveref's take a list."""
    name, given = command["command"], command["label"]
    labels = given.split(",") if name.lower() == "cref" else [given]
    return [mention(label.strip(), _COMMANDS.get(name, Form.WORD)) for label in labels]
