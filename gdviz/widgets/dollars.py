"""Which dollar signs make inline maths, in a lesson's prose and in a lab's labels alike."""

import re

#: Pandoc's rule: no space just inside the dollars and no digit just after, so prices stay prose. No
#: formula holds a code span, or Markdown's placeholder for one, which starts with \x02.
INLINE_MATHS = r"(?<![\\$])\$(?![\s)])(?P<inline>(?:\\.|[^\\$`\x02])++)(?<!\s)\$(?!\d)"


def without_tex(words: str) -> str:
    """Return words to be read aloud: without the dollars and punctuation of the maths in them."""
    return re.sub(
        INLINE_MATHS, lambda tex: " ".join(re.sub(r"[$\\{}_]", " ", tex[0]).split()), words
    )
