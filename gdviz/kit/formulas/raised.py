"""The raised decimal point. It has a module of its own so that a lab's page can leave it out."""

from gdviz.kit.text.numbers import DIGITS

SIGNS = " +-−–"


def with_points(text: str) -> str:
    """Lower the raised dot of 0·05, and of 2·5 alone. In 2·10³ or 1/2·3 it multiplies."""
    mantissa = text.split("×")[0].split("e")[0].strip(SIGNS + "%")
    if mantissa.strip(DIGITS) == "·":
        return text.replace("·", ".", 1)
    pieces = text.split("·")
    done = pieces[0]
    for piece in pieces[1:]:
        after_zero = done[len(done.rstrip(DIGITS + ".,_")) :] == "0"
        done += ("." if after_zero and piece != piece.lstrip(DIGITS) else "·") + piece
    return done
