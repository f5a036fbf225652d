"""Reading a formula as it is written on paper, and refusing what could be read in two ways.

Operators wait on a stack until one that binds less tightly arrives, so nothing recurses.
"""

from dataclasses import dataclass

from gdviz.kit.formulas.graph import Graph
from gdviz.kit.formulas.names import CONSTANTS
from gdviz.kit.formulas.operations import FUNCTIONS, operation
from gdviz.kit.formulas.scanner import CLOSERS, OPENERS, Scanner, Token
from gdviz.kit.formulas.source import Source
from gdviz.kit.text.labels import say
from gdviz.kit.text.numbers import DIGITS

MAX_DEPTH = 100

# How tightly each thing binds. A function without brackets takes the whole of 2x in sin 2x.
BRACKET, SUM, PRODUCT, FUNCTION, ARGUMENT, SIGN, POWER = 0, 1, 2, 3, 4, 5, 6
BINDINGS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "^": POWER}


@dataclass
class Pending:
    """An operation, or an open bracket, that waits for its last operand."""

    symbol: str  # for a bracket, the function that it belongs to, if any
    binding: int
    token: Token
    start: int  # where the text of the whole operation begins
    operands: list[int]
    exponent: int | None = None  # the 2 of sin² x


def parse(
    text: str, graph: Graph, variables: list[str] | None, longer: list[str]
) -> tuple[int, list[str]]:
    """Add a formula to `graph`, and return its node and its variables."""
    scanner = Scanner(Source(text), variables, longer)
    return Parser(scanner, graph).read(), scanner.variables


class Parser:
    """Turns a scanner's tokens into nodes."""

    def __init__(self, scanner: Scanner, graph: Graph) -> None:
        self.source = scanner.source
        self.variables = scanner.variables
        self.tokens = scanner.tokens
        self.graph = graph
        self.place = 0
        self.stack: list[Pending] = []
        self.depth = 0
        # The operand just read, and where its text begins.
        self.node = 0
        self.start = 0

    def read(self) -> int:
        """Read every token, and return the node of the whole."""
        self._operand()
        while True:
            token = self.tokens[self.place]
            if token.kind in BINDINGS:
                self.place += 1
                # Nothing is finished by ^, which groups from the right.
                self._finish(BINDINGS[token.kind] + (1 if token.kind == "^" else 0))
                self._wait(token.kind, BINDINGS[token.kind], token)
            elif token.kind in ",)]}" or (token.kind == "|" and self._closes_bars()):
                self._close(token)
            elif token.kind == "!" and self.tokens[self.place - 1].kind != "!":  # n!! is not (n!)!
                self.place += 1
                self.node = self.graph.apply("factorial", [self.node])
            elif token.kind == "end":
                self._finish(SUM)
                if self.stack:
                    raise ValueError(self._at(self.stack[-1].token, say("A bracket is not closed")))
                return self.node
            else:
                self._juxtapose(token)

    def _at(self, token: Token, cause: str) -> str:
        return self.source.point(cause, token.start)

    def _take(self) -> Token:
        self.place += 1
        return self.tokens[self.place - 1]

    def _closes_bars(self) -> bool:
        """Say whether this bar ends an absolute value. The second one of |1 − 2|x|| does not."""
        around = [token.kind for token in self.tokens[self.place - 1 : self.place + 3]]
        if around == ["number", "|", "name", "|"]:
            return False
        for pending in reversed(self.stack):
            if pending.binding == BRACKET:
                return pending.token.kind == "|"
        return False

    def _wait(self, name: str, binding: int, token: Token) -> None:
        self.stack.append(Pending(name, binding, token, self.start, [self.node]))
        self._operand()

    def _operand(self) -> None:
        """Read signs, functions and opening brackets, up to a number or a name."""
        while True:
            token = self._take()
            self.start = token.start
            if token.kind == "number":
                parts = [self.graph.leaf("", float(part)) for part in token.text.split("/")]
                self.node = parts[0] if len(parts) == 1 else self.graph.apply("/", parts)
                return
            if token.kind == "name":
                value = None if token.text in self.variables else CONSTANTS[token.text]
                self.node = self.graph.leaf(token.text, value)
                return
            if token.kind == "-":
                self.stack.append(Pending("negate", SIGN, token, token.start, []))
            elif token.kind in OPENERS:
                self._open(
                    Pending("abs" if token.kind == "|" else "", BRACKET, token, token.start, [])
                )
            elif token.kind == "function":
                self._function(token)
            elif token.kind != "+":
                raise ValueError(self._at(token, self._missing(token)))

    def _missing(self, token: Token) -> str:
        if self.place > 1:
            before = self.tokens[self.place - 2]
            typed = "".join(self.source.typed[before.start : before.end])
            sign = typed if before.kind == "function" else before.text
            return say("Something is missing after {sign}", sign=sign)
        if token.kind == "end":
            return say("The formula is empty")
        return say("Something is missing before {sign}", sign=token.text)

    def _open(self, bracket: Pending) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            cause = say("Brackets are nested too deeply: the limit is 100 levels")
            raise ValueError(self._at(bracket.token, cause))
        self.stack.append(bracket)

    def _function(self, token: Token) -> None:
        exponent = self._function_exponent(token) if self.tokens[self.place].kind == "^" else None
        if self.tokens[self.place].kind in "([{":
            self._open(Pending(token.text, BRACKET, self._take(), token.start, [], exponent))
        else:
            self.stack.append(Pending(token.text, FUNCTION, token, token.start, [], exponent))

    def _function_exponent(self, function: Token) -> int:
        """Read the 2 of sin^2 x, sin^{2} x or sin² x."""
        caret = self._take()
        bracketed = self.tokens[self.place].kind in "({"
        self.place += 1 if bracketed else 0
        token = self._take()
        name = function.text
        if token.kind == "-" and "a" + name in FUNCTIONS:
            raise ValueError(self._ambiguous(caret, f"a{name}(x)", f"1/{name}(x)"))
        if (
            token.kind != "number"
            or "/" in token.text
            or (bracketed and self._take().kind not in ")}")
        ):
            cause = say("Put the power after the bracket, as in {name}(x)^2", name=name)
            raise ValueError(self._at(caret, cause))
        return self.graph.leaf("", float(token.text))

    def _finish(self, binding: int) -> None:
        """Carry out the waiting operations that bind at least as tightly as `binding`."""
        while self.stack and self.stack[-1].binding >= binding:
            self._apply(self.stack.pop())

    def _apply(self, pending: Pending) -> None:
        name, operands = pending.symbol, [*pending.operands, self.node]
        while name in ["max", "min"] and len(operands) > 2:
            operands = [self.graph.apply(name, operands[:2]), *operands[2:]]
        if name:
            if len(operands) < len(operation(name)[1]):
                cause = say("This function needs two values, as in max(x, 0)")
                raise ValueError(self.source.point(cause, pending.start))
            self.node = self.graph.apply(name, operands)
        if pending.exponent is not None:
            self.node = self.graph.apply("^", [self.node, pending.exponent])
        self.start = pending.start

    def _close(self, token: Token) -> None:
        """End a bracket, or at a comma one of its values."""
        self._finish(SUM)
        self.place += 1
        bracket = self.stack[-1] if self.stack else None
        between = token.kind + self.tokens[self.place].kind
        has_room = bracket is not None and (
            bracket.symbol in ["max", "min"]
            or (bracket.symbol in ["/", "^"] and not bracket.operands)
        )
        if bracket is not None and has_room and (token.kind == "," or between == "}{"):
            self.place += 0 if token.kind == "," else 1  # \frac{a}{b}
            bracket.operands.append(self.node)
            self._operand()
        elif token.kind == ",":
            raise ValueError(self._at(token, self._stray_comma(token)))
        elif bracket is None or OPENERS.find(bracket.token.kind) != CLOSERS.find(token.kind):
            raise ValueError(self._at(token, say("This bracket has no opening one to match")))
        elif bracket.symbol == "sqrt" and between == "]{":
            raise ValueError(self._at(token, say("Write this root as a power, such as x^(1/4)")))
        else:
            self.depth -= 1
            self._apply(self.stack.pop())

    def _stray_comma(self, comma: Token) -> str:
        before, after = self.tokens[self.place - 2], self.tokens[self.place]
        fixed = before.text + "." + after.text
        is_numeral = before.kind == "number" and self.source.has(comma.end, DIGITS)
        if (
            is_numeral
            and self.source.has(after.end, ",")
            and self.source.has(after.end + 1, DIGITS)
        ):
            return say("Write one number, with no commas between its digits")
        if is_numeral and fixed.count(".") == 1:
            return say("If this is a decimal comma, write {number}", number=fixed)
        return say("Only one value can go here, so no comma")

    def _juxtapose(self, token: Token) -> None:
        """Multiply by what follows with no sign, as in 2x, unless it could be read otherwise."""
        if token.kind == "number":
            raise ValueError(self._at(token, say("An operator is missing, such as * or ^")))
        before = self.tokens[self.place - 1]
        if before.text == "σ" and token.kind == "(":
            raise ValueError(self._ambiguous(before, "sigmoid(…)", "σ·(…)"))
        touches = before.end == token.start
        named = token.kind == "name"
        while self.stack and self.stack[-1].binding > FUNCTION:
            top = self.stack[-1]
            # x^2y and e^x(x + 1) are plain enough, but e^xy, 2^3x and even e^-2 x are not.
            if top.symbol == "^" and before.kind not in CLOSERS and token.kind != "function":
                base = self.graph.nodes[top.operands[0]]
                if self._varies(self.node):
                    unclear = touches and named
                else:
                    unclear = base.value is not None and (touches or base.symbol == "e")
                if unclear:
                    raise ValueError(self._two_readings(top, token))
            self._apply(self.stack.pop())
        if self.stack and self.stack[-1].binding == FUNCTION and token.kind != "function":
            # So are sin 2x and sin xy, but not √2x, sin x y or sin x(x + 1).
            top = self.stack[-1]
            if top.symbol in ["sqrt", "cbrt"] or (
                self._varies(self.node) and not (touches and named)
            ):
                raise ValueError(self._two_readings(top, token))
            self._wait("*", ARGUMENT, token)
            return
        self._finish(FUNCTION)
        if self.stack and self.stack[-1].binding == PRODUCT and self.stack[-1].symbol == "/":
            raise ValueError(self._two_readings(self.stack[-1], token))
        self._finish(PRODUCT)
        self._wait("*", PRODUCT, token)

    def _varies(self, node: int) -> bool:
        return self.graph.nodes[node].value is None

    def _two_readings(self, pending: Pending, token: Token) -> str:
        """Spell out both meanings of an operand that `token` may or may not belong to."""
        head = self.source.plain[pending.start : pending.token.end].strip()
        spaced = self.source.plain[pending.token.end : token.start].lstrip()
        operand = spaced.strip()
        rest = token.text if token.kind == "name" else "(…)"
        if token.kind == "function":
            rest = token.text + rest
        together = f"{head}({spaced}{rest})"
        if pending.symbol == "/":
            return self._ambiguous(token, f"({head}{operand}){rest}", together)
        return self._ambiguous(token, together, f"{head}({operand})·{rest}")

    def _ambiguous(self, token: Token, one: str, other: str) -> str:
        return self._at(
            token, say("This is ambiguous: write {one} or {other}", one=one, other=other)
        )
