"""What a lab's page leaves out comes when it is needed, and is what Python gives."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.learner import settled

LESSON = """
```python exec="on"
import gdviz as gd

@gd.lab("Map")
def hills(f=gd.formula_box("(x^2 + 10y^2)/2", label="Loss"), rate=gd.slider(0.05, 0.15, 0.1)):
    return gd.minimize(f, [10, 1][: len(f.variables)], gd.gradient_descent(rate))

hills
```
"""
TITLED = """
```python exec="on"
import gdviz as gd

@gd.lab("Data")
def plotted(data=gd.data_box("t, y\\n1, 2\\n3, 4", label="Data")):
    across, up = list(data)[0], list(data)[-1]
    return gd.figure(gd.dots(data[across], data[up]), x=across, y=up)

plotted
```
"""


@pytest.fixture(scope="module")
def site(build):
    return build({"index.md": LESSON, "titled.md": TITLED})


@pytest.fixture
def programs(page):
    """The whole programs that the page asks for."""
    asked = []
    page.on("request", lambda request: asked.extend(re.findall("parts/program", request.url)))
    return asked


def xs(lab):
    cells = lab.locator("tbody td:nth-child(2)").all_inner_texts()
    return [float(cell) for cell in cells[:60]]


@pytest.mark.parametrize("how", ["by the engine", "at once"])
def test_blank_rows_are_filled_before_they_are_seen(site, visit, programs, how):
    assert f"{10 * 0.9**50:.6g}" not in (site / "index.html").read_text("utf-8")
    lab = visit(site).locator("gd-lab")
    player = lab.locator("gd-player")
    if how == "by the engine":
        lab.get_by_role("button", name="Step").hover()
        player.page.wait_for_function("it => it.rows[50].textContent", arg=player.element_handle())
    player.evaluate("player => player.show(70)")
    assert xs(lab) == pytest.approx([10 * 0.9**k for k in range(60)], rel=1e-5)
    expect(lab.get_by_role("status")).to_contain_text(f"Gradient size {10 * 0.9**70:.6g}")
    expect(lab.locator(".gd-head")).to_have_count(1)
    assert programs == []


def test_other_formulas_and_mistakes_need_nothing_more(site, visit, programs):
    lab = visit(site).locator("gd-lab")
    for typed in ["x^2 - y^2", "x^4 + y^4", "ln(x - 9) + y", "99x^2 + y^2", "sin(x", "x/2y"]:
        lab.get_by_role("textbox", name="Loss").fill(typed)
        settled(lab)
    expect(lab.get_by_role("alert")).to_contain_text("ambiguous")
    assert programs == []


def test_a_branch_that_the_check_never_took_loads_the_whole_program(site, visit, programs, faults):
    page = visit(site, over="http")
    lab, box = page.locator("gd-lab"), page.get_by_role("textbox", name="Loss")
    page.route("**/program-*.js", lambda route: route.abort())
    box.fill("x^2")
    expect(lab.get_by_role("alert")).to_contain_text("could not be loaded")
    faults.clear()
    page.unroute_all()
    box.fill("2x^2")
    settled(lab).get_by_role("button", name="Step").click()
    expect(lab.get_by_role("img")).to_have_accessible_name(re.compile("curve|graph"))
    expect(lab.get_by_role("row").last).to_have_text(re.compile(r"^1\s*10\s*40\s*6\s*72$"))
    assert len(programs) == 2


def test_maths_that_only_a_learner_brings_is_set(site, visit, programs):
    lab = visit(site, "titled.html").locator("gd-lab")
    expect(lab).to_have_attribute("data-engine", "javascript")
    lab.get_by_role("textbox", name="Data").fill("t, $\\theta_1$\n1, 2\n3, 4")
    expect(lab.locator("text.gd-name")).to_have_text(["t", "θ1"])
    assert len(programs) == 1
