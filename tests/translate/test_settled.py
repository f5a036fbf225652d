"""A program leaves out the branches of a library's code that it cannot take, and only those."""

import pytest

from gdviz.translate import SubsetError
from gdviz.translate.compiler import functions
from tests.translate.sides import agree, program


@pytest.fixture
def as_a_library(monkeypatch):
    """Has the test's own source taken for a library's."""
    monkeypatch.setattr(functions, "is_authors", lambda filename: False)


def words_kept(source, words):
    """Return those of `words` that its program holds, having checked that it answers as Python."""
    assert agree(source)[0] == "returned"
    code = program(source)
    return [word for word in words if word in code]


LIBRARY = """
    from typing import Protocol, runtime_checkable
    @runtime_checkable
    class Sized(Protocol):
        def bulk(self): ...
    class Crate:
        def bulk(self):
            return 7
    class Clerk:
        def greet(self, name, loud=False):
            return describe(name, "shouted" if loud else None)
    def describe(thing, note=None):
        is_plain = note is None
        if isinstance(thing, Sized):
            return f"bulky {thing.bulk()}"
        if not is_plain:
            return f"noted {note}"
        return note or thing
    def rebinding(note=None):
        for _ in range(2):
            if note is not None:
                return "second time"
            note = 1
    def spread(*things, note=None, other=""):
        return [describe(thing, note) for thing in things], other
    def later(make):
        return describe(make())
"""


@pytest.mark.usefixtures("as_a_library")
@pytest.mark.parametrize(
    ("call", "kept"),
    [
        ("describe('a'), describe('b', None), Clerk().greet('c')", []),
        ("describe('a'), describe('b', note='')", ["noted"]),
        ("describe('a'), Clerk().greet('b'), Clerk().greet('c', loud=True)", ["noted", "shouted"]),
        ("describe('a'), [describe][0]('b', 1)", ["noted"]),
        ("describe('a'), describe(*['b', 1])", ["noted"]),
        ("Clerk().greet('a'), [Clerk().greet][0]('b', 1)", ["noted", "shouted"]),
        ("describe('a'), later(lambda: later(lambda: Crate()))", ["bulky"]),
        ("rebinding()", []),
        ("spread(), spread('a', 'b', other=1)", []),
        ("spread('a'), spread('b', other=[1], note=len('c'))", ["noted"]),
    ],
)
def test_a_librarys_branch_is_kept_only_if_the_program_could_take_it(call, kept):
    source = f"{LIBRARY}\n    def main():\n        return [{call}]"
    assert words_kept(source, ["bulky", "noted", "shouted"]) == kept


RECORDS = """
    from dataclasses import dataclass
    @dataclass
    class Ticket:
        stamp: object = None
    class Parcel:
        def __init__(self, tag=None):
            self.tag, self.weight = tag, 1
    class Letter:
        @property
        def tag(self):
            return 1
    def tagged(thing):
        thing.tag = 1
        return thing
    def sort(ticket, parcel):
        if isinstance(parcel, Letter):
            return "posted"
        if ticket.stamp is not None:
            return "stamped"
        return parcel.tag and "labelled"
    SPARE = Ticket(1)
"""


@pytest.mark.usefixtures("as_a_library")
@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Ticket(), Parcel()", []),
        ("Ticket(0), Parcel()", ["stamped"]),
        ("SPARE, Parcel()", ["stamped"]),
        ("[Ticket][0](1), Parcel()", ["stamped"]),
        ("Ticket(), Parcel(tag=1)", ["labelled"]),
        ("Ticket(), (lambda: tagged(Parcel()))()", ["labelled"]),
        ("Ticket(), (lambda: [Letter][0]())()", ["posted", "labelled"]),
    ],
)
def test_a_librarys_branch_is_kept_only_if_some_record_could_lead_there(given, kept):
    source = f"{RECORDS}\n    def main():\n        return sort({given})"
    assert words_kept(source, ["posted", "stamped", "labelled"]) == kept


UNREAD = """
    from typing import ClassVar
    class Switch:
        def __init__(self, on=None):
            self.on = on
    class Box:
        def __init__(self, inner):
            self.inner = inner
        @property
        def made(self):
            return Switch(1)
    @dataclass
    class Shared:
        on: ClassVar[int] = 1
    @dataclass
    class Unasked:
        on: int = field(init=False, default=1)
    SWITCH, BOX, UNASKED = Switch(1), Box(Switch(1)), Unasked()
    TABLE = {"a": SWITCH}
"""


@pytest.mark.usefixtures("as_a_library")
@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("0", "isinstance(SWITCH, Switch)"),
        ("Switch()", "SWITCH.on"),
        ("Switch()", "TABLE['a'].on"),
        ("BOX", "isinstance(it.inner, Switch)"),
        ("[BOX, Switch()][0]", "it.inner.on"),
        ("Box(Switch())", "it.made.on"),
        ("Shared()", "it.on"),
        ("UNASKED", "it.on"),
    ],
)
def test_a_library_sees_the_records_that_nothing_else_reads(given, read):
    source = f"{UNREAD}\n    def main():\n        it = {given}\n        return bool({read})"
    assert agree(source) == ("returned", "True")


@pytest.mark.usefixtures("as_a_library")
@pytest.mark.parametrize("attribute", ["__name__", "dtype"])
def test_a_library_is_refused_an_attribute_that_no_record_has(attribute):
    with pytest.raises(SubsetError, match=attribute):
        program(f"def main(thing):\n    return thing.{attribute} is None")


def test_a_librarys_class_is_left_out_if_nothing_could_make_it():
    source = """
        import gdviz as gd
        def main():
            return gd.minimize({}, (0, 0), gd.newton(), steps=1).player()
    """
    words = "the model fitted so far"
    assert words not in program(source.format("'x^2 + y^2'"))
    assert words in program(source.format("gd.logistic([1, 2], [0, 1])"))
