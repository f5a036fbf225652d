"""What a translated program holds, how it is called, and how code outside the subset is refused."""

import math
import re

import pytest

import gdviz as gd
from gdviz.kit.text.labels import use_labels
from gdviz.translate import SubsetError, evaluate, translate
from gdviz.translate.compiler.library import entries
from gdviz.translate.compiler.names import OUTER_LETTERS
from gdviz.widgets.natives import natives
from tests.translate.sides import agree, load, program

SHAPES = """
    class Shape:
        def __init__(self):
            self.side = 2
            self.notes = "an unread field"
        def area(self):
            "A docstring."
            return self.side * self.side
        def describe(self):
            return {1, 2}
    shape = Shape()
    shape.untranslatable = open
    def unused():
        return np.linalg.solve
    def main(scale: "an annotation" = 1):
        return shape.area()
"""


def test_only_what_is_reached_is_written():
    code = program(SHAPES)
    assert evaluate(code + ".main()") == 4
    for absent in ["describe", "unused", "solve", "docstring", "annotation", "untranslatable"]:
        assert absent not in code


def test_a_method_is_kept_only_if_some_call_could_be_of_it():
    source = """
        class Pen:
            def draw(self, shape):
                return self.size()
            def size(self):
                return 3
        class Deck:
            def draw(self):
                return {"not", "translated"}
            def size(self):
                return {"nor", "this"}
        def main():
            return [hasattr(Deck(), "draw"), Pen().draw(Deck())]
    """
    assert evaluate(program(source) + ".main()") == [True, 3]


def test_a_program_has_the_courses_wording_of_its_own_labels_and_no_others():
    english = "Give a number from {low} to {high}."
    use_labels({english: "`${high}` \\ {other}, {high}", "Run": "Uruchom"})
    try:
        code = translate({"read": gd.slider(1, 2, 1).read}, natives())
    finally:
        use_labels({})
    message = evaluate(
        f"(() => {{ try {{ {code}.read('3') }} catch (e) {{ return e.message }} }})()"
    )
    assert message == "`$2` \\ {other}, 2"
    assert "Uruchom" not in code


def test_the_same_code_gives_the_same_program_wherever_it_stands():
    source = SHAPES.replace("return shape.area()", "assert shape.area()")
    assert program(source) == program("\n\n" + source)


def test_provable_floats_use_native_operators():
    assert "y=(y*2)+1" in program("def main(x):\n y = float(x)\n y = y * 2 + 1\n return y")


def test_short_names_never_clash_however_many_there_are():
    variables = [f"v{i}" for i in range(40)]
    source = f"""
        rows = [[i] for i in range(1500)]
        again = rows[::-1]
        def main():
            {", ".join(variables)} = range(40)
            nested = lambda {", ".join(variables[:20])}: [v0 + v19 + v39 + w for w in (1, 2)]
            return [nested(*range(100, 120)), [a[0] - b[0] for a, b in zip(rows, again)]]
    """
    assert agree(source)[0] == "returned"


def test_nested_scopes_keep_their_record_and_the_variables_round_them():
    source = """
        class Shelf:
            def __init__(self, rows):
                self.rows = rows
            def views(self, gap):
                total = 0
                def add(amount=1):
                    nonlocal total
                    total += amount * len(self.rows)
                def each():
                    yield from self.rows
                add(), add(amount=2)
                pairs = [a * gap + b for a in self.rows for b in self.rows if 0 < a - b < gap]
                lazy = (lambda by: [by and row + gap for row in self.rows])(3)
                return total, pairs, lazy, list(each()), sum(x for x in self.rows if x and gap)
            def last(self, others):
                for self in others:
                    pass
                return self.rows
        def main():
            return Shelf([1, 2, 4]).views(3), Shelf([1]).last([Shelf([2])])
    """
    assert agree(source)[0] == "returned"


def test_no_variable_of_the_runtime_could_hide_a_short_name():
    code = " ".join(piece for pieces in entries().values() for piece in pieces[::2])
    assigned = set(re.findall(r"(?:let |[,(])(\w+)=", code))
    assert "e" in assigned
    assert [it for it in assigned if re.fullmatch(f"[{OUTER_LETTERS}]|[a-z]{{2,}}", it)] == []


def test_text_cannot_end_the_script_that_holds_it():
    code = program("def main(x):\n return ['</SCRIPT><!--', f'\\\\</script>{x}']")
    assert "</script" not in code.lower() and "<!--" not in code
    assert evaluate(code + ".main('a')") == ["</SCRIPT><!--", "\\</script>a"]


def test_values_cross_the_boundary_as_plain_javascript():
    source = """
        def twin(options): ...
        def main(given):
            return [given["a"][0].get("b"), twin({"k": (np.ones(1),)})["seen"], -math.inf]
    """
    code = program(source, {"twin": "(options) => ({seen: JSON.stringify(options)})"})
    assert evaluate(code + ".main({a: [{b: null}]})") == [None, '{"k":[[1]]}', -math.inf]


def test_two_programs_can_take_turns_on_one_page():
    code = program("def main():\n xs = []\n xs.extend(np.ones(1))\n return xs")
    turns = f"(([a, b]) => [a.main(), b.main(), a.main()])([{code}, {code}])"
    assert evaluate(turns) == [[1]] * 3


def test_a_value_error_is_an_error_with_that_name():
    code = program("def main():\n raise ValueError('why')")
    caught = (
        f"(()=>{{try{{{code}.main()}}catch(e){{return [e instanceof Error,e.name,e.message]}}}})()"
    )
    assert evaluate(caught) == [True, "ValueError", "why"]


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("{1, 2}", "a set"),
        ("(y := 1)", "':='"),
        ("global g", "'global'"),
        ("del x[0]", "'del'"),
        ("class Inner: pass", "a class inside"),
        ("with open(x): pass", "'with'"),
        ("f'{x:#_x}'", "the format '#_x'"),
        ("with np.errstate(all='raise'): pass", "'with'"),
        ("np.argsort(x)", "needs 'kind'"),
        ("'%d' % x", "is not translated"),
        ("'{}'.format(x)", "is not translated"),
        ("print(x)", "print is not"),
        ("np.percentile(x, 5)", "np.percentile"),
        ("np.random.rand()", "np.random."),
        ("np.random.default_rng(1)", "np.random."),
        ("series.sum()", "Series"),
        ("gd.show(x)", "gd.show is not"),
        ("np.uint8(x)", "uint8"),
        ("math.gamma(x)", "math.gamma"),
        ("np.nothing", "does not exist"),
        ("np.sum(x, keepdims=True)", "keepdims"),
        ("x.sum(keepdims=True)", "this form of .sum()"),
        ("x.resize(2)", ".resize is not"),
        ("x.los", ".los"),
        ("x.dtype", ".dtype"),
        ("x.__class__", ".__class__"),
        ("x[1, 2, 3]", "two dimensions"),
        ("Plain.size = 1", "changing a module or a class"),
        ("isinstance(x, x)", "computed type"),
        ("hasattr(x, x)", "computed name"),
        ("Child()", "inherits"),
        ("Sum()", "Sum.__add__"),
        ("helper()", "needs 'a'"),
        ("helper(1, 2)", "at most 1"),
        ("missing", "'missing' is not defined"),
        ("letters", "of type set"),
        ("knot", "holds itself"),
        ("cube", "shape (1, 1, 1)"),
        ("wide", "int64"),
        ("return 1j", "complex"),
        ("textwrap.dedent(x)", "textwrap.dedent is not"),
        ("for y in x: pass\n    else: pass", "on a loop"),
        ("try: pass\n    except Exception: pass", "catching Exception"),
    ],
)
def test_refusals_give_the_line_and_the_cause(statement, words):
    source = f"""def main(x):
    pass
    {statement}
import textwrap, pandas, gdviz as gd
series = pandas.Series([1.0])
def helper(a): pass
class Plain: size = 0
class Child(Plain): pass
class Sum:
    def __add__(self, other): pass
letters, cube, knot = set("ab"), np.ones((1, 1, 1)), []
knot.append(knot)
wide = np.array([2**60])
"""
    with pytest.raises(SubsetError) as refusal:
        program(source)
    assert words in refusal.value.msg
    assert refusal.value.filename.endswith(".md")
    assert refusal.value.lineno == 3 + ("except" in statement)


def test_every_obstacle_is_listed_at_its_own_line_in_order():
    source = """import textwrap
def helper(x):
    return np.fft.rfft(np.fft.ifft(x))
def main(x):
    with open(x) as file:
        letters = {file, x.strides}
    y = textwrap.fill(x).strides
    return helper(y), np.fft.ifft(2)
"""
    with pytest.raises(SubsetError) as refusal:
        program(source)
    assert {obstacle.filename for obstacle in refusal.value.obstacles} == {refusal.value.filename}
    assert [obstacle[1:] for obstacle in refusal.value.obstacles] == [
        (3, "np.fft.rfft(np.fft.ifft(x))", "np.fft.rfft is not translated"),
        (3, "np.fft.ifft(x)", "np.fft.ifft is not translated"),
        (5, "with open(x) as file:", "'with' is not translated"),
        (6, "{file, x.strides}", "a set is not translated"),
        (7, "textwrap.fill(x)", "textwrap.fill is not translated"),
        (7, "textwrap.fill(x).strides", ".strides is not translated"),
        (8, "np.fft.ifft(2)", "np.fft.ifft is not translated"),
    ]


def test_a_stand_in_takes_the_place_of_a_function_however_it_is_reached():
    source = """
        said, speakers = [], [print]
        def say(*words, sep=" "):
            said.append(sep.join(words))
        def main():
            print("a", "b", sep="-")
            speakers[0]("c", "d", sep="+")
            return said
    """
    namespace = load(source)
    code = translate({"main": namespace["main"]}, stand_ins={print: namespace["say"]})
    assert evaluate(code + ".main()") == ["a-b", "c+d"]


def test_each_call_starts_from_the_data_as_they_stood_and_only_natives_remember():
    source = """
        class Tally:
            seen = [0]
            def __init__(self):
                self.count = 1
            def __call__(self, calls=[0]):
                self.count += 1
                self.seen.append(1)
                calls.append(1)
                table["start"] *= 2
                return [self.count, len(Tally.seen), len(calls), start, up(), visits()]
        def counter(count=5):
            def up():
                nonlocal count
                count += 1
                return count
            return up
        def visits(): ...
        start, up, main = np.ones(1), counter(), Tally()
        table = {"start": start}
    """
    code = program(source, {"visits": "(n => () => ++n)(0)"})
    first, second = evaluate(f"(({{main}}) => [main(), main()])({code})")
    assert first == [2, 2, 2, [2], 6, 1]
    assert second == [2, 2, 2, [2], 6, 2]
