"""With every label replaced, no English is left. The author's own words here are all Greek."""

import json
import re

import pytest
from playwright.sync_api import expect

from gdviz.lesson.catalogue import catalogue
from tests.browser.learner import finish_players, press, settled

pytestmark = pytest.mark.usefixtures("few_states")

METHODS = """
# Α

```python exec="on"
import gdviz as gd

line = gd.least_squares("a*x + b", [1, 2, 3], [2, 3, 5])
classes = gd.logistic([1, 2, 3, 4], [0, 0, 1, 1])
methods = [
    gd.gradient_descent(0.1), gd.momentum(0.1), gd.nesterov(0.1), gd.adagrad(0.1),
    gd.rmsprop(0.1), gd.adam(0.1), gd.sgd(0.1, 1), gd.newton(), gd.backtracking(), gd.bfgs(),
    gd.nelder_mead(), gd.gauss_newton(), gd.levenberg_marquardt(),
]
runs = [gd.minimize(line, (0, 0), method, steps=2) for method in methods]
runs.append(gd.minimize("x^2", (-1, 3), gd.golden_section(), steps=2))
for run in runs:
    gd.show(run.predict())

separated = gd.minimize(classes, (0, 0), gd.newton(), steps=30)
gd.show(separated.player(lambda step: step.fit()))
gd.show(gd.race({"α": runs[0], "β": runs[1], "γ": runs[7]}).table())
gd.table({"α": [True, False, float("nan")]})
```
"""
WIDGETS = """
# Β

```python exec="on"
import gdviz as gd

@gd.lab(presets={"Α": {"r": 1.0}})
def first(f=gd.formula_box("x^2", variables="x"), r=gd.slider(0, 2, 0.25), n=gd.toggle(False)):
    return gd.minimize(f, 2, gd.newton() if n else gd.gradient_descent(r))

first
```

```python exec="on"
@gd.lab("Β")
def second(d=gd.data_box("x,y\\n1,2\\n2,3\\n3,5"), p=gd.point(0, 1), m=gd.choice([1, 2])):
    loss = gd.least_squares("a*x + b", d["x"], d["y"])
    plain = gd.minimize(loss, p, gd.gradient_descent(0.1 * m), budget=30)
    return gd.race({"α": plain, "β": gd.minimize(loss, p, gd.sgd(0.1, 1), budget=30)})

second
```

```python exec="on"
gd.show(gd.ask("Α;", (1, 2), solution="Β"))
gd.show(gd.ask("Β;", gd.between(0, 1)))
gd.show(gd.ask("Γ;", 1, choices=[1, 2]))
gd.show(gd.practice([gd.ask("Δ;", "2x")]))
gd.minimize("x^2", 2, gd.gradient_descent(0.1), steps=3).predict()
```

```python exec="on"
import matplotlib.pyplot as plt

plt.plot([0, 1], label="α")
plt.gca().set(xlabel="β", ylabel="γ")
plt.legend()
```

??? solution
    Β

```python exec="on" editable="yes"
1 + 1
```
"""
# Whatever can be seen or heard, hidden or not, and each word that a script has yet to show.
EVERYTHING_SAID = """() => {
    const page = document.body.cloneNode(true)
    for (const each of page.querySelectorAll("script, style, annotation, samp")) each.remove()
    const said = []
    for (const each of page.querySelectorAll("*")) {
        for (const node of each.childNodes) if (node.nodeType === 3) said.push(node.data)
        for (const { name, value } of each.attributes) {
            if (/^(aria-(label|valuetext)|title|alt|placeholder)$/.test(name)) said.push(value)
        }
    }
    return said.join(" ")
}"""
TYPED = {
    "f": [
        *("-x^2", "x^3", "ln(x - 1)", "ln(-x)", "x", "1", "|x|", "x^4"),
        *("", "(x", "x)", "x +", "x = 1", "x ? 1", "q", "x, 1", "2 3", "x+" * 1000 + "x"),
    ],
    "r": ["1", "2", "0.5", "9", "?", "1/0", "1,000", ""],
    "d": ["", "x,y", "x,y\n1,2\n3", "x,x\n1,2", 'x,y\n"1,2', "x,y\n1,2\n2,?\n3,4", "x,y\n1,\n2,3"],
    "p": ["1", "1, ?", "1e200, 0"],
}


def english(page):
    """Return the page's runs of Latin letters, apart from single letters and the maths typed."""
    return set(re.findall("[A-Za-z]{2,}", page.evaluate(EVERYTHING_SAID))) - {"ln"}


@pytest.fixture(scope="module")
def site(build):
    labels = {text: " ".join(["§", *re.findall(r"{\w+}", text)]) for text in catalogue()}
    config = {
        "site_name": "Ω",
        "theme": {"name": "gdviz", "language": "el"},
        "extra": {"generator": False},
        "plugins": [{"gdviz": {"labels": labels}}],
    }
    lines = [f"{key}: {json.dumps(value)}\n" for key, value in config.items()]
    return build({"index.md": WIDGETS, "methods.md": METHODS}, "".join(lines))


def test_without_labels_the_english_is_found(build, visit):
    assert {"Step", "Restore", "Check", "Solution"} <= english(visit(build({"index.md": WIDGETS})))


@pytest.mark.parametrize("path", ["index.html", "methods.html"])
def test_as_a_page_opens_and_as_its_players_end(site, visit, path):
    page = visit(site, path)
    assert english(page) == set()
    finish_players(page)
    assert english(page) == set()


@pytest.mark.parametrize("control", TYPED)
def test_in_a_labs_verdicts_and_messages(site, visit, control):
    page = visit(site)
    field = page.locator(f"[name={control}]")
    lab = page.locator("gd-lab", has=field)
    for typed in TYPED[control]:
        field.fill(typed)
        settled(lab).locator("gd-player").evaluate("player => player.show(player.last)")
        assert english(page) == set(), typed


def test_in_marking_and_predictions(site, visit):
    page = visit(site)
    questions = page.locator("gd-question:has(.gd-typed)").all()
    for typed in ["", "?", "1", "1, 2", "0 < x < 1", "2x", "2.4", "−2", "1.6"]:
        for question in questions:
            question.get_by_role("textbox").fill(typed)
            press(question.locator(".gd-primary"))
            expect(question.get_by_role("status")).to_contain_text("§")
        assert english(page) == set(), typed


def test_in_editable_code(site, visit):
    page = visit(site)
    block = page.locator("gd-code")
    for source in ["2 + 2", "1 / 0"]:
        block.get_by_role("textbox").fill(source)
        assert english(page) == set()
        press(block.locator(".gd-primary"))
        assert english(page) == set()
        expect(block.get_by_role("log")).to_have_attribute("aria-busy", "false", timeout=120_000)
        assert english(page) == set()
