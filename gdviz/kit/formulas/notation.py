"""Writing a formula out as it was read: in plain text, TeX or MathML."""

from dataclasses import dataclass

from gdviz.kit.formulas.graph import Graph, Node
from gdviz.kit.formulas.names import GREEK, SUBSCRIPTS, split_name
from gdviz.kit.formulas.operations import CHAIN
from gdviz.kit.text.numbers import BASELINES, DIGITS, SUPERSCRIPTS, number, respell

# A notation has a template for each form, with # for each part. Of the three kinds of product,
# "scaled" is 2x, "beside" is xy and "*" is x·2. A notation with "stacked" fractions and powers
# needs no brackets inside them, and "name sin" is its own way of writing that name.
Notation = dict[str, str]

PLAIN: Notation = {
    "+": "# + #",
    "-": "# − #",
    "negate": "−#",
    "*": "#·#",
    "scaled": "##",
    "beside": "#·#",
    "/": "#/#",
    "^": "#^#",
    "bracket": "(#)",
    "call": "##",
    "pair": "#, #",
    "sqrt": "√(#)",
    "abs": "|#|",
    "number": "#",
    "letter": "#",
    "word": "#",
    "subscript": "#_#",
}
TEX_FUNCTIONS = "sin cos tan sec csc cot sinh cosh tanh coth exp ln log max min"
TEX: Notation = {
    "stacked": "yes",
    "+": "# + #",
    "-": "# - #",
    "negate": "-#",
    "*": "# \\cdot #",
    "scaled": "# #",
    "beside": "# #",
    "/": "\\frac{#}{#}",
    "^": "#^{#}",
    "bracket": "\\left(#\\right)",
    "call": "##",
    "pair": "#, #",
    "sqrt": "\\sqrt{#}",
    "cbrt": "\\sqrt[3]{#}",
    "abs": "\\left|#\\right|",
    "number": "#",
    "letter": "#",
    "word": "\\operatorname{#}",
    "subscript": "#_{#}",
    **{"name " + letter: "\\" + name for name, letter in GREEK.items()},
    **{"name a" + name: "\\arc" + name for name in ["sin", "cos", "tan"]},
    **{"name " + name: "\\" + name for name in TEX_FUNCTIONS.split()},
}
MATHML: Notation = {
    "stacked": "yes",
    "+": "#<mo>+</mo>#",
    "-": "#<mo>−</mo>#",
    "negate": "<mrow><mo>−</mo>#</mrow>",
    "*": "#<mo>·</mo>#",
    "scaled": "#<mo>\u2062</mo>#",
    "beside": "#<mo>·</mo>#",
    "/": "<mfrac><mrow>#</mrow><mrow>#</mrow></mfrac>",
    "^": "<msup><mrow>#</mrow><mrow>#</mrow></msup>",
    # As <mo>, brackets stretch for the mere tail of a y, in some fonts to twice their height.
    "bracket": "<mi>(</mi>#<mi>)</mi>",
    "call": "#<mo>\u2061</mo>#",
    "pair": "#<mo>,</mo>#",
    "sqrt": "<msqrt>#</msqrt>",
    "abs": "<mi>|</mi>#<mi>|</mi>",
    "number": "<mn>#</mn>",
    "letter": "<mi>#</mi>",
    "word": "<mi>#</mi>",
    "subscript": "<msub>#<mi>#</mi></msub>",
}

SUM, FRACTION, PRODUCT, POWER, ATOM = 0, 1, 2, 3, 4


@dataclass
class Written:
    """Part of a formula as text, how tightly it holds together, and what it starts with."""

    text: str
    level: int
    lead: str  # "-" for a sign, "0" for a digit or a fraction, "|" for a bar, or else ""


def write(graph: Graph, root: int, notation: Notation) -> str:
    """Write the expression at `root`, with only the brackets that it needs."""
    parts: dict[int, Written] = {}
    for i in graph.needed([root]):
        node = graph.nodes[i]
        operands = [parts[operand] for operand in node.operands]
        parts[i] = (
            _operation(graph, node, operands, notation) if operands else _leaf(node, notation)
        )
    return parts[root].text


def _fill(template: str, *parts: str) -> str:
    pieces = template.split("#")
    return pieces[0] + "".join([part + piece for part, piece in zip(parts, pieces[1:])])


def write_name(name: str, notation: Notation) -> str:
    """Write a variable's name, with its subscript."""
    stem, subscript = split_name(name)
    text = _fill(
        notation.get("name " + stem, notation["word" if len(stem) > 1 else "letter"]), stem
    )
    if not subscript.strip(DIGITS) and "stacked" not in notation:
        return text + respell(subscript, BASELINES, SUBSCRIPTS)
    return _fill(notation["subscript"], text, subscript.replace("_", ",")) if subscript else text


def _leaf(node: Node, notation: Notation) -> Written:
    if node.symbol:
        return Written(write_name(node.symbol, notation), ATOM, "")
    value = node.value or 0
    parts = number(abs(value), 17).split("×10")
    text, level = _fill(notation["number"], parts[0]), ATOM
    if len(parts) > 1:
        exponent = _fill(notation["number"], respell(parts[1], SUPERSCRIPTS, BASELINES))
        power = _fill(notation["^"], _fill(notation["number"], "10"), exponent)
        text, level = _fill(notation["*"], text, power), FRACTION
    if value < 0:
        return Written(_fill(notation["negate"], text), min(level, PRODUCT), "-")
    return Written(text, level, "0")


def _operation(graph: Graph, node: Node, operands: list[Written], notation: Notation) -> Written:
    name, left, right = node.symbol, operands[0], operands[-1]
    stacked = "stacked" in notation

    def held(part: Written, level: int, signed: bool = True) -> Written:
        if part.level >= level and (signed or part.lead != "-"):
            return part
        return Written(_fill(notation["bracket"], part.text), ATOM, "")

    if name == "negate":
        text = _fill(notation[name], held(left, FRACTION, False).text)
        return Written(text, FRACTION if left.level == FRACTION else PRODUCT, "-")
    if name in ["+", "-"]:
        right = held(right, SUM if name == "+" else FRACTION, False)
        return Written(_fill(notation[name], left.text, right.text), SUM, left.lead)
    if name in ["*", CHAIN]:
        left, right = held(left, PRODUCT), held(right, PRODUCT, False)
        is_number = not graph.nodes[node.operands[0]].symbol
        form = "*" if right.lead else "scaled" if is_number else "beside"
        return Written(_fill(notation[form], left.text, right.text), PRODUCT, left.lead)
    if name == "/" and stacked:
        return Written(_fill(notation[name], left.text, right.text), POWER, "0")
    if name == "/":
        left = held(left, PRODUCT)
        return Written(
            _fill(notation[name], left.text, held(right, POWER).text), FRACTION, left.lead
        )
    if name == "^":
        left = held(left, ATOM)
        if not stacked and not right.text.lstrip("−").lstrip(DIGITS):
            raised = respell(right.text.replace("−", "-"), BASELINES, SUPERSCRIPTS)
            return Written(left.text + raised, POWER, left.lead)
        exponent = right if stacked else held(right, ATOM)
        return Written(_fill(notation[name], left.text, exponent.text), POWER, left.lead)
    if name == "factorial":
        text = held(left, ATOM).text + _fill(notation["number"], "!")
        return Written(text, POWER, left.lead if left.level == ATOM else "")
    if name in notation:
        return Written(_fill(notation[name], left.text), ATOM, "|" if name == "abs" else "")
    inside = _fill(notation["pair"], left.text, right.text) if len(operands) > 1 else left.text
    call = _fill(notation["call"], write_name(name, notation), _fill(notation["bracket"], inside))
    return Written(call, ATOM, "")
