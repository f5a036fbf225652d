"""Which engine a lab gets, what the author is told, and what is stored."""

import decimal
import logging
import platform
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import gdviz as gd
from gdviz.labs.check import trials
from gdviz.labs.engines import precomputed
from gdviz.labs.engines.grid import Grid
from gdviz.labs.engines.lookup import finder
from gdviz.labs.engines.sharing import files_of
from gdviz.labs.panel import Panel
from gdviz.widgets.display import to_html

DRAFTS = Path(__file__).parent / "drafts"


def block(source):
    return f'```python exec="on"\nimport gdviz as gd\n{source}\n```\n'


def test_a_lab_that_leaves_javascript_gets_one_line_with_the_cause_and_weight(caplog):
    from scipy.special import erf

    lab = gd.lab(lambda x=gd.slider(0, 1, 0.5): erf(x))
    with caplog.at_level(logging.INFO):
        assert 'data-engine="precomputed"' in to_html(lab)
    (record,) = caplog.records
    assert record.levelname == "INFO" and lab.engine == "precomputed"
    assert all(part in record.message for part in ("erf", "cannot use scipy", " kB"))


def test_insisting_on_javascript_lists_every_obstacle(lesson):
    source = """
        @gd.lab(engine="javascript")
        def lab(k=gd.slider(1, 5)):
            spectrum = np.fft.fft([k])
            return np.linalg.svd(np.eye(2))[1] + abs(spectrum)
    """
    with pytest.raises(SyntaxError, match=r"(?s)line 6: np.fft.fft.*line 7: np.linalg.svd"):
        to_html(lesson(source).lab)


def test_an_unknown_engine_is_named():
    with pytest.raises(ValueError, match='Did you mean "python"'):
        gd.lab(engine="pyton")(lambda: 1)


def test_where_no_engine_serves_each_gives_its_reason_and_the_remedies(new_course):
    names = ["beta-binomial.md", "pendulum.md"]
    log = new_course({name: (DRAFTS / name).read_bytes() for name in names}).build(status=1)
    assert log.count("cannot run on any engine") == log.count("`python_packages: [scipy]`") == 2
    assert log.count('"javascript": ') == log.count('"python": ') == log.count("fewer states") == 2
    assert "and the limit is 2,000" in log and "start is typed or dragged" in log


def grid(function, presets=None, positions=40):
    return Grid(Panel(function, presets or {}), positions)


def settings(grid, name):
    return grid.dials()[name].settings


def test_a_step_is_kept_and_presets_are_exact():
    listed = grid(lambda k=gd.slider(0.1, 0.7, 0.2, step=0.2): k, {"P": {"k": 2 / 3}})
    assert settings(listed, "k") == ["0.1", "0.2", "0.3", "0.5", "2/3", "0.7"]


@pytest.mark.parametrize("most", [10, 23, 40])
@pytest.mark.parametrize(
    ("low", "high", "log"),
    [(0, 1, False), (0.005, 1.2, False), (-3e-9, 7e-9, False), (1e-4, 30, True)],
)
def test_a_slider_without_a_step_gets_from_ten_to_forty_positions(low, high, log, most):
    slider = gd.slider(low, high, log=log)
    values = grid(lambda x=slider: x, positions=most).dials()["x"].values
    assert 10 <= len(values) <= most and (values[0], values[-1]) == (low, high)
    strides = np.diff(np.log(values) if log else values)
    assert strides == pytest.approx(strides.mean(), rel=0.05)


def test_a_control_that_is_out_of_sight_adds_no_states_and_each_state_is_found():
    def lab(
        kind=gd.choice(["a", "b"]),
        p=gd.slider(1, 30, step=1, when={"kind": "a"}),
        q=gd.slider(1, 50, step=1, when={"kind": "b"}),
        flag=gd.toggle(),
    ):
        return 1

    listed = grid(lab)
    find = finder(listed.dials())
    assert listed.count() == len({find(state)["number"] for state in listed.states()}) == 160
    typed = find({"kind": "a", "p": "29/4", "flag": "false"})
    assert typed["number"] == find({"kind": "a", "p": "7", "flag": "false"})["number"]
    assert typed["snapped"]["p"][0] == "7"
    assert find({"kind": "a", "p": "31", "flag": "false"})["control"] == "p"


def test_what_states_share_is_stored_once_and_each_comes_back_whole():
    chance = random.Random(1)
    pictures = [f'<g><path d="{chance.randbytes(2000).hex()}"/></g>' for _ in range(20)]
    pages = [
        f"<div>{a}<p>{k}</p>{b}</div>" for k, a in enumerate(pictures[:10]) for b in pictures[10:]
    ]
    replies = {3 * at: {"html": html} for at, html in enumerate(pages)} | {1: {"error": "No."}}
    files, firsts = files_of(replies)
    assert len(str(files)) < 1.2 * len(str(pictures))
    for number, reply in replies.items():
        found = files[np.searchsorted(firsts, number, "right") - 1][number]
        pieces = found.get("html", [])
        html = "".join(p if isinstance(p, str) else files[len(firsts) + p[0]][p[1]] for p in pieces)
        assert (html, found.get("error")) == (reply.get("html", ""), reply.get("error"))


def test_too_large_a_total_is_refused_early_with_its_estimate(monkeypatch, capfd):
    monkeypatch.setattr(precomputed, "MOST_BYTES", 10**6)

    @gd.lab(engine="precomputed")
    def lab(k=gd.slider(1, 2000, step=1)):
        __import__("os").write(2, b".")
        return random.Random(k).randbytes(10_000).hex()

    with pytest.raises(SyntaxError, match=r"would take about 2\d MB, and the limit is 1 MB"):
        to_html(lab)
    assert capfd.readouterr().err.count(".") < 20


COUNTED = """
import sys
from scipy.special import erf
@gd.lab
def lab(k=gd.slider(0, 3, step=1)):
    sys.stderr.write(f"<{k}>")
    return erf(k) + float(open("offset.txt").read())
lab
"""


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_states_are_cached_until_what_they_came_from_changes(new_course, start):
    course = new_course({"index.md": block(COUNTED), "offset.txt": "0"})
    assert "<3>" in course.build(GDVIZ_START_METHOD=start)
    course.write({"index.md": "More\n\n" + block("1 + 1") + block(COUNTED)})
    log = course.build()
    assert "<3>" not in log and 'index.md:12: the lab lab runs on "precomputed"' in log
    assert list(course.site.glob("assets/gdviz/parts/data-*.js"))
    course.write({"offset.txt": "1"})
    assert "<3>" in course.build()


def test_nothing_from_a_removed_solution_goes_with_a_lab(new_course):
    solution = block("def worked(x): return x * 271828\nkey = [1, 271828]").replace("\n", "\n    ")
    labs = "".join(
        block(f"gd.lab(lambda x=gd.slider(2, 4, step=1): {value} % 7)")
        for value in ("worked(x)", "key[0]")
    )
    course = new_course({"index.md": f"??? solution\n\n    {solution}\n\n{labs}"})
    log = course.build(GDVIZ_SOLUTIONS="removed")
    assert "code from a solution" in log and "key from a solution" in log
    assert course.html().count('data-engine="precomputed"') == 2
    assert not any(b"271828" in content for content in course.published().values())


def test_a_lab_leaves_the_pages_data_and_generators_as_they_were(lesson):
    source = """
        import random
        np.random.seed(5)
        tally = []
        @gd.lab(engine="precomputed")
        def lab(k=gd.slider(1, 2, step=1)):
            tally.append(k)
            return [len(tally), np.random.rand()]
    """
    page = lesson(source)
    first = np.random.RandomState(5).rand()
    assert f'>1</p><p class="gd-words">{gd.number(first)}<' in to_html(page.lab)
    assert page.tally == [] and np.random.rand() == first


def test_a_question_in_a_lab_is_refused():
    with pytest.raises(TypeError, match="cannot show a question"):
        to_html(gd.lab(lambda k=gd.slider(1, 2): gd.ask("Why?", k)))


def test_what_overflows_in_the_browser_is_precomputed():
    lab = gd.lab(lambda k=gd.slider(1, 20, step=1): f"{(np.array([False, True]) * 9)[1] ** k}")
    assert lab.engine == "precomputed"


def test_a_refusal_names_what_differs_between_machines():
    with pytest.raises(SyntaxError, match="overflowed its 32 bits"):
        to_html(gd.lab(lambda k=gd.number_box(12): f"{(np.array([False, True]) * 9)[1] ** k}"))
    with pytest.raises(SyntaxError, match="use `sorted` on a set"):
        to_html(gd.lab(lambda k=gd.number_box(9): str([*{at / 10 for at in range(k)}, 1])))


def test_a_printed_set_may_have_another_order_in_the_browser():
    lab = gd.lab(lambda k=gd.number_box(7): print({(at, at / 10) for at in range(k)}))
    assert lab.engine == "python"


def test_an_engine_that_never_ends_where_python_does_passes_the_lab_on(monkeypatch):
    monkeypatch.setattr(trials, "PATIENCE", 1)

    @gd.lab
    def lab(k=gd.slider(1, 2, step=1)):
        while platform.system() == "Emscripten":
            pass
        return k

    assert lab.engine == "precomputed"


def test_a_call_gives_what_the_page_shows(lesson):
    source = """
        rng = np.random.default_rng(1)
        @gd.lab(engine="precomputed")
        def lab(k=gd.slider(1, 2, step=1)):
            return f"{rng.normal()} {np.random.normal()} {np.random.default_rng().normal()}"
    """
    lab = lesson(source).lab
    assert lab() == lab() and lab() in to_html(lab)


def test_a_run_starts_from_the_libraries_settings_and_leaves_them():
    @gd.lab(engine="python")
    def lab(x=gd.number_box(3.0)):
        print(np.array([1 / x]), decimal.Decimal(1) / 7)
        np.set_printoptions(precision=1)

    with np.printoptions(precision=3), decimal.localcontext(prec=4):
        assert "[0.333] 0.1429" in to_html(lab)
        assert np.get_printoptions()["precision"] == 3


def test_the_browsers_newer_python_answers_as_the_authors_does():
    @gd.lab(engine="python")
    def lab(k=gd.number_box(10, 1, 20)):
        values, _ = np.linalg.eig([[k, 1], [1, k]])
        print(sum([0.1] * k) == k / 10, values.dtype, repr(np.arange(k)))

    assert "array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])" in to_html(lab)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (np.linalg.eigvals([[0, -1], [1, 0]]), "(0 + 1i, 0 − 1i)"),
        (0.5 - 2e-7j, "0.5 − 2×10⁻⁷i"),
        (3**700, str(3**700)),
        (np.array([-(2**60), 1]), "(−1152921504606846976, 1)"),
        (np.array([True, False]), "(yes, no)"),
        (Fraction(1, 3), "1/3"),
    ],
    ids=range(6),
)
def test_every_kind_of_number_is_shown_whole(value, shown):
    assert f">{shown}</p>" in to_html(gd.lab(lambda: value, engine="precomputed"))


def test_a_figure_with_its_axes_is_shown_once():
    import matplotlib.pyplot as plt

    html = to_html(gd.lab(lambda: plt.subplots(), engine="precomputed"))
    assert html.count('role="img"') == 1


def test_a_running_generator_gives_no_one_answer():
    counts = (k for k in range(1000))
    with pytest.raises(SyntaxError, match="start the generator inside the lab"):
        to_html(gd.lab(lambda k=gd.slider(1, 2, step=1): next(counts)))


def test_files_that_a_slider_chooses_cannot_all_be_known(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for day in range(3):
        Path(f"{day}.txt").write_text(str(day), "utf-8")
    by_slider = gd.lab(lambda day=gd.slider(0, 3, step=1): Path(f"{day}.txt").read_text("utf-8"))
    by_choice = gd.lab(lambda day=gd.choice(range(3)): Path(f"{day}.txt").read_text("utf-8"))
    assert (by_slider.engine, by_choice.engine) == ("precomputed", "python")
