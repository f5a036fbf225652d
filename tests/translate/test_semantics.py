"""Where JavaScript's habits differ from Python's, translated code keeps Python's."""

import pytest

from tests.translate.sides import agree, returning

EXPRESSIONS = [
    "[-7 % 3, 7 % -3, -7.5 % 2, -7 // 2, 1 // 0.1, 2**53 % 2**32, -(2**2), (-2) ** 2, 1 - -1]",
    "1e16 // 3.0 % 10",
    "[round(0.5), round(1.5), round(-2.5), round(0.49999999999999994)]",
    "[[1, 2, 3][-1], 'abc'[::-1], [1, 2, 3][5:], (1, 2, 3)[-9:2] == (1, 2), [1, 2, 3][2:0:-1]]",
    "[[] or 1, {} or 2, '' or 3, 0 or None, math.nan and 4, [0] and 5, not (), not np.zeros(1)]",
    "[(1, 2) == (1, 2), (1, 2) == [1, 2], {'a': 1, 'b': 2} == {'b': 2, 'a': 1}]",
    "[True == 1, '1' == 1, None == 0, [] == '']",
    "[[1] + [2], [0] * 2, np.array([1.0]) + [2], 2 * np.array([1.0, 2]), True + True]",
    "list({'b': 1, '10': 2, '2': 3, '__proto__': 4, 'b': 5}.items())",
    "['toString' in {}, {'__proto__': {'a': 1}}, dict(__proto__=1), {1: 'a'}[1.0]]",
    "[len('a😀b'), 'a😀b'[2], 'a😀b'[1:], [c for c in 'a😀'], '😀' > '\\uffff']",
    "[f'$`${{{\"a\"}}}${\"b\"}', '\\\\ \\' \" \\r\\n\\0\\u2028', '\\ud800',"
    " f'{None} {len([])} {True} {\"a\"!r}']",
    "[1 < 2 < 3, 3 > 2 > 2, 1 in (True,), [1] in [[1]], 'a' not in 'b', 2 in np.array([1.0, 2])]",
    "[(x, y) for x in range(3) if x for y in range(x) if y != 1]",
    "[f() for f in [lambda: i for i in range(3)]]",
    "[f() for f in [lambda i=i: i for i in range(3)]]",
    "{k: v for k, v in zip('ab', [1, 2]) if v} == {**{'a': 0}, 'a': 1, 'b': 2}",
    "[*'ab', *range(2), max(*[1, 2], 0), (lambda *a: a == (1,))(1)]",
    "[max({'a': 1, 'b': 2}, key={'a': 5, 'b': 2}.get), sorted([-2, 1], key=abs)]",
    "any(1 / v > 0 for v in [1, 0])",
    "[f'{k} {2 * k - 1}' for k in range(2)] + [f'{k}{c}' for k, c in enumerate('ab', 1)]",
    "[f'{x:.0f} {x:.2f} {x:.20f}' for x in [0.5, 1.5, 2.5, 0.125, 0.375, 2.675, -0.001, -0.0,"
    " 7, True, 9.995, 1e22, -math.inf, math.nan]]",
    "[[1, 2, 3][i : i + 1] for i in range(-4, 5)] + [(1, 2)[0:1] == (1,), [1, 2][:1]]",
    "[[a, b] for a, b in zip('ab', (1, 2, 3))] + [row == ('a', 1) for row in zip('a', [1])]",
    "[v.sum() for v in [np.arange(n % 130) + np.zeros(n % 130) for n in range(300)]]",
    # Arithmetic may write over a temporary, but never over an array that has a name.
    "[[2 * v - v, v / (v + 1), np.abs(v) * v, np.asarray(v) + 1, v[:] * 3, (v > 1) * v + 1, v]"
    " for v in [np.array([1.0, -2]), np.array([3.0]), np.array([[1.0], [2]])]]",
    "[[np.exp(-v), -np.tanh(v * 2), -v + v, np.sqrt(+v * v), np.isnan(v + 1), v.T + v[:1], v]"
    " for v in [np.array([1.0, -2]), np.array([1, 2]), np.array([[1.0, 3], [2, 5]])]]",
    "[[abs(float(k)), float(k) < v, v == float(k)] for k in (-2, 0) for v in (np.eye(2), 2**70)]",
    "[np.ones(2) * 2 + np.eye(2), np.ones(1) * 2 - np.ones(3), (1 + np.ones(1)) / 4, [1] * 2 * 2]",
    "[[isinstance(v, str), isinstance(v, bool), isinstance(v, int | float), isinstance(v, list),"
    " isinstance(v, (tuple, dict)), isinstance(v, np.ndarray), hasattr(v, 'rows')]"
    " for v in ['a', True, 1.5, [], (), {}, None, np.ones(1)]]",
]
MATRIX = "np.array([[1.0, 2, 3], [4, 5, 6]])"
EXPRESSIONS += [
    f"{MATRIX}[{index}]"
    for index in [
        "1",
        "-1, 0",
        ":, 1",
        "0, ::-1",
        ":1",
        ":, 1:",
        "[1, 0]",
        ":, [2, 0]",
        "[True, False]",
        "0][1",
        "0][:, None",
        "0][None, :",
    ]
] + [f"{MATRIX}[{MATRIX} > 2]", f"~({MATRIX} > 2)", f"{MATRIX}[0][np.arange(3) % 2]"]

PROGRAMS = {
    "names that JavaScript or the runtime has taken": """
        def new(this, default=2, *arguments):
            let, Map, at, undefined, é = 1, {"a": [this]}, 3, 4, 5
            return [let, Map["a"][0], at, undefined, é, default, arguments]
        class Math:
            def __init__(self):
                self.length, self.name, self.constructor, self.count = 1, 2, 3, 4
            def __call__(self, var):
                return [self.length, self.name, self.constructor, self.count, var]
        def main():
            return [new(1, default=3), new(1, 2, 3), Math()(var=0)]
    """,
    "scopes": """
        x = "global"
        def main():
            total, late = 0, []
            def bump(by=[]):
                nonlocal total
                by.append(1)
                total += len(by)
            for i in range(3):
                late.append(lambda: i)
                bump()
                i = i * 10
            if total:
                inner = [x for x in "ab"]
            return [total, [f() for f in late], i, inner, x]
    """,
    "a variable that changes kind": """
        def main():
            a, b, seen = 1, 2, []
            for _ in range(3):
                seen.append(a * 2)
                a = b
                b = [7]
            return seen
    """,
    "live closures that share a variable": """
        def counter():
            count = 5
            def up():
                nonlocal count
                count += 1
            return up, lambda: count
        up, read = counter()
        other = lambda: 3; pair = [lambda: 1, lambda: (lambda: 2)]
        def main():
            before = read()
            up()
            return [read() - before, pair[0](), pair[1]()(), up()]
    """,
    "keywords": """
        def everything(a, b=2, *rest, c, d=4, **more):
            return [a, b, rest, c, d, list(more.items())]
        def plain(a, b=2, *, c=3):
            return [a, b, c]
        def forward(f, *args, **kwargs):
            return f(*args, **kwargs)
        def main():
            order = [1, 2, 3]
            return [
                everything(1, c=3), everything(1, 5, 6, 7, z=1, c=0, **{"y": 2}),
                forward(everything, b=1, a=2, c=None), forward(plain, 1, c=None),
                plain(c=order.pop(), a=order.pop()), forward(np.sum, [[1, 2]], axis=0),
            ]
    """,
    "generators": """
        def count(n):
            for i in range(n):
                yield i
            return "done"
        def both():
            why = yield from count(2)
            yield why
        def main():
            source, seen = count(4), []
            for first in source:
                break
            seen += [first, any(i for i in source), next(source), list(both())]
            for _ in range(3):
                try:
                    seen.append(next(source))
                except StopIteration as end:
                    seen.append(end.value)
            return seen
    """,
    "sharing and changing in place": """
        shared = [1]
        table = {"a": shared, "b": (shared,)}
        def main():
            x, row, pair = np.ones(2), [1], (1,)
            same, also, old = x, row, pair
            x -= 0.25
            row += (2,)
            row *= 2
            pair += (2,)
            table["a"][0] += 1
            return [same, also, old, pair, table["b"]]
    """,
    "arrays and their slices": """
        def main():
            m = np.zeros((2, 3))
            row, column, turned = m[0], m[:, 1], m.T
            m[0, 1] = 5
            m[1] = [1, 2, 3]
            m[:, 2] += row[1]
            m[m == 0] = -1
            turned[1:][0][::-1][0] = 9
            turned[-1][0] += m[0][1 - 2] + {"a": [[5]]}["a"][0][0] + m[[1, 0]][0][1]
            m[[0, 1]][0] = 77
            for each in m:
                each *= 2
            v = np.arange(5.0)
            v[1:] = v[:-1]
            return [m, row, column, turned, v]
    """,
    "assignment": """
        def main():
            a, (b, *c), d = 1, "xyz", [0, 0]
            a, b = b, a
            i, d[i] = 1, 9
            e = f = []
            e.append(1)
            *g, h = np.array([1.0, 2])
            d[e.pop()] -= 2
            return [a, b, c, d, f, g, h]
    """,
    "exceptions": """
        def attempt(k, log):
            try:
                if k == 0:
                    raise ValueError("no")
                [1, 2][k]
            except (IndexError, KeyError):
                log.append("index")
            except ValueError as error:
                log.append(str(error))
                raise
            else:
                log.append("fine")
            finally:
                log.append("end")
        def main():
            log = []
            for k in range(3):
                try:
                    attempt(k, log)
                except ValueError:
                    continue
            return log
    """,
    "NumPy's rules for infinity": """
        def ratio(a, b):
            return [a / b, a // b, a % b, (a - 2) ** 0.5, (a * 10) ** 400]
        def main():
            with np.errstate(all="ignore"):
                return ratio(np.float64(1), 0)
    """,
    "an array to the power of a half is its square root": """
        def main():
            a = np.array([-np.inf, -0.0, 4.0])
            with np.errstate(all="ignore"):
                return [a**0.5, 1 / a ** np.float64(0.5), a[0] ** 0.5, (a > 1) ** 0.5]
    """,
    "records": """
        @dataclass
        class Point:
            x: float
            y: float = 2
            tags: list = field(default_factory=list)
            total: float = field(init=False)
            def __post_init__(self):
                self.total = self.x + self.y
        class Path:
            unit = "m"
            def __init__(self, *points):
                self.points, self.itself = points, self
                return
            @property
            def last(self):
                return self[-1]
            @staticmethod
            def twice(x):
                return 2 * x
            def moved(self, by=1):
                return [point.x + by for point in self]
            def __getitem__(self, k):
                return self.points[k]
            def __len__(self):
                return len(self.points)
            def __iter__(self):
                yield from self.points
        built = Path(Point(1), Point(y=0, x=3))
        bound = built.moved
        def main():
            move, make = Path(Point(5)).moved, Point
            Point(0).tags.append(1)
            return [
                built.itself.last.total, move(by=2), bound(), len(built), not Path(), built.unit,
                Point(1) == built[0], make(x=1, y=3) == built[0], Path() == Path(), Point(0).tags,
                Path.twice(1), built.twice(2), isinstance(built, Path), hasattr(built, "moved"),
            ]
    """,
    "imports, casts and decorators": """
        from typing import cast
        def doubled(f):
            return lambda *args: 2 * f(*args)
        @doubled
        def one():
            return 1
        def main():
            from math import sqrt as root
            import numpy.linalg
            @doubled
            def two():
                return cast("float", root(4))
            return [one(), two(), numpy.linalg.norm([3, 4])]
    """,
    "an else that belongs to the outer if": """
        def pick(a, b):
            if a:
                if b:
                    return 1
            else:
                return 2
        def main():
            return [pick(1, 0), pick(0, 0), pick(1, 1)]
    """,
}


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_expression(expression):
    assert agree(returning(expression))[0] == "returned"


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(name):
    source = PROGRAMS[name]
    assert agree(source)[0] == "returned"


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("[1][1]", "IndexError"),
        ("{}['a']", "KeyError"),
        ("a, b = [1]", "ValueError"),
        ("'a' + one", "TypeError"),
        ("None < one", "TypeError"),
        ("[1][0.5]", "TypeError"),
        ("(1,)[0] = 2", "TypeError"),
        ("if np.ones(2) > 0: pass", "ValueError"),
        ("assert one == 2", "AssertionError"),
        ("[lambda a: a][0](b=1)", "TypeError"),
        ("[lambda a: a][0](1, a=1)", "TypeError"),
    ],
)
def test_mistakes_raise_the_same_error(statement, error):
    assert agree(f"def main(one=1):\n    {statement}") == ("raised", error)
