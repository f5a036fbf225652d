"""What a lab reaches is copied as it stood, and travels as source, with nothing else."""

import pickle
from base64 import b64encode

import pytest

from gdviz.labs.copies.frozen import Frozen, borrowed
from gdviz.runtimes.pyodide import Pyodide, parts_for

HELPER = """
    SCALE = 10
    def scaled(x): return SCALE * x
    def unused(): return "the helper's secret"
"""
# Each defines `f`, which must give the same in a copy, here and in the browser's Python.
PROGRAMS = {
    "inheritance": """
        from abc import ABC, abstractmethod
        class Shape(ABC):
            made = 0
            def __init__(self): Shape.made += 1; self.__own = 2
            @abstractmethod
            def area(self): ...
            @property
            def double(self): return self.__own * self.area()
            @classmethod
            def unit(cls): return cls(1)
            @staticmethod
            def name(): return "shape"
        class Square(Shape):
            __slots__ = ("side",)
            def __init__(self, side): super().__init__(); self.side = side
            def area(self): return self.side ** 2
            def __add__(self, other): return Square(self.side + other.side)
        big = Square(3)
        def f(): return (big + Square.unit()).double, Shape.made, big.name(), isinstance(big, Shape)
    """,
    "dataclasses": """
        from dataclasses import InitVar, dataclass, field, replace
        from functools import cached_property
        from typing import ClassVar
        @dataclass(frozen=True, order=True, slots=True)
        class P:
            x: float
            y: float = 2.0
        @dataclass
        class Body:
            G: ClassVar[float] = 9.8
            mass: float
            scale: InitVar[int] = 1
            trail: list = field(default_factory=list)
            def __post_init__(self, scale): self.mass *= scale
            @cached_property
            def weight(self): return self.mass * self.G
        @dataclass
        class Moon(Body):
            at: P = P(0.0)
        names = {P(1.0): "one"}
        def f(): return Moon(2, 3), Moon(1).weight, names[P(1.0)], replace(P(1.0), y=5) > P(1.0)
    """,
    "enums and tuples": """
        from collections import namedtuple
        from enum import Enum, IntEnum, auto
        from typing import NamedTuple
        class Planet(Enum):
            EARTH = (5.9, 6.3)
            MARS = (0.6, 3.4)
            def __init__(self, mass, radius): self.mass, self.radius = mass, radius
            def pull(self): return self.mass / self.radius
        class Level(IntEnum):
            LOW = auto()
            HIGH = auto()
        class V(NamedTuple):
            x: int
            y: int = 4
            def norm(self): return (self.x ** 2 + self.y ** 2) ** 0.5
        W = namedtuple("W", "a b")
        home, v = Planet.MARS, V(3)
        def f(): return home is Planet.MARS, home.pull(), Level.HIGH + 1, v.norm(), v, W(1, 2).b
    """,
    "closures and caches": """
        import functools
        def counter():
            count = 0
            def up():
                nonlocal count
                count += 1
            return up, lambda: count
        up, read = counter()
        @functools.cache
        def fib(n: int, *, first=0) -> int:
            return [first, 1][n] if n < 2 else fib(n - 1) + fib(n - 2)
        half = functools.partial(lambda a, b: b / a, 2)
        step = np.vectorize(lambda x: max(x, 0))
        step([1])
        def f(): up(); up(); return read(), fib(90), half(3), step([-1, 2]).tolist()
    """,
    "generators and views": """
        import random
        from collections import defaultdict
        from fractions import Fraction
        rng, own = np.random.default_rng(3), random.Random(4)
        rng.normal(size=5)
        state = np.arange(6.0)
        tail = state[4:]
        tally = defaultdict(lambda: Fraction(1, 3))
        def f():
            state[5] += 1
            tally["a"] += 1
            return rng.integers(100, size=3).tolist(), own.random(), tail.tolist(), tally["a"], 1j
    """,
    "modules": """
        import helper
        from helper import scaled
        def f():
            import helper as again
            from fractions import Fraction
            again.SCALE += 1
            return helper.scaled(1), scaled(2), Fraction(2, 4)
    """,
    "a module that is passed on": """
        import helper
        def f(): return [getattr(helper, name)(2) for name in ["scal" + "ed"]]
    """,
    "64-bit integers": """
        from numpy import arange
        def f():
            import numpy.linalg as la
            counts = np.bincount(np.random.default_rng(1).integers(3, size=9))
            cards = [1, 2, 3]
            np.random.default_rng(2).shuffle(cards)
            results = [
                np.power(3, 39),
                np.prod(range(1, 21)),
                la.matrix_power([[1, 1], [1, 0]], 80)[0, 1],
                np.multiply.reduce(arange(1, 21)),
                np.array([9.0]).astype(int)[0] ** 19,
                (counts >= 0).sum() ** 30,
                np.flatnonzero(np.ones(100_000, bool)).sum(),
                np.square(10**6) + np.where(True, 10**6, 0) * 10**6,
                np.histogram([1, 2], 2)[0][0] * 10**6 * 10**6,
                np.zeros((1, 2), dtype=int).argmax() + 2**40,
                np.where(counts >= 0)[0][2] << 50,
                np.repeat(counts, counts).sum(),
                np.array([2**31 - 1], np.int32).copy() + 1,
                np.array([200], "uint8") + 100,
                np.add(np.array([200], "uint8"), 100),
            ]
            return [each.tolist() for each in results], cards
    """,
    "64-bit integers by other roads": """
        import sys
        from numpy import max, prod as product
        def f(n=10**5):
            inside, count = np.arange(4) < 3, 0
            for each in inside:
                count += each
            results = [
                count * n * n,
                sum(inside) * n * n,
                (~inside * n * n)[3],
                (2 * np.isfinite([1.0]) - 1) * n * n,
                product(range(1, 16)),
                max([n, 1]) * n,
                np.dot(n, n),
                np.einsum("i,i", [n, 1], [n, 1]),
                np.r_[1, n] * n,
                np.mgrid[0:2] * n * n,
                np.ones(1, bool) * n * n,
                np.poly1d([1, 0, 0, 0])(n),
                np.int_(n) * n,
                np.array([1e10]).astype("int"),
                np.array([(n, 1)], dtype=[("a", "i8"), ("b", "i8")]),
                inside * np.array([2**30], np.int32) * 2,
                inside + inside,
            ]
            return [each.tolist() for each in results], sys.maxsize, np.iinfo(int).max
    """,
    "single dispatch": """
        from functools import singledispatch
        @singledispatch
        def size(thing): return sum(map(size, thing))
        @size.register
        def _(thing: int): return thing
        def f(): return size([1, [2, (3,)]])
    """,
    "functions written in C": """
        from bisect import bisect
        from functools import reduce
        from hashlib import sha256
        from operator import itemgetter, mul
        second = itemgetter(1)
        def f(): return reduce(mul, [2, 3]), bisect([1, 3], 2), sha256().hexdigest(), second("ab")
    """,
    "the kit's own": """
        @gd.method
        def half(f, x, rate):
            while True:
                x = x - rate * f.gradient(x)
                yield x
        loss, adam = gd.formula("x^2"), gd.adam(0.5)
        loss(1)
        def f(): return [gd.minimize(loss, 2, how, steps=1).x for how in (half(0.25), adam)]
    """,
}
RUN = """
from gdviz.labs.copies.frozen import borrowed
with borrowed(frozen) as f:
    raise SystemError(repr(f()))
"""


class Running:
    """Loading this runs a packed `f`, and raises what it gives."""

    def __init__(self, frozen):
        self.frozen = frozen

    def __reduce__(self):
        return exec, (RUN, {"frozen": self.frozen})


@pytest.fixture(scope="module")
def pyodide():
    with Pyodide(parts_for(["gdviz"])) as python:
        yield python


@pytest.mark.parametrize("kind", PROGRAMS)
def test_every_copy_gives_what_the_original_would(lesson, pyodide, kind):
    original = lesson(PROGRAMS[kind], helper=HELPER).f
    frozen = Frozen(original)
    expected = repr(original())
    assert frozen.obstacle == "" and parts_for(frozen.packed.libraries)
    for copies in (frozen, frozen, frozen.packed):
        with borrowed(copies) as f:
            assert repr(f()) == expected
    with pytest.raises(Exception, match="SystemError") as result:
        pyodide.call("gdviz.labs.guest:load", b64encode(pickle.dumps(Running(frozen))).decode())
    assert str(result.value) == f"SystemError: {expected}"


def test_only_what_is_reached_travels(lesson, tmp_path):
    source = """
        import helper
        answer = "the page's secret"
        def f(thing):
            return helper.scaled(thing.unused)  # a comment's secret
    """
    data = Frozen(lesson(source, helper=HELPER).f).packed.data
    assert b"SCALE * x" in data
    assert b"secret" not in data and tmp_path.name.encode() not in data


@pytest.mark.parametrize(
    ("held", "cause"),
    [
        ("__import__('sqlite3').connect(':memory:')", "a Connection"),
        ("(k for k in range(3))", "a generator"),
        ("__import__('pathlib').Path(__file__)", "the path of a file"),
        ("lambda: __file__", "the path of a file"),
        ("[__import__('os').path.abspath('data.csv')]", "the path of a file"),
        ("eval('lambda: 1')", "no source"),
    ],
)
def test_what_cannot_travel_is_named_and_still_serves_here(lesson, held, cause):
    page = lesson(f"held = {held}\ndef f(): return type(held)")
    frozen = Frozen(page.f)
    assert frozen.packed is None and cause in frozen.obstacle
    assert frozen.is_copied and frozen.copy()[0]() is type(page.held)


def test_a_name_that_is_computed_is_found_here_and_the_page_does_not_travel(lesson):
    frozen = Frozen(lesson("def square(x): return x * x\ndef f(): return eval('square(3)')").f)
    assert frozen.copy()[0]() == 9
    assert frozen.packed is None and "eval()" in frozen.obstacle


def test_a_librarys_own_generator_stays_the_one_that_it_seeds(lesson):
    source = "import random\nfrom random import gauss\ndef f(): random.seed(1); return gauss()"
    f = lesson(source).f
    assert Frozen(f).packed.copy()[0]() == f()


def test_the_libraries_that_it_needs_are_known(lesson):
    source = """
        from scipy.special import erf
        def f():
            import sympy.abc
            return erf(np.pi)
    """
    needed = {name.partition(".")[0] for name in Frozen(lesson(source).f).packed.libraries}
    assert {"numpy", "scipy", "sympy"} <= needed and "pandas" not in needed
