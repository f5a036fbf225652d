"""The unit after a number: "9.8 m/s²", "9.8 m s^-2" and "9.8 metres per second squared" are one.

Nothing is converted, and case counts, since mW is not MW.
"""

from gdviz.kit.answers.keys import Key
from gdviz.kit.answers.numerals import with_percent_signs
from gdviz.kit.formulas.names import function_names
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import BASELINES, DIGITS, SUPERSCRIPTS, respell

SYMBOLS = "%°€£¥$"
NAMES = {
    "metre": "m", "meter": "m", "second": "s", "sec": "s", "minute": "min", "hour": "h", "hr": "h",
    "gram": "g", "litre": "L", "liter": "L", "l": "L", "newton": "N", "joule": "J", "watt": "W",
    "pascal": "Pa", "volt": "V", "amp": "A", "ampere": "A", "ohm": "Ω", "kelvin": "K",
    "hertz": "Hz", "radian": "rad", "degree": "°", "deg": "°", "celsius": "C",
    "coulomb": "C", "farad": "F", "fahrenheit": "F", "tesla": "T", "year": "yr", "foot": "ft",
    "feet": "ft", "dollar": "$", "euro": "€", "byte": "B", "hrs": "h", "mole": "mol",
}  # fmt: skip
PREFIXES = {
    "kilo": "k",
    "centi": "c",
    "milli": "m",
    "micro": "μ",
    "nano": "n",
    "mega": "M",
    "giga": "G",
}
#: The micro sign, the ohm sign, and what keyboards offer for a degree.
LOOKALIKES, MEANINGS = "\u00b5\u2126º˚−–·⋅×*.{}", "μΩ°°--     ()"
SEPARATORS = ",;=<>≤≥&"

#: Each word as it was written, with its power, and −1 if it follows a slash or else 1.
Powers = list[tuple[str, int, int]]


def without_unit(typed: str, key: Key) -> tuple[str, str]:
    """Blank the unit after each value. Return what is left, and any unit that is not the key's."""
    unit, variables = key["unit"], key["right"][0].get("variables", [])
    if unit in SYMBOLS[2:]:  # Money comes first.
        typed = typed.replace(unit, " ")
    text, other = "", ""
    for piece in _pieces(typed.rstrip(" .")):
        is_name = typed[len(text) + len(piece) :].startswith("=")
        start, end, is_own = (0, 0, True) if is_name else _unit_in(piece, unit, variables)
        other = other or ("" if is_own else piece[start:end].strip())
        text += piece[:start] + " " * (end - start) + piece[end:]
    return text, other


def _pieces(text: str) -> list[str]:
    """Cut round each separator, and round the words that part values. Nothing is dropped."""
    for word in [say("and"), say("or"), say("to")]:
        text = text.replace(f" {word} ", f"\n {word} \n")
    for sign in list(SEPARATORS):
        text = text.replace(sign, f"\n{sign}\n")
    return text.split("\n")


def _unit_in(piece: str, unit: str, variables: list[str]) -> tuple[int, int, bool]:
    """Return where the unit of one value starts and ends, and whether it is the one asked for."""
    piece = piece.rstrip()
    for start in range(1, len(piece)):
        before, sign = piece[start - 1], piece[start]
        is_word = (sign.isalpha() or sign in SYMBOLS + "º˚℃") and not (
            before.isalpha() and before != "π"
        )
        could_start = is_word or sign == "/" or (sign == "1" and before == " ")
        # A unit is short, and has a value before it.
        if could_start and len(piece) - start < 60 and _ends_a_value(piece[:start], variables):
            rest = piece[start:]
            while (
                rest and rest[-1] in ")]}⟩ " and rest.count("(") + rest.count("{") < _closers(rest)
            ):
                rest = rest[:-1].rstrip()
            powers = powers_in(rest)
            if powers and are_alike(powers, powers_in(unit)):
                return start, start + len(rest), True
            if powers and is_word and not variables and not _is_arithmetic(rest):
                return start, start + len(rest), False
    return 0, 0, True


def _closers(text: str) -> int:
    return len([sign for sign in list(text) if sign in ")]}⟩"])


def _ends_a_value(text: str, variables: list[str]) -> bool:
    last = text.rstrip()[-1:]
    has_value = any(sign in DIGITS + "π½⅓⅔¼¾" for sign in list(text)) or "pi" in text
    return bool(last) and last not in "+-−*×·/^([{√" and (has_value or bool(variables))


def _is_arithmetic(text: str) -> bool:
    """Say whether `text` goes on with the number, as after the 2 of 2e3, 2 pi or 2 sin(1)."""
    word = _run(text, 0, True)
    rest = text[len(word) :].lstrip()
    if word.lower() in function_names() or word in ["x", "X"]:
        return bool(rest) and rest[0] in DIGITS + "(π"
    return word in ["e", "E", "pi", "π", "i", "j"]


def _run(text: str, start: int, of_letters: bool) -> str:
    end = start
    while end < len(text) and (text[end].isalpha() if of_letters else text[end] in DIGITS):
        end += 1
    return text[start:end]


def powers_in(unit: str) -> Powers:
    """Read a unit, or return nothing if it is none. All after a slash divides, as in J/kg K."""
    text = respell(unit.replace("**", "^"), LOOKALIKES, MEANINGS)
    text = " " + with_percent_signs(respell(text, SUPERSCRIPTS, BASELINES)).strip() + " "
    for old, new in [
        (" " + say("per") + " ", "/"),
        ("℃", "°C"),
        ("degC", "°C"),
        ("degF", "°F"),
        (" squared", "2"),
        (" cubed", "3"),
        (" 1/", "/"),
    ]:
        text = text.replace(old, new)
    powers: Powers = []
    place, sign = 0, 1
    while place < len(text):
        word = text[place] if text[place] in SYMBOLS else _run(text, place, True)
        if word:
            place += len(word)
            raised = text[place:].lstrip("^").lstrip("(") if text[place] == "^" else text[place:]
            digits = _run(raised, 1 if raised[0] == "-" else 0, False)
            power = int(digits or "1") * (-1 if digits and raised[0] == "-" else 1)
            if digits:
                place += text[place:].find(digits) + len(digits)
            powers.append((word, power, sign))
        elif text[place] in " ()/-":
            sign = -1 if text[place] == "/" else sign
            place += 1
        else:
            return []
    return powers


def symbol_of(word: str) -> str:
    """Return the symbol of a unit that is spelt out. Other words lose their plural and capitals."""
    name = word.lower()
    name = name[:-1] if name.endswith("s") and name not in NAMES and len(name) > 3 else name
    for prefix, letter in [("", ""), *PREFIXES.items(), ("k", "k"), ("m", "m")]:
        stem = name[len(prefix) :]
        if name.startswith(prefix) and stem in NAMES:
            return (word[0] if len(prefix) == 1 else letter) + NAMES[stem]
    if word[0] == "u" and len(word) == 2:
        return "μ" + symbol_of(word[1])
    return name if len(word) > 3 and word[1:] == word[1:].lower() and word[0] not in "mM" else word


def are_alike(one: Powers, other: Powers) -> bool:
    """Say whether two units are the same, though one may run its symbols together, as Nm does."""
    return _totals(one, other) == _totals(other, one)


def _totals(powers: Powers, model: Powers) -> dict[str, int]:
    """Return each symbol's power, once those that run neighbours of `model` together are parted."""
    totals: dict[str, int] = {}
    for word, power, sign in powers:
        run = _parted(word, [symbol_of(each[0]) for each in model])
        if run[0] == "m" and power * sign > 0:  # ms is a millisecond, though ms⁻¹ is a speed.
            run = [symbol_of(word)]
        # In ms⁻¹ the power is the last symbol's alone, but in J/kgK the slash is over both.
        for place, each in enumerate(run):
            totals[each] = totals.get(each, 0) + sign * (power if place == len(run) - 1 else 1)
    return totals


def _parted(word: str, names: list[str]) -> list[str]:
    """Return the neighbours among `names` that spell `word`, in their order, or else its symbol."""
    runs = [names[i:j] for j in range(len(names) + 1) for i in range(j - 1)]
    spelling = [run for run in runs if "".join(run) == word and word not in names]
    return spelling[0] if spelling else [symbol_of(word)]
