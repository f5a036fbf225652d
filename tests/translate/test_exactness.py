"""Where one type of number or a copy would do for most programs, it will not do for these."""

import ast
from itertools import product

from gdviz.translate.compiler import subset
from tests.translate.sides import alike, compare, load, outcomes

VALUES = """0 3 -7 True 0.0 -0.0 2.0 -2.5 math.inf math.nan np.float64(0) np.int64(-3) np.True_
    np.array([1,-2,0]) np.array([1.5,-2,0]) np.array([True,False,True]) [1,2,3] (1,2,3) None"""
LARGE = "7 -3 2.0 True 2**53-1 2**53 -(3**50) 10**400 np.float64(2)"
UNANSWERED = "returned", "stopped"
A, B = ast.Name("a"), ast.Name("b")
ARITHMETIC = [ast.unparse(ast.BinOp(A, operator(), B)) for operator in subset.OPERATORS]
COMPARISONS = [ast.unparse(ast.Compare(A, [operator()], [B])) for operator in subset.COMPARISONS]


def unanswered(statements, values):
    """Run each statement on every pair of values, and return where only Python has an answer."""
    values = values.split()
    source = f"def pick(i): return [{', '.join(values)}][i]\n" + "".join(
        f"def case{n}(i, j):\n a = c = pick(i); b = pick(j); {statement}; return a, c\n"
        for n, statement in enumerate(statements)
    )
    namespace, calls = load(source), list(map(list, product(range(len(values)), repeat=2)))
    found = outcomes([namespace[f"case{n}"] for n in range(len(statements))], calls=calls)
    cases = list(zip(product(statements, values, values), found))
    assert [
        (case, python, script)
        for case, (python, script) in cases
        if script[0] != "stopped" and not alike(python, script, 1e-15)
    ] == []
    return [case for case, (python, script) in cases if (python[0], script[0]) == UNANSWERED]


def test_every_operator_keeps_the_rules_of_every_pair_of_types():
    statements = [f"a = {each}" for each in [*ARITHMETIC, *COMPARISONS, "a in b"]]
    for statement, a, b in unanswered([*statements, "a += b", "a *= b", "a /= b"], VALUES):
        is_complex = "**" in statement and a.startswith("-") and b == "-2.5"
        is_odd_shift = "<<" in statement or ">>" in statement
        # NumPy turns truth values into 8-bit ints, and None into an array of objects.
        assert is_complex or is_odd_shift or "True" in a + b or "None" in a + b, (statement, a, b)


def test_ints_have_no_limit():
    usual = [each for each in ARITHMETIC if each not in ("a ** b", "a << b", "a >> b", "a @ b")]
    others = ["a ** 3", "a << 70", "a >> 9", "-a", "abs(a)", "float(a)", "f'{a} {[b]}'"]
    assert unanswered([f"a = {each}" for each in [*usual, "a == b", "a < b", *others]], LARGE) == []


SETTING = """
    START, TABLE = np.array([3, 4]), np.arange(6.0).reshape(2, 3)
    ROW, BY_NUMBER = TABLE[0], {1.0: "a", 2: "b", (3, "c"): "d"}
    EACH = 2, 2.0, True, START[0], START.mean(), START
    def fact(n):
        return n * fact(n - 1) if n else 1
    def ratio(a, b):
        try:
            return a / b
        except ZeroDivisionError:
            return "undefined"
    class Box:
        def one(self, a):
            return 1
    class Bag:
        def one(self):
            self.weight = 1
"""
EXACT = """
    return 65**17 % 3233, fact(171) // (fact(85) * fact(86)) * 0.5**171, fact(200) / fact(198)
    s = 1¶for _ in range(1000): s = (1103515245 * s + 12345) % 2**31¶return s
    a, b = 0, 1¶for _ in range(79): a, b = b, a + b¶return f"F = {a}", len(str(b**9)), a & b
    x = 1.5¶for _ in range(2000): x = x * 3 - 1 // x¶return x
    x = 3.0¶for _ in range(50): x *= 3¶return x, x + 1 == x, int(x), x % 7, f"{x}"
    k = len([])¶return math.atan2(-k, -1), f"{-3 * k:.1f}", -k * 1.0, 0 // -5, -0.0 * k, k / -1
    return str(4 / 2), f"{4 // 2} {4.0 // 2} {2**-1} {round(2.5)} {round(2.0, 1)} {max(1, 1.0)}"
    return np.array([0.5]) * 3**50, np.array([3**50], dtype=float), START < 2**40
    try: int("1.5")¶except ValueError as error: return str(error)
    try: float("it's")¶except ValueError as error: return str(error)
    return sum([]), sum([0.5, 0.5]), abs(-2.0), math.floor(2.0), np.floor(2.5), True + True
    return ratio(1, 0), ratio(1.0, -0.0), ratio(np.float64(1), 0), ratio(1, START[0] - 3)
    return ratio(float(START[0]), 0), ratio(math.sqrt(START[0]), 0), ratio(START.tolist()[0], 0)
    xs = [1.0, 2.0, 4.0]¶return xs - np.mean(xs), (xs[0] > 0) + (xs[1] > 0), ~(START[0] > 0)
    return (START[0] > 0) + (START[1] > 0), (0 < START[0] < 9) + (0 < START[1] < 9), ~3
    A = 1 - np.eye(3) > 0¶return A @ A @ A, (A + A).sum(), A.sum(axis=0), A * 2, A.mean()
    a = np.array([[2, 1], [3, 3]])¶a[1] = a[1] - a[1, 0] / a[0, 0] * a[0]¶a[0][1] = -0.5¶return a
    m = np.zeros(3, bool)¶m[0] = 0.1¶m[1:] = [2, 0]¶return m, np.zeros_like(START) - 0.5, -START * 0
    x = np.asarray(START, dtype=float)¶x -= 0.1 * x¶return x, START, np.asarray(START) is START
    a = np.arange(6.0)¶b, c = a.reshape(2, 3), a[::-2]¶b.T[2][0] = 9¶c *= 2¶return a, b, c
    a = np.eye(2)¶kept = a.ravel(), a.flatten(), a.T.ravel(), np.diag(a)¶a += 1¶return kept
    a = np.eye(3)¶b, c, d = a[:, 0].ravel(), a[[0, 1]], a[a > 0]¶a[:] = a.T[::-1]¶return a, b, c, d
    a = np.arange(9).reshape(3, 3)¶a[0], a[1] = a[1], a[0]¶at = 1, 2¶return a, a[at]
    a = np.arange(9).reshape(3, 3)¶a[[0, 2], [1, 1]] += 1¶a[a > 6] = 0¶return a, a[1:, [2, 0]]
    a = np.arange(24.0).reshape(4, 6)¶return a[::-2, 1::2] - a[0, ::-2], a.T[1:] * a[:1, :5].T
    a = np.arange(24).reshape(4, 6)¶a[1:, ::2] = a[:3, 1:2]¶return a, np.hstack([a[:, ::-3], a > 9])
    a = np.arange(36.0).reshape(3, 12)¶return a.T[::-1, 1:] @ a[1:, ::5], a[1, ::-1] @ a.T
    return [(np.arange(n) % 7 * np.ones(n))[::-3].sum() for n in (0, 1, 7999, 8000, 2**17 + 1)]
    a = np.where(True, 1.0, 2.0)¶b = a¶a += 1¶c = d = np.float64(1)¶c += 1¶return a, b, c, d
    rows = [[0] * 2] * 2¶rows[0][0] = 1¶xs = rows[:]¶xs[1:] = [5, 6]¶return rows, xs
    d = {1: 0}¶d[1.0] = 1¶d[True] += 1¶d[2.0] = 3¶d[START[0]] = 4¶return d, d[3], d.pop(2)
    d = {}¶d[1, 2] = 5¶return d, (1.0, 2) in d, ("1", 2) in d
    return BY_NUMBER[1], BY_NUMBER[2.0], BY_NUMBER[3.0, "c"], list(BY_NUMBER), {**BY_NUMBER, 1: 0}
    d = {"a": 1}¶view = d.values()¶d["b"] = 2¶return list(view), len(view), 2 in view
    r = range(3)¶return r == [0, 1, 2], isinstance(r, list), r[1:] == range(1, 3), np.array(r)
    return next(k for k in range(3, 10**15, 2) if k % 7 == 0)
    return [[isinstance(v, int), isinstance(v, float), hasattr(v, "shape")] for v in EACH]
    return np.linalg.solve([[1e-20, 0], [0, 1]], [1, 1]), np.arange(300).sum(), ROW + TABLE
"""
#: Python has an answer for each of these, which depends on more than the runtime follows.
STOPPED = """
    return np.arange(20) ** 20
    return START[0] ** 40
    return np.sum(np.array([2**52, 2**52, 1, -(2**52)]))
    return START * 2**60
    return np.linalg.solve([[1, 2, 3], [4, 5, 6], [7, 8, 9.0 + 1e-14]], [1, 0, 0])
    ROW[0] = 1¶return TABLE
    return (-8) ** (1 / 3)
    return sorted([3, math.nan, 1])
    return math.nan in [math.nan]
    return f"{START}"
    return np.zeros((1, 1, 1))
    one = len([0])¶return one is one
    try: max([])¶except ValueError as error: return str(error)
"""
#: Python raises an error, where JavaScript left to itself would go on.
MISTAKEN = """
    for k in range(0): last = 1.0¶return last + 1
    if not START[0]: flag = True¶return 1 if flag else 2
    return 1 if Bag().weight else 2
    return Bag().weight is None
    return [fact][0](1, 2)
    return [lambda a, b: a][0](1)
    return fact(*[1, 2])
    return [Box(), Bag()][0].one(), Bag().one()
    return [0, 1][4 / 4]
    return START[1.0]
    a = START.copy()¶a *= 0.5
    return [1.0] - 1.0
    return 2.0**2000
    return len([]) ** -1
    np.diag(np.eye(2))[0] = 2
    d = {1: 1}¶for k in d: d[k % 3 + 1] = 1
    with np.errstate(all="ignore"): return 1.0 / len([])
"""


def endings(lines):
    bodies = [line.strip().replace("¶", "\n") for line in lines.strip().splitlines()]
    return compare(bodies, rel=1e-15, setting=SETTING)


def test_types_and_sharing_are_pythons():
    assert {body for body, ending in endings(EXACT).items() if ending != "returned"} == set()


def test_what_cannot_be_known_stops():
    assert {body for body, ending in endings(STOPPED).items() if ending != "stopped"} == set()


def test_mistakes_give_no_answer():
    assert {body for body, ending in endings(MISTAKEN).items() if ending != "raised"} == set()
