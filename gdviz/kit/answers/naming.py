"""Which part of a key each name in "y = 2, x = 1" means. A name is honoured or refused."""

from gdviz.kit.answers.splitting import at, cut
from gdviz.kit.formulas.names import SUBSCRIPTS, identity
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS, respell

#: The letters whose order goes without saying.
ALPHABETS = ["xyz", "abcd"]


def places_of(typed: list[str], known: list[str]) -> list[int]:
    """Return the place in the key of each part, given its name or "", and the key's own names."""
    names = [respell(name, SUBSCRIPTS + "{}*", DIGITS + "   ").strip() for name in typed]
    given = [name for name in names if name]
    as_typed = list(range(len(names)))
    places = _in_key(given, known) if known else _in_usual_order(given, len(names))
    if len(places) == len(given) and all(places.count(place) == 1 for place in places):
        free = [place for place in as_typed if place not in places]
        return [places.pop(0) if name else free.pop(0) for name in names]
    # In "λ = 1, 3" the name is that of the whole. In "y = 2, 1" it may not be.
    if len(names) > 1 and given == names[:1] and given[0][-1] not in "yz":
        return as_typed
    if known:
        raise ValueError(say("Use the names {names}, or none.", names=", ".join(known)))
    raise ValueError(say("Leave out the names, and give the values in the order asked for."))


def is_implicit(text: str, variables: list[str]) -> bool:
    """Say whether `text` is like "y − 3 = 2(x − 1)", whose right side is not the formula for y."""
    if not variables or "y" in variables or "=" not in text:
        return False
    left = text.split("=")[0].strip()
    is_arithmetic = not left.strip(DIGITS + " .+-−*·/^²()y" + "".join(variables))
    return is_arithmetic and "y" in left and (_is_altered(left) or len(cut(left, at("+-−/"))) > 1)


def _is_altered(name: str) -> bool:
    """Say whether `name` is like σ², −b or 1/λ, which do not stand for their letter as w₁ does."""
    return name[0] in DIGITS + "-−" or any(sign in name for sign in ["²", "^2", "√", "sqrt"])


def _in_key(names: list[str], known: list[str]) -> list[int]:
    """Find w and b as they are, or in "w₁" and "next b", or in "dL/dw" and "dL/db"."""
    places = []
    for name, core in zip(names, _cores(names)):
        words = "".join([sign if sign.isalpha() else " " for sign in list(name)]).split()
        whole = name.replace(" ", "")
        for spellings in [
            [whole, whole.replace("_", "")],
            [] if _is_altered(name) else words,
            [core],
        ]:
            found = _among(spellings, known)
            if len(found) == 1:
                places.append(found[0])
                break
    return places


def _among(spellings: list[str], known: list[str]) -> list[int]:
    """Return the places of the known names that are spelt here. Case counts if it can."""
    keys = [identity(spelling) for spelling in spellings]
    small = [identity(spelling.lower()) for spelling in spellings]
    exact = [place for place, name in enumerate(known) if identity(name) in keys]
    return exact or [place for place, name in enumerate(known) if identity(name.lower()) in small]


def _in_usual_order(names: list[str], count: int) -> list[int]:
    """Order names that differ only in a number, as λ1 and λ2 do, or as df/dx and df/dy do."""
    if len(names) < count:
        return []
    cores = [core.lower() for core in _cores(names)]
    if not "".join(cores):  # The same name throughout says nothing of order.
        return list(range(count))
    lettered = any(all(core in list(letters) for core in cores) for letters in ALPHABETS)
    if not lettered and "".join(cores).strip(DIGITS):
        return []
    padded = [" " * (20 - len(core)) + core for core in cores]
    return [sorted(padded).index(core) for core in padded]


def _cores(names: list[str]) -> list[str]:
    """Return what is left of each name without the beginning and the end that all share."""
    cores = [name.replace(" ", "").replace("_", "") for name in names]
    while cores and all(core and core[0] == cores[0][0] for core in cores):
        cores = [core[1:] for core in cores]
    while cores and all(core and core[-1] == cores[0][-1] for core in cores):
        cores = [core[:-1] for core in cores]
    return cores
