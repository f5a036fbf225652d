"""ipywidgets' `interact` in a notebook, from a folder, on a phone's width."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.lesson.notebooks import PNG, code, notebook, text

LABS = notebook(
    text(
        "# Oscillations\n![A dot](attachment:dot.png) [This notebook](index.ipynb)",
        attachments={"dot.png": {"image/png": PNG}},
    ),
    code("""
        import numpy as np
        import ipywidgets as widgets
        from ipywidgets import interact, interactive, interact_manual, fixed
        from IPython.display import Markdown
        print(np.eye(30, dtype=int)[:1], "is wider than a phone")
    """),
    code("""
        shapes = [("Ring", 1), ("Disc", 0.5)]
        @interact(mass=(0.0, 4.0, 1.0), turns=(1, 4), shape=shapes, g=fixed(10))
        def inertia(mass, turns, shape, g, spins=True):
            print(mass, turns, shape, spins)
            return mass * g, turns
    """),
    code("""
        def greet(name, span):
            print(name.upper(), span)
        interact_manual(greet, name="Ada", span=widgets.IntRangeSlider(value=(1, 2), min=0, max=3));
    """),
    code("""
        level = widgets.IntSlider(1, 1, 3, description="Level:")
        def energy(n):
            display(Markdown(f"**Energy** $E_{level.value}$ is {n * n}"))
        out = widgets.interactive_output(energy, {"n": level})
        display(widgets.VBox([widgets.HBox([level])]), out)
    """),
    code("""
        def crowded(a, b):
            display(Markdown(f"({a}, {b})"))
        interactive(crowded, a=(0, 100), b=(0.0, 10.0))
    """),
    code("_.kwargs, level.value"),
    code("""
        import matplotlib.pyplot as plt
        figure, axes = plt.subplots(figsize=(2, 1))
        @interact(mode=(1, 2))
        def string(mode):
            axes.set_title(f"Mode {mode}")
            figure.canvas.draw_idle()
    """),
    code("interact(lambda angle: angle / np.pi, angle=(-2 * np.pi, 2 * np.pi, np.pi / 2));"),
)


@pytest.fixture(scope="module")
def site(build):
    with pytest.MonkeyPatch.context() as patch:
        # As on Windows and macOS, where a worker has nothing of the notebook's.
        patch.setenv("GDVIZ_START_METHOD", "spawn")
        return build({"index.ipynb": LABS})


@pytest.fixture
def labs(site, new_page, address):
    page = new_page(viewport={"width": 360, "height": 700})
    page.goto(address(site))
    return page.locator("gd-lab")


def test_abbreviations_give_ipywidgets_values(labs):
    lab = labs.nth(0)
    output = lab.locator(".gd-output")
    expect(lab).to_have_attribute("data-engine", "javascript")
    expect(output).to_have_text("2.0 2 1 True (20.0, 2)")
    lab.get_by_role("slider", name="mass").press("ArrowRight")
    lab.get_by_role("slider", name="turns").press("End")
    lab.get_by_label("shape").select_option("Disc")
    lab.get_by_label("spins").uncheck()
    expect(output).to_have_text("3.0 4 0.5 False (30.0, 4)")


def test_text_and_a_range(labs):
    lab = labs.nth(1)
    lab.get_by_role("textbox", name="name").fill("<b>eve")
    lab.get_by_role("slider", name="span to").press("End")
    expect(lab.locator(".gd-output")).to_have_text("<B>EVE (1, 3)")


def test_a_function_that_reads_its_slider_and_displays_markdown(labs):
    lab = labs.nth(2)
    lab.get_by_role("slider", name="Level").press("End")
    expect(lab.locator(".gd-output p").first).to_contain_text("is 9")
    expect(lab.locator(".gd-output p").first.locator("annotation")).to_have_text("E_3")
    expect(lab.locator(".gd-output strong")).to_have_text("Energy")
    expect(lab.locator(".katex-display")).to_have_count(0)


def test_too_many_states_are_thinned_to_some_of_the_same_values(labs):
    lab = labs.nth(3)
    expect(lab).to_have_attribute("data-engine", "precomputed")
    expect(lab.locator(".gd-output")).to_have_text("(50, 5.0)")
    lab.get_by_role("slider", name="a").press("End")
    lab.get_by_role("slider", name="b").press("ArrowRight")
    expect(lab.locator(".gd-output")).to_have_text("(100, 6.0)")
    expect(lab.page.locator(".gd-text").last).to_have_text("({'a': 50, 'b': 5.0}, 1)")


def test_a_figure_that_the_function_updates_is_shown_once(labs):
    labs.nth(4).get_by_role("slider", name="mode").press("End")
    expect(labs.page.locator(".scrolls svg")).to_contain_text("Mode 2")


def test_a_slider_reaches_ends_that_have_many_digits(labs):
    lab = labs.nth(5)
    for key, half_turns in (("Home", "-2.0"), ("End", "2.0")):
        lab.get_by_role("slider", name="angle").press(key)
        expect(lab.locator(".gd-output")).to_have_text(half_turns)


def test_the_page_fits_a_phone_and_is_accessible(labs, axe):
    assert labs.page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe(labs.page, within="article") == []


def test_it_works_as_one_exported_file(site, page):
    command = [sys.executable, "-c", "from gdviz.cli import main; main()", "export"]
    subprocess.run([*command, "docs/index.ipynb", "-o", "one.html"], cwd=site.parent, check=True)
    page.goto((site.parent / "one.html").as_uri())
    expect(page.get_by_role("img", name="A dot")).to_have_js_property("naturalWidth", 1)
    expect(page.get_by_role("link", name="This notebook")).to_have_attribute(
        "download", "index.ipynb"
    )
    lab = page.locator("gd-lab").nth(3)
    lab.get_by_role("slider", name="a").press("Home")
    expect(lab.locator(".gd-output")).to_have_text("(0, 5.0)")
