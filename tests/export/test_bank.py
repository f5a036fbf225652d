"""The Moodle question bank, read and marked by Moodle's rules."""

import json
import random
import re
import shutil
from base64 import b64decode
from html import unescape
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from click.testing import CliRunner

import gdviz as gd
from gdviz.cli import main
from gdviz.export.moodle import records
from gdviz.export.moodle.content import Surroundings
from gdviz.export.moodle.marks import Unmarkable, numerical
from gdviz.export.moodle.mathjax import for_mathjax
from gdviz.export.moodle.records import category
from gdviz.export.moodle.tree import parsed
from gdviz.lesson.typeset import encode_macros
from gdviz.widgets.page import begin_page
from tests.marking import mark

INF = float("inf")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return shutil.copytree(Path(__file__).parent / "bank", tmp_path_factory.mktemp("bank") / "it")


def export(course, *lesson):
    output = course / "out" / "questions.xml"
    output.unlink(missing_ok=True)
    arguments = ["export", *map(str, lesson), "-f", str(course / "mkdocs.yml"), "-o", str(output)]
    return CliRunner().invoke(main, arguments), output


def steps(path):
    return [each.replace("//", "/").strip() for each in re.split("(?<!/)/(?!/)", path)]


def by_category(output):
    found = {}
    for entry in fromstring(output.read_bytes()):
        if entry.get("type") == "category":
            current = found[tuple(steps(entry.findtext("category/text"))[2:])] = []
        else:
            current.append(entry)
    return found


@pytest.fixture(scope="module")
def exported(course):
    result, output = export(course)
    assert result.exit_code == 0, result.output
    return result.output, by_category(output)


RATES = ("1. Is a < b & c/d?",)


def test_lessons_and_drills_are_categories_and_the_rest_is_listed(exported):
    said, bank = exported
    assert [(path, len(entries)) for path, entries in bank.items()] == [
        (RATES, 2),
        (("Drills",), 3),
        (("Drills", "Practice 1"), 3),
        (("Drills", "Practice 2"), 1),
    ]
    listed = [line for line in said.splitlines() if line.startswith("  index.md: ")]
    reasons = [
        "Tick two.*part marks",
        "pair.*several",
        "even.*function",
        "prediction",
        "2 of 3 .*formula",
    ]
    for line, words in zip(listed, reasons, strict=True):
        assert re.search(words, line)


def test_a_number_has_its_maths_tolerance_hints_and_solution(exported):
    question = exported[1][RATES][0]
    formulas = re.findall(r"\\[(\[](.*?)\\[)\]]", question.findtext("questiontext/text"))
    assert [unescape(tex).replace(" ", "") for tex in formulas] == [
        r"\lVert\mathbf{x}\rVert<{\color{#2160b4}{\frac{a}{2}}}",
        r"\left\lbrace\mathbb{R}\right.",
        r"{\text{5}\%\text{off}}",
        r"\mathbf{x}\leftarrow\frac{\mathbf{x}}{2}\tag{1.1}",  # the equation that it refers to
    ]
    right, sign, large = question.findall("answer")
    assert [right.get("fraction"), *map(right.findtext, ["text", "tolerance"])] == [
        "100",
        "0.25",
        "0.00125",
    ]
    assert (sign.get("fraction"), sign.findtext("feedback/text")) == ("0", "<p>Mind the sign.</p>")
    assert "<em>large</em>" in large.findtext("feedback/text")

    solution, figure = question.find("generalfeedback")
    assert f'src="@@PLUGINFILE@@/{figure.get("name")}"' in solution.text
    assert "Answer: 0.25" in solution.text and "the drills" in solution.text
    assert "href" not in solution.text
    picture = fromstring(b64decode(figure.text))
    assert picture.tag == "{http://www.w3.org/2000/svg}svg" and "viewBox" in picture[-1][0].attrib
    assert "--gd-blue:#2160b4" in picture[0].text and ".gd-grid" in picture[0].text


def test_a_choices_text_stays_text(exported, course):
    question = exported[1][RATES][1]
    text, image = question.find("questiontext")
    plain = " ".join(unescape(re.sub("<[^>]*>", "", text.text)).split())
    assert plain == r"Is a<b && c ]]> \(d\) true of {f(n)} @@PLUGINFILE@@ in ?"
    assert not re.search(r"\\\(|\{|\(n\)|@@PLUGINFILE@@[^/]", text.text)  # for Moodle's filters
    assert b64decode(image.text) == (course / "docs/part/dot.svg").read_bytes()
    assert not re.search(r"<\S", question.findtext("name/text"))
    assert [
        (each.get("fraction"), each.findtext("text"), each.findtext("feedback/text"))
        for each in question.findall("answer")
    ] == [
        ("0", "1 &amp; 2", "<p>Neither.</p>"),
        ("100", r'<span class="nolink">\(x &lt; 1\)</span>', ""),
        ("0", "<code>&lt;b&gt;</code>", ""),
    ]


def entry_for(question):
    begin_page()
    element = parsed(question._repr_html_()).find(".//gd-question")
    return fromstring(records.question(element, "name", Surroundings(Path(), "", {})))


def moodle_grade(entry, response):
    """As qtype_numerical grades a finished attempt, whatever it has warned of on the way."""
    number = r"(?P<number>[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)"
    is_left = entry.findtext("unitsleft") == "1"
    parts = re.fullmatch(
        f"(?P<unit>.*?){number}" if is_left else f"{number}(?P<unit>.*)", response.replace(" ", "")
    )
    value, tolerance = (float(entry.findtext(f"answer/{it}")) for it in ["text", "tolerance"])
    if not parts or abs(float(parts["number"]) - value) > tolerance:
        return 0
    is_known = parts["unit"] in [each.text for each in entry.iter("unit_name")]
    is_graded = entry.findtext("unitgradingtype") in ("1", "2")
    return 1 - float(entry.findtext("unitpenalty")) if is_graded and not is_known else 1


@pytest.mark.parametrize(
    ("unit", "right", "wrong"),
    [
        ("m/s", ["9.8 m/s", "9.8m / s"], ["9.8 km", "9.8 m/s^2", "9.8/2 m/s", "9.8 M/S", "5 m/s"]),
        ("m/s^2", ["9.8 m/s^2", "9.8 m/s²"], ["9.8 m/s", "9.8 m/s^3"]),
        ("N m", ["9.8 N m", "9.8 Nm", "9.8 N·m", "9.8 N*m"], ["9.8 mN", "9.8 N"]),
        ("kg*m^-3", ["9.8 kg m^-3", "9.8 kg·m⁻³", "9.8 kg*m^-3"], ["9.8 kg m^3"]),
        ("°C", ["9.8 °C", "9.8 degC"], ["9.8 °F", "9.8 K"]),
        ("μm", ["9.8 μm", "9.8 um"], ["9.8 mm"]),
        ("kΩ", ["9.8 kΩ", "9.8 kohm"], ["9.8 Ω"]),
        ("%", ["9.8%"], ["9.8 ppm"]),
        ("$", ["$9.8"], ["£9.8", "-$9.8"]),
    ],
)
def test_no_other_unit_passes_and_the_question_says_what_does(unit, right, wrong):
    question = gd.ask("?", 9.8, unit=unit)
    entry = entry_for(question)
    examples = re.search("as in (.*), with", entry.findtext("questiontext/text"))[1]
    for response in [*right, *examples.replace("123", "9.8").split(" or ")]:
        assert mark(response, question.key)["outcome"] == "correct", response
        assert moodle_grade(entry, response) == 1, response
    assert [moodle_grade(entry, response) for response in wrong] == [0] * len(wrong)


def test_a_unit_that_would_run_into_the_number_is_refused():
    with pytest.raises(Unmarkable, match="unit"):
        entry_for(gd.ask("?", 5, unit="1/s"))


def test_a_wrong_tick_costs_everything(exported):
    ticks = exported[1]["Drills",][1]
    assert ticks.findtext("name/text") == "2 · Tick one. Choose all that apply."
    assert ticks.findtext("single") == "false"
    assert [each.get("fraction") for each in ticks.findall("answer")] == ["-100", "100", "-100"]
    assert ticks.findtext("answer/feedback/text") == "<p>Not a.</p>"


def test_code_keeps_its_lines_and_a_tab_its_name(exported):
    question = exported[1]["Drills",][2]
    program, number = (each.findtext("text") for each in question.findall("answer"))
    for html in program, question.findtext("generalfeedback/text"):
        assert "<pre><code>if a:\n    b\n</code></pre>" in html
    assert number == "- 3"
    words = re.sub("<[^>]*>", " ", question.findtext("questiontext/text")).split()
    assert words == ["Which?", "C", "this", "R", "that"]


def test_one_lesson_has_only_its_own_and_none_writes_nothing(exported, course):
    assert list(by_category(export(course, course / "docs/part/rates.md")[1])) == [RATES]
    (course / "docs/empty.md").write_text("# Empty")
    result, output = export(course, course / "docs/empty.md")
    assert result.exit_code == 1 and "no question" in result.output and not output.exists()


@pytest.mark.parametrize("name", ["a/b", "/a//b/", "$course$", "]]>"])
def test_a_categorys_name_comes_back_whole(name):
    assert steps(fromstring(category(name, name)).findtext("category/text")) == ["top", name, name]


@pytest.mark.parametrize(
    ("tex", "written"),
    [
        (r"\twice\alpha b\twice\beta", r"\alpha\alpha b\beta\beta"),
        (r"\late{a}", r"aa"),
        (r"\renewcommand{\twice}{c}\twice", "c"),
        (r"\ce{H2O}\cancel x", r"\require{mhchem}\require{cancel}\ce{H2O}\cancel x"),
        (r"\pu{3 kJ}\centerdot\ket0", r"{3~\mathrm{kJ}}\centerdot|{0}\rangle"),
        (r"\begin{dcases}\bm x\end{dcases}", r"\begin{cases}\boldsymbol{x}\end{cases}"),
    ],
)
def test_macros_are_written_out(tex, written):
    html = for_mathjax(tex, False, encode_macros({"twice": "#1#1"}), (r"\def\late#1{\twice{#1}}",))
    assert html == rf'<span class="nolink">\({written}\)</span>'


def moodle_marks(answers, response):
    """As qtype_numerical does, from numbers that PHP has stored with 14 digits."""
    for answer in answers:
        value, tolerance = (float(f"{each:.14g}") for each in answer[:2])
        tolerance += 1e-14 * max(tolerance, abs(value), 1e-14)
        if value - tolerance <= response <= value + tolerance:
            return answer.is_right, answer.hint
    return False, None


def test_moodle_marks_each_response_as_the_lesson_does():
    draw = random.Random(0)
    for _ in range(40):
        size = 10.0 ** draw.randint(-12, 12)
        a, b, c = sorted(draw.uniform(-1, 1) * size for _ in range(3))
        ends, whole = (draw.random() < 0.5, draw.random() < 0.5), draw.randint(-(10**7), 10**7)
        beyond = gd.between(b, c, inclusive=(not ends[1], ends[0]))
        for question, responses in [
            (
                gd.ask("?", a, 0.01, {-a: "sign"}),
                [a * k for k in (1, 0.9901, 0.9899, 1.0101, -1, 0)],
            ),
            (gd.ask("?", a, within=size / 7), [a + size / k for k in (7.001, 6.999, -7.001)]),
            (
                gd.ask("?", whole, hints={gd.between(whole + 1, INF): "big"}),
                [whole + k for k in (-1, 0, 1)],
            ),
            (
                gd.ask("?", gd.between(a, b, inclusive=ends), 0.005, hints={beyond: "big"}),
                [end + size * k for end in (a, b, c) for k in (-1e-9, 0, 1e-9)],
            ),
        ]:
            key = json.loads(json.dumps(question.key))
            for response in responses:
                ours = mark(repr(response), key)
                expected = ours["outcome"] == "correct", ours["hint"]
                assert moodle_marks(numerical(key), response) == expected, (key, response)


@pytest.mark.parametrize(
    ("answer", "options"),
    [
        (10**13 + 1, {}),
        (10**20, {}),
        (3 - 2j, {}),
        (gd.multiple_of([2, 1]), {}),
        (gd.antiderivative("x"), {}),
        (1e15, {"within": 0.5}),
        (gd.between(1e-20, 1), {}),
        (gd.between(1, INF), {}),
        (gd.between(0, 1, as_interval=True), {}),
    ],
)
def test_what_moodle_would_mark_otherwise_is_refused(answer, options):
    with pytest.raises(Unmarkable):
        numerical(gd.ask("?", answer, **options).key)
