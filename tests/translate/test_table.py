"""Every entry in the table gives the same on both sides, and the manual lists exactly those."""

import re
from pathlib import Path

from gdviz.translate import evaluate
from gdviz.translate.compiler import library, subset
from gdviz.translate.compiler.names import Names
from gdviz.translate.stand_ins import STAND_INS
from tests.translate.sides import compare

NAMES = [
    *(name for _, _, names in subset.FUNCTIONS for name in names.split()),
    *subset.EXCEPTIONS,
    *(name for name in STAND_INS if name[0] != "."),
]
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
INTS, GRID = "np.array([3, -1, 0, 2])", "np.arange(-2, 4).reshape(2, 3)"
ARRAYS = [V, M, HOLED, EMPTY, INTS, f"{GRID}.T", "[0.5, 0.25]", "np.linspace(-3, 7, 301)"]
SEQUENCES = ["[]", "[3, 1, 2]", "(0, 2)", "'b😀a'", "{'10': 1, '2': 0}", V, "range(3)"]
TEXTS = ["''", "' a\\x1cb\\ufeff\\u00a0 '", "'a,b,,c'", "'É😀ß😀'", "'²3'", "'éa'", "' \\n'"]
VALUES = [*SEQUENCES[:5], "''", "None", "0", "math.nan", "True"]
PAIRS = [
    f"{a}, {b}"
    for a in [V, M, INTS, "2", "math.nan"]
    for b in [W, "0.0", "3", "-0.5", "[[1.0], [2.0]]"]
]
SUMMARISED = [V, HOLED, EMPTY, MASK, M, INTS, "2.5", f"{V}, 0", f"{GRID}, 0"]
SUMMARISED += [f"{M}, axis={axis}" for axis in [0, 1, -1, -2]]
JOINED = [
    f"[{V}, {W}]",
    f"({INTS}, {MASK})",
    f"[{M}, [7, 8]]",
    f"[{MASK}, {MASK}]",
    "[[1], [1, 2]]",
]
SQUARES = [S, "[[2]]", "[[1, 2], [3, 4]]", "np.eye(3)", "[[1e8, 1], [1, 1e-8]]", M]
SQUARES += ["[[1, 2], [2, 4]]", "[[0, 0.1], [0, 0.3]]", "np.sin(np.arange(36).reshape(6, 6) ** 2)"]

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
        "-(7**30)",
        "[1, 2.0, (np.float64(3),), {'a': np.int64(4), 5: np.True_}, ()]",
    ],
    "str": [
        "",
        "12",
        "-3",
        "None",
        "True",
        "'a'",
        "ValueError('why')",
        "2.0",
        "np.float64(2)",
        "[1.0, 'a']",
    ],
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
        "'123456789012345678901'",
        "1e22",
        "10**400",
    ],
    "round": [
        *NUMBERS,
        "2.675, 2",
        "0.125, 2",
        "-0.375, ndigits=2",
        "1250, -2",
        "1350.0, -2",
        "-3.0, -1",
        "7, 2",
        "np.float64(2.675), 2",
        "3**40, -3",
        "np.int64(25), -1",
    ],
    "format": ["2.0", "2.5, '>6.2f'"],
    "divmod pow": ["7, 2", "-7.5, 2", "3**40, 7", "2, -1", "1, 0"],
    "pow": ["65, 17, 3233", "3, 10**20, -(2**61)", "5, 0, 1"],
    "map filter": ["abs, [1, 0, -2.0]"],
    "map": ["max, [1, 5], (3, 2, 1)"],
    "filter": ["None, [0, 1, '']"],
    "math.prod": ["[]", "[2, 1.5]", "range(1, 30)"],
    "math.factorial": ["0", "5", "30", "np.int64(22)", "-1", "2.0"],
    "math.comb math.gcd": ["10, 4", "100, 50", "2, 3", "-4, 6", "0, 0"],
    "math.isclose": ["1, 1 + 1e-10", "0, 1e-12", "0, 1e-12, abs_tol=1e-9", "math.inf, 1"],
    "math.log math.log2 math.log10": [*NUMBERS, "7**20", "7**1000"],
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
    "np.zeros np.ones": ["0", "3", "(2, 3)", "2, dtype=bool", "2, int", "-1", "2.0"],
    "np.empty": ["0", "(0, 3), int"],
    "np.empty_like": [EMPTY],
    "np.full_like": [f"{INTS}, 2.5", f"{M}, 2", f"{MASK}, 2, float"],
    "np.full": ["3, 1.5", "(2, 2), [1, 2]", "2, True", "2, 7"],
    "np.arange": ["4", "1, 2, 0.3", "5, 0, -2", "3, dtype=float", "2, 1"],
    "np.linspace": ["0, 1", "2, -1, 4", "0, 1, num=1", "0, 1, 0", "0, 1, 4, False", "0, 1, 2.0"],
    "np.logspace": ["0, 2, 5"],
    "np.eye np.identity": ["0", "1", "3"],
    "np.concatenate np.column_stack": [*JOINED, f"({M}, {M})"],
    "np.flip": ARRAYS,
    "np.int64": ["-2.5", V],
    "np.diag": [V, M, S, INTS, f"{INTS}, 1", f"{V}, k=-1", f"{M}, 1", f"{S}, -1"],
    "np.stack np.vstack np.hstack": [*JOINED],
    "np.vstack np.hstack": [f"[{M}, {GRID}]", "[1, 2.5]", f"[{M}, [1, 2, 3]]"],
    "np.stack np.concatenate": [f"[{V}, {INTS}], axis=1", f"[{V}, {W}], -1"],
    "np.concatenate": [f"[{M}, {GRID}], axis=1"],
    "np.append": [f"{INTS}, 2.5", f"{M}, [1]", f"{M}, {GRID}, 0", "[], 1"],
    "np.reshape": [f"{M}, -1", f"{M}.T, (1, 6)", f"{V}, (-1, 2)", f"{V}, 3", f"{V}[::2], [2, 1]"],
    "np.meshgrid": [f"{V}, [1, 2]", f"{INTS}, [0.5], indexing='ij'"],
    "np.repeat np.tile": [f"{INTS}, 2", f"{M}, 3", "[1, 2], (2, 3)", "1.5, 2"],
    "np.roll": [f"{INTS}, 1", f"{M}, -1", f"{M}, 1, 0", f"{M}, 4, axis=-1"],
    "np.diff": [*ARRAYS, MASK, f"{V}, 2", f"{M}, axis=0"],
    "np.round np.around": [*ARRAYS, "2.5", "2.675, 2", f"{V} / 7, 3", f"{INTS} * 15, -1"],
    "np.isclose np.allclose np.array_equal": [*PAIRS, f"{HOLED}, {HOLED}", f"{V}, {V} + 1e-9"],
    "np.isclose np.allclose": ["1, 1.05, 0.1", "0, 0.05, atol=0.1"],
    "np.polyval": [f"[1, -2, 3], {INTS}", f"{V}, 2", f"[], {V}"],
    "np.trapezoid": [V, f"{V}, {W}", f"{INTS}, dx=0.5"],
    "np.linalg.norm": [*ARRAYS, f"{M}, axis=1", f"{M}, 'fro'", f"{V}, 2", f"{M}, 1, 0"]
    + [f"{a}, {order}" for a in (V, M) for order in ("1", "np.inf")],
    "np.linalg.det np.linalg.inv": SQUARES,
    "np.linalg.matrix_power": [f"{a}, {n}" for a in SQUARES[:3] for n in (0, 1, 5, -2)],
    "np.argsort": [f"{a}, kind='stable'" for a in (V, HOLED, EMPTY, INTS)],
    "np.divide np.power np.hypot np.arctan2 np.logaddexp np.maximum np.minimum": PAIRS,
    "np.clip": [
        f"{V}, -1, 1",
        f"{HOLED}, None, 0",
        "5, 0, 1",
        f"{V}, {W}, 2.5",
        f"{INTS}, 0, None",
    ],
    "np.where": [f"{MASK}, {V}, 9", f"{M} > 0, [1, 2, 3], {M}", "True, 1, 2", f"{HOLED}, 1, 0"],
    "np.sum np.mean np.median np.min np.max np.argmin np.argmax np.any np.all": SUMMARISED,
    "np.prod np.ptp": SUMMARISED,
    "np.std np.var": [*SUMMARISED, f"{V}, ddof=1", f"{M}, 1, ddof=1", f"{V}, ddof=9"],
    "np.sort np.cumsum np.cumprod": [W, MASK, HOLED, EMPTY, "[10, 9, 1]"],
    "np.bincount": ["[2, 0, 2]", "[1, 1], weights=[0.5, 2], minlength=4", "[-1]"],
    "np.dot np.matmul": [
        f"{GRID}, {GRID}.T",
        f"{MASK}, {MASK}",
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
    "np.linalg.eigvalsh": [S, "[[2.0]]", "[[1, 99], [2, 1]]", *SQUARES],
    " ".join(subset.EXCEPTIONS): ["'why'"],
}
#: What makes a result plain data.
WRAPPERS = dict.fromkeys(
    ["iter", "reversed", "enumerate", "zip", "range", "map", "filter"], "list({})"
)
WRAPPERS |= dict.fromkeys(subset.EXCEPTIONS, "'why' in str({})") | {"KeyError": "bool({})"}

RECEIVERS = {
    "str": TEXTS,
    "list": ["[]", "[3, 1, 2, 1]"],
    "dict": ["{}", "{'10': 1, 'a': None, '2': 3}"],
    "np.ndarray": [V, M, INTS, f"{GRID}.T"],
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
        "reshape": ["-1", "2, -1", "(-1, 1)"],
        "dot": ["2", "x.T"],
        "clip": ["0, 2"],
        "round": ["", "-1"],
    },
}


def listed_for(name, table):
    return [each for names, rows in table.items() if name in names.split() for each in rows]


def check(cases):
    """No case differs or stops where Python has an answer, and some case of each name returns."""
    endings = compare([body for bodies in cases.values() for body in bodies], rel=1e-12)
    assert [name for name in cases if "returned" not in map(endings.get, cases[name])] == []
    assert [body for body in endings if endings[body] == "stopped"] == []


def test_functions():
    def calls(name):
        numbers = NUMBERS[:-1] + ARRAYS * name.startswith("np.")
        return [f"{name}({arguments})" for arguments in listed_for(name, ARGUMENTS) or numbers]

    cases = {
        name: [f"return {WRAPPERS.get(name, '{}').format(call)}" for call in calls(name)]
        for name in NAMES
    }
    check(cases)


def test_attributes():
    cases = {}
    for owner, table in subset.ATTRIBUTES.items():
        for name, form in table.items():
            uses = [
                f"x.{name}({each})" for each in listed_for(name, METHOD_ARGUMENTS[owner]) or [""]
            ]
            wrapper = "list({})" if name in ("items", "keys", "values") else "{}"
            receivers = {"item": ["np.ones((1, 1))", V], "sort": ["[3, 1, 2]", V]}
            cases[owner, name] = [
                f"x = {receiver}\nreturn [{wrapper.format(use)}, x]"
                for receiver in (owner == "np.ndarray" and receivers.get(name)) or RECEIVERS[owner]
                for use in ([f"x.{name}"] if form is None else uses)
            ]
    check(cases)


def test_formats_agree():
    values = (
        "0 -7 1234567 7**30 True 0.0 -0.0 2.5 0.125 25.0 -1234.5678 99999.95 1e16 1e-5 math.nan"
    )
    values += " -math.inf np.int64(12) np.float64(0.5) 'é😀'"
    specs = "d , 5 05 +d b 08b x .0e .1e e g .3g .1g .2 .1% ,.2f 9.3f 09.1f <6 *^9 >+12,.1f =8 s .1"
    bodies = [f'return f"{{{v}:{spec}}}"' for v in values.split() for spec in specs.split()]
    bodies.append("""return f"{2.5:>{4 + 4}.{3}f}|{'a'!r:>5}|{1.0!s:5}|{1 / 4=}" """)
    check({"format": bodies})


def test_each_runtime_entry_loads_with_only_what_it_needs():
    scripts = [library.declarations([name], Names()) for name in library.entries()]
    assert all(evaluate("[" + ",".join(f"(()=>{{{code};return 1}})()" for code in scripts) + "]"))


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
