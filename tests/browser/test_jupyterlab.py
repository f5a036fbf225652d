"""Drafting in a real JupyterLab: one server on this machine, and one notebook."""

import os
import re
import secrets
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.lesson.notebooks import code, notebook

DRAFT = notebook(
    code("""
        import gdviz as gd
        run = gd.minimize("x^2", 2, gd.gradient_descent(0.25), steps=3)
        gd.show(gd.figure(gd.curve(lambda x: x * x), x=(0, 1), alt="A parabola"))
        run
    """),
    code("gd.ask(r'What is $2^3$?', 8)"),
    code("""
        @gd.lab("Squares")
        def square(side=gd.slider(1, 9, 3, step=1)):
            return side * side
        square
    """),
    code("""
        import statistics
        @gd.lab
        def heavy(n=gd.slider(1, 9, 3, step=1)):
            return f"The median is {statistics.median(range(n))}"
        heavy
    """),
)


@pytest.fixture
def jupyterlab(tmp_path):
    """The address of the notebook, in a server that has none of the user's settings."""
    (tmp_path / "draft.ipynb").write_text(DRAFT, encoding="utf-8")
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    token = secrets.token_hex()
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": 0,
        "IdentityProvider.token": token,
        "LabApp.expose_app_in_browser": True,
        # These would ask other hosts.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    with subprocess.Popen(
        [*command, *(f"--{name}={value}" for name, value in options.items())],
        cwd=tmp_path,
        env=os.environ | dict.fromkeys(homes, str(tmp_path / ".jupyter")),
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as server:
        try:
            found = (re.search(r"http://127.0.0.1:[1-9]\d*/lab", line) for line in server.stderr)
            yield f"{next(filter(None, found))[0]}/tree/draft.ipynb?token={token}"
        finally:
            server.terminate()
            server.communicate()


def test_figures_players_questions_and_light_labs_work(jupyterlab, browser):
    with browser.new_context(viewport={"width": 1100, "height": 2400}) as context:
        page = context.new_page()
        page.goto(jupyterlab)
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for(timeout=120_000)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        frames = page.locator("iframe[title=gdviz]")
        expect(frames).to_have_count(5)
        figure, player, question, lab, heavy = (frames.nth(at).content_frame for at in range(5))

        expect(figure.get_by_role("img", name="A parabola")).to_be_visible()

        player.get_by_role("button", name="Step").click()
        expect(player.get_by_role("status")).to_contain_text("Iteration 1")

        expect(question.locator("math").first).to_be_visible()
        question.get_by_role("textbox", name="Your answer").fill("2*4")
        question.get_by_role("button", name="Check").click()
        expect(question.get_by_role("status")).to_contain_text("Correct")

        lab.get_by_role("slider", name="Side").press("ArrowRight")
        expect(lab.locator(".gd-output")).to_have_text("16")
        assert lab.locator("html").evaluate("html => html.scrollHeight <= innerHeight")

        expect(page.locator(".jp-OutputArea", has_text="The median is 1")).to_be_visible()
        expect(heavy.get_by_text("To try it, build the site")).to_be_visible()
