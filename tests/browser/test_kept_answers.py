"""Answers that were kept by an earlier build of the lesson, or by the first release."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_questions import answer, box, lesson, progress, question

#: What commit c36fcfe stored, by id, after a learner worked through `RELEASED`.
ENTRIES = Path(__file__).with_name("released_work.json")
RELEASED = lesson(
    'gd.ask("Unchanged $x$.", -1.2, hints={1.2: "Mind the sign."}, solution="It overshoots.")',
    'gd.ask("Hinted.", {"w": 2, "b": "x/3"}, hints={(3, "x/3"): "Not three."})',
    'gd.ask("Which?", "$2x$", choices=["Neither", "$2x$"], tolerance=0.1)',
    'gd.ask("A rate.", gd.between(0, 1, inclusive=False), tolerance=0.003)',
    'gd.ask("Half typed.", [1.0, 0.1 + 0.2 - 0.3])',
    'gd.ask("A wavelength.", 5.5e-7)',
    'gd.ask("A million.", 1_000_000)',
    'gd.ask("Loosened, and wrong.", 2.08, tolerance=0.02)',
    'gd.ask("Twin.", 1.5)',
    'gd.ask("Twin.", 1.5, tolerance=0.01)',
    'gd.practice(gd.ask(f"Halve {n}.", n / 2, tolerance=0.02) for n in range(1, 4))',
    'gd.minimize("x^2", 3, gd.gradient_descent(0.1), steps=3).predict()',
)


def edited(answer, hint):
    return lesson(f'gd.ask("How far?", {answer}, hints={{5: "{hint}", 7: "Seven."}})')


@pytest.fixture(scope="module")
def site(build):
    return build(
        {
            "index.md": RELEASED.replace(", tolerance=0.02", ""),
            "before.md": edited(1.5, "Old."),
            "reworded.md": edited(1.5, "New."),
            "corrected.md": edited(2.5, "New."),
        }
    )


def carry(page, entries, to):
    """Store `entries` as the work on the page `to`, and open it."""
    folder = page.url.removeprefix("file://").rpartition("/")[0] + "/"
    prefix = f"gdviz:1:{json.dumps([folder, 'Test course', to], separators=(',', ':'))}:"
    named = {prefix + name: value for name, value in entries.items()}
    page.evaluate("(entries) => void Object.assign(localStorage, entries)", named)
    page.goto(f"file://{folder}{to}")


def stored(page):
    entries = page.evaluate("({...localStorage})")
    return {name.split(":")[-1]: value for name, value in entries.items() if "gdviz" in name}


def test_the_first_releases_work_opens_and_is_marked_again(site, visit):
    page = visit(site)
    carry(page, json.loads(ENTRIES.read_text("utf-8")), "index.html")
    for _ in range(2):
        for index, typed, status in [
            (0, "x = −1,2", "Correct."),
            (1, "3, x/3", "Not yet. Not three."),
            (3, "0 < α < 1", "Correct."),
            (4, "(1, ", ""),
            (5, "0", "Not yet."),
            (6, "1,000,000", "Correct."),
            (7, "2.11", "Not yet."),
            (8, "", ""),
            (9, "1.51", "Correct."),
        ]:
            expect(box(question(page, index))).to_have_value(typed)
            expect(question(page, index).get_by_role("status")).to_have_text(status)
        expect(question(page)).to_contain_text("Tries: 2")
        expect(page.get_by_role("radio", name="2x")).to_be_checked()
        expect(page.locator("gd-practice")).to_contain_text("Question 2 of 3, 1 solved")
        expect(page.locator("gd-prediction")).to_contain_text("after update 2.")
        expect(progress(page)).to_contain_text("8 of 12 done")
        page.reload()


@pytest.mark.parametrize(
    ("to", "done"), [("reworded.html", "1 of 1 done"), ("corrected.html", "0 of 1 done")]
)
def test_progress_outlives_a_new_hint_but_not_a_key_that_refuses_it(site, visit, to, done):
    page = visit(site, "before.html")
    answer(question(page), "1.5")
    answer(question(page), "5")
    carry(page, stored(page), to)
    expect(question(page).get_by_role("status")).to_have_text("Not yet. New.")
    expect(progress(page)).to_contain_text(done)
