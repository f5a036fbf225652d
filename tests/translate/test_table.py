"""Every entry in the table gives the same on both sides, and the manual lists exactly those."""

import ast
import re
from pathlib import Path

import pytest

from gdviz.translate import evaluate
from gdviz.translate.compiler import library, subset
from gdviz.translate.compiler.names import Names
from tests.translate.sides import agree, returning

NAMES = {allowed.name: allowed for allowed in subset.ALLOWED.values()}
NUMBERS = [
    "0",
    "0.0",
    "1",
    "-1",
    "0.5",
    "-2.5",
    "3.5",
    "1e-9",
    "1000",
    "math.inf",
    "-math.inf",
    "math.nan",
    "True",
]
V, W = "np.array([3.0, -1.5, 0.0, 3.0])", "np.array([2.0, 0.5, -4.0, 1.0])"
M, S = "np.array([[1.0, -2, 3], [4, 5, -6]])", "np.array([[0.0, 2, 1], [2, -3, 5], [1, 5, 4]])"
HOLED, MASK, EMPTY = "np.array([2.0, math.nan, -math.inf])", f"({V} > 0)", "np.zeros(0)"
ARRAYS = [V, M, HOLED, EMPTY, "[0.5, 0.25]", "np.linspace(-3, 7, 301)"]
SEQUENCES = ["[]", "[3, 1, 2]", "(0, 2)", "'b😀a'", "{'10': 1, '2': 0}", V, "range(3)"]
TEXTS = ["''", "' a\\x1cb\\ufeff\\u00a0 '", "'a,b,,c'", "'É😀ß😀'", "'²3'", "'éa'", "' \\n'"]
VALUES = [*SEQUENCES[:5], "''", "None", "0", "math.nan", "True"]
PAIRS = [
    f"{a}, {b}" for a in [V, M, "2.0", "math.nan"] for b in [W, "0.0", "-0.5", "[[1.0], [2.0]]"]
]
SUMMARISED = [V, HOLED, EMPTY, MASK, M, *(f"{M}, axis={axis}" for axis in [0, 1, -1]), "2.5"]

#: Arguments to try, for the functions that do not simply take a number or an array.
ARGUMENTS = {
    "len all any list tuple sorted min max sum": SEQUENCES,
    "iter reversed enumerate zip": SEQUENCES,
    "abs": [*NUMBERS, V],
    "bool callable": [*VALUES, "len", "np.array([0.0])", V],
    "ord": ["'a'", "'😀'", "'ab'"],
    "chr": ["65", "0x1F600"],
    "repr": [
        "2.0",
        "-0.0",
        "0.1",
        "1e16",
        "1e-5",
        "1.5e300",
        "1e-4",
        "-math.inf",
        "math.nan",
        *TEXTS,
        '"it\'s"',
        "'\\'\"\\\\'",
        "None",
    ],
    "str": ["", "12", "-3", "None", "True", "'a'", "ValueError('why')"],
    "float int": [
        *NUMBERS,
        "''",
        "' 12 '",
        "'1_0'",
        "'-.5e1'",
        "'0x10'",
        "'-Inf'",
        "'nan'",
        "'1__0'",
        "'٤٢'",
        "'1.'",
    ],
    "round": [*NUMBERS, "2.675, 2", "0.125, 2", "-0.375, ndigits=2", "1250, -2"],
    "dict": ["", "[('a', 1)], b=2", "{'__proto__': 1}", "zip('ab', [1, 2])"],
    "range": ["3", "2, 9, 3", "5, -1, -2", "3, 1", "1, 2, 0", "1.5"],
    "enumerate": ["'ab', start=1"],
    "zip": ["", "'abc', [1, 2], (4, 5, 6)"],
    "sum": ["[[1], [2]], []", f"[{V}, {W}]"],
    "min max": [
        "1, 2.5, -1",
        "math.nan, 1",
        "1, math.nan",
        "['b', 'aa', 'cc'], key=len",
        "[], default=None",
        "'😀', '\\uffff'",
    ],
    "sorted": [
        "['bb', 'a', 'cc', 'd'], key=len, reverse=True",
        "[10, 9, 1]",
        "[(1, 'b'), (1, 'a'), (0,)]",
        "[1, 'a']",
    ],
    "next": ["iter([1])", "iter([])", "iter([]), None"],
    "math.atan2 math.hypot": ["3, -4", "0, 0", "math.inf, 1"],
    "np.array np.asarray": [
        *ARRAYS,
        "2.5",
        "[True, False]",
        "[1.5, -1.5], dtype=int",
        "[0, 2], bool",
        f"{MASK}, float",
        f"[{V}, {W}]",
        "[[1], [1, 2]]",
    ],
    "np.zeros np.ones": ["0", "3", "(2, 3)", "2, dtype=bool", "-1"],
    "np.full": ["3, 1.5", "(2, 2), [1, 2]", "2, True"],
    "np.arange": ["4", "1, 2, 0.3", "5, 0, -2", "3, dtype=float", "2, 1"],
    "np.linspace": ["0, 1", "2, -1, 4", "0, 1, num=1", "0, 1, 0"],
    "np.eye": ["1", "3"],
    "np.concatenate np.column_stack": [
        f"[{V}, {W}]",
        f"({M}, {M})",
        f"[{M}, [7, 8]]",
        f"[{MASK}, {MASK}]",
    ],
    "np.int64": ["-2.5", V],
    "np.diag": [V, M, S],
    "np.divide np.power np.hypot np.logaddexp np.maximum np.minimum": PAIRS,
    "np.clip": [f"{V}, -1, 1", f"{HOLED}, None, 0", "5, 0, 1", f"{V}, {W}, 2.5"],
    "np.where": [f"{MASK}, {V}, 9", f"{M} > 0, [1, 2, 3], {M}", "True, 1, 2", f"{HOLED}, 1, 0"],
    "np.sum np.mean np.median np.min np.max np.argmin np.argmax np.any np.all": SUMMARISED,
    "np.std np.var": [*SUMMARISED, f"{V}, ddof=1", f"{M}, 1, ddof=1", f"{V}, ddof=9"],
    "np.sort np.argsort np.cumsum": [W, HOLED, EMPTY, "[10, 9, 1]"],
    "np.bincount": ["[2, 0, 2]", "[1, 1], weights=[0.5, 2], minlength=4", "[-1]"],
    "np.dot": [
        f"{V}, {W}",
        f"{M}, {S}",
        f"[1, 2], {M}",
        f"{M}, [1, 2, 3]",
        f"2, {V}",
        "2, 3",
        f"{M}, {M}",
    ],
    "np.outer": [f"{V}, [1, 2]", "2, 3"],
    "np.linalg.solve": [
        f"{S}, [1, 2, 3]",
        f"{S}, {M}.T",
        "[[1, 2], [2, 4]], [1, 1]",
        f"{M}, [1, 2]",
    ],
    "np.linalg.eigvalsh": [S, "[[2.0]]", "[[1, 99], [2, 1]]", "np.eye(3)", "[[1e8, 1], [1, 1e-8]]"],
    " ".join(subset.EXCEPTIONS): ["'why'"],
}
#: What makes a result plain data.
WRAPPERS = dict.fromkeys(["iter", "reversed", "enumerate", "zip", "range"], "list({})")
WRAPPERS |= dict.fromkeys(subset.EXCEPTIONS, "'why' in str({})")

RECEIVERS = {
    "str": TEXTS,
    "list": ["[]", "[3, 1, 2, 1]"],
    "dict": ["{}", "{'10': 1, 'a': None, '2': 3}"],
    "np.ndarray": [V, M, MASK],
}
METHOD_ARGUMENTS = {
    "str": {
        "strip lstrip rstrip": ["", "'É😀 ac'"],
        "count index endswith find startswith": ["','", "''", "'ß'", "'😀'"],
        "find startswith": ["'😀', 3", "'', 9", "'c', -1"],
        "startswith endswith": ["('c', 'a')"],
        "join": ["['x', 'y']", "'ab'", "[1]"],
        "replace": ["',', '$&'", "'', '-'", "',', '', 1"],
        "split": ["", "','", "',', maxsplit=1", "''"],
    },
    "list": {
        "append count index": ["1", "[1]"],
        "extend": ["'ab'", "x"],
        "insert": ["0, 7", "-1, 7", "9, 7"],
        "pop": ["", "0", "-2", "9"],
        "sort": ["", "reverse=True", "key=lambda v: v % 2"],
    },
    "dict": {"get pop": ["'a'", "'a', 5", "'constructor'", "'z', 5"], "update": ["{'a': 2}"]},
    "np.ndarray": {
        "sum mean min max argmin argmax any all": ["", "axis=0"],
        "std var": ["", "axis=0", "ddof=1"],
        "astype": ["int", "float", "bool"],
    },
}


def listed_for(name, table):
    return [each for names, rows in table.items() if name in names.split() for each in rows]


def some_return(sources):
    assert "returned" in [agree(source, rel=1e-12)[0] for source in sources]


@pytest.mark.parametrize("name", NAMES)
def test_function(name):
    numbers = NUMBERS[:-1] + ARRAYS * name.startswith("np.")
    calls = [f"{name}({arguments})" for arguments in listed_for(name, ARGUMENTS) or numbers]
    some_return(returning(WRAPPERS.get(name, "{}").format(call)) for call in calls)


@pytest.mark.parametrize(
    ("owner", "name"),
    [(owner, name) for owner, table in subset.ATTRIBUTES.items() for name in table],
)
def test_attribute(owner, name):
    is_method = subset.ATTRIBUTES[owner][name] is not None
    uses = [f"x.{name}({each})" for each in listed_for(name, METHOD_ARGUMENTS[owner]) or [""]]
    wrapper = "list({})" if name in ("items", "keys", "values") else "{}"
    some_return(
        f"def main():\n    x = {receiver}\n    return [{wrapper.format(use)}, x]"
        for receiver in RECEIVERS[owner]
        for use in (uses if is_method else [f"x.{name}"])
    )


@pytest.mark.parametrize("operator", [*subset.OPERATORS, *subset.COMPARISONS])
def test_operator(operator):
    a, b = ast.Name("a"), ast.Name("b")
    is_arithmetic = operator in subset.OPERATORS
    node = ast.BinOp(a, operator(), b) if is_arithmetic else ast.Compare(a, [operator()], [b])
    pairs = ["7, 2", "-7, 2", "True, 3", "2**40 + 5, 9", "np.arange(4), 3"]
    if operator in (ast.BitAnd, ast.BitOr, ast.BitXor):
        pairs += [f"{MASK}, {W} > 0", "True, False", "2**40 + 5, -2**35 - 1"]
    elif operator is ast.MatMult:
        pairs = [f"{V}, {W}", f"{M}, {S}", f"{M}.T, {M}", f"{V}, 2", f"{V}, {M}"]
    elif operator not in (ast.LShift, ast.RShift):
        pairs += ["7.5, -2", "1, 0.1", f"{V}, {W}", f"{M}, [1, 0, 3]", f"{V}, {M}", f"0.5, {HOLED}"]
    if operator in (ast.Add, ast.Mult) or not is_arithmetic:
        pairs += [
            "[1, 2], [1, 3]",
            "(1, 2), [1, 2]",
            "(1,), (1, 0)",
            "'a', 'B'",
            "'ab', 2",
            "2, [1]",
            "None, 0",
            f"{MASK}, {W} > 0",
        ]
    some_return(
        f"def apply(a, b):\n    return {ast.unparse(node)}\n{returning(f'apply({pair})')}"
        for pair in pairs
    )


def test_each_runtime_entry_loads_with_only_what_it_needs():
    scripts = [",".join(library.declarations([name], Names())) for name in library.entries()]
    assert all(
        evaluate("[" + ",".join(f"(()=>{{const {code};return 1}})()" for code in scripts) + "]")
    )


def test_the_manual_lists_the_table():
    manual = (Path(__file__).parents[2] / "docs/subset.md").read_text(encoding="utf-8")
    rows = dict(
        re.findall(
            r"^\| (.+?) \| (.+) \|$", manual.split("\n## Names\n")[1].split("\n## ")[0], re.M
        )
    )
    listed = {title: set(re.findall(r"`([\w.]+)", cell)) for title, cell in rows.items()}
    for owner, table in subset.ATTRIBUTES.items():
        assert listed.pop(f"`{owner}` values") == set(table)
    prefixes = {"`math`": "math.", "NumPy": "np."}
    assert {prefixes.get(title, "") + name for title in listed for name in listed[title]} == set(
        NAMES
    )
