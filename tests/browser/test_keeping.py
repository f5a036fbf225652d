"""Nothing that a learner has done is lost to a slip, another tab or the page's host."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_course_handouts import start_printing
from tests.browser.test_questions import answer, box, lesson, press, progress, question

pytestmark = pytest.mark.usefixtures("few_states")

LESSON = (
    lesson(
        'gd.ask("Find $x_1$.", -1.2, solution="It overshoots.")',
        'gd.practice(gd.ask(f"Double {n}.", 2 * n, solution="Add it.") for n in range(1, 4))',
        'gd.minimize("x^2", 3, gd.gradient_descent(0.1), steps=3).predict()',
    )
    + '```python exec="on" editable="yes"\nprint(1)\n```\n\n'
    + '??? solution "Why?"\n    Because.\n\n???+ solution "Worked"\n    An example.\n\n'
    + '=== "One"\n    ??? solution "Tabbed"\n        Left behind.\n\n=== "Two"\n    Nothing.\n'
)
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})"
FILL_UP = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


@pytest.fixture(scope="module")
def site(build):
    frame = '<iframe sandbox="allow-scripts allow-same-origin" src="index.html" height="600">'
    key = "---\nsolutions: open\n---\n" + LESSON
    return build({"index.md": LESSON, "framed.md": frame + "</iframe>", "key.md": key})


def code(page):
    """The editable block's box, once the editor has taken its place."""
    page.locator("gd-code").scroll_into_view_if_needed()
    return page.locator(".prism-code-editor").get_by_role("textbox")


@pytest.mark.parametrize("storage", ["", BLOCKED], ids=["working", "blocked"])
def test_clearing_closes_solutions_and_can_be_undone(site, visit, page, storage):
    page.add_init_script(storage)
    prediction = visit(site).locator("gd-prediction")
    answer(question(page), "-1.2")
    answer(prediction, "2.4")
    answer(prediction, "2.4")
    code(page).fill("mine = 1")
    question(page).get_by_text("Solution").click()
    page.get_by_text("Why?").click()
    opened = page.locator(".solution[open] > summary")

    page.get_by_role("button", name="Clear progress").dblclick()
    press(page, "Clear progress")
    expect(code(page)).to_have_value("print(1)")
    expect(opened).to_have_text(["Worked"])
    expect(progress(page)).to_contain_text("0 of 3 done")

    press(page, "Undo")
    expect(opened).to_have_text(["Solution", "Why?", "Worked"])
    for _ in range(1 if storage else 2):
        expect(page.get_by_role("button", name="Undo")).to_be_hidden()
        expect(code(page)).to_have_value("mine = 1")
        expect(progress(page)).to_contain_text("2 of 3 done")
        expect(question(prediction)).to_contain_text("after update 2.")
        expect(prediction.get_by_role("status").first).to_contain_text("Not yet")
        page.reload()


def test_the_page_says_when_work_is_not_kept(site, visit):
    page = visit(site)
    kept, lost = page.get_by_text("are kept in this browser"), page.get_by_text("cannot save")
    expect(kept).to_be_visible()
    expect(lost).to_be_hidden()
    page.evaluate(f"void ({FILL_UP})")
    code(page).fill("mine = 1")
    expect(lost).to_be_visible()
    page.evaluate("dispatchEvent(new StorageEvent('storage'))")
    expect(code(page)).to_have_value("mine = 1")

    page.add_init_script(BLOCKED)
    page.reload()
    expect(lost).to_be_visible()
    expect(kept).to_be_hidden()


def test_a_page_restored_by_back_shows_newer_work(site, visit):
    page = visit(site)
    answer(question(page), "5")
    code(page).fill("mine = 5")
    # Playwright turns the back-forward cache off. A page in it hears no `storage` event.
    page.evaluate("""() => {
        for (const [name, text] of Object.entries(localStorage)) {
            localStorage[name] = text.replace('5"', '7"')
        }
        dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}))
    }""")
    expect(box(question(page))).to_have_value("7")
    expect(code(page)).to_have_value("mine = 7")


def test_a_repeated_press_counts_once(site, visit):
    page = visit(site)
    page.get_by_role("button", name="Another question").dblclick()
    expect(page.locator("gd-practice")).to_contain_text("Question 2 of 3")

    prediction = page.locator("gd-prediction")
    status = prediction.get_by_role("status").first
    box(prediction).fill("2.4")
    prediction.get_by_role("button", name="Check").dblclick()
    box(prediction).press("Enter")
    expect(status).to_have_text("Correct. Update 1 gives x = 2.4.")
    prediction.get_by_role("button", name="Show me").dblclick()
    expect(status).to_have_text("Update 2 gives x = 1.92.")
    answer(prediction, "1.536")
    page.keyboard.press("Enter")
    expect(status).to_have_text("Correct. Update 3 gives x = 1.536.")

    press(prediction, "Reset")
    prediction.get_by_role("button", name="Show me").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    expect(status).to_have_text("Update 1 gives x = 2.4.")


def test_check_works_in_a_frame_that_may_not_submit_forms(site, visit):
    first = question(visit(site, "framed.html", "http").frame_locator("iframe"))
    expect(answer(first, "5")).to_have_text("Not yet.")
    box(first).fill("-1.2")
    press(first, "Check")
    expect(first.get_by_role("status")).to_have_text("Correct.")


def test_a_worksheet_has_lines_to_write_on_and_only_the_solutions_on_screen(site, visit):
    page = visit(site)
    question(page.locator("gd-practice")).get_by_text("Solution").click()
    press(page, "Another question")
    for text in ["Tabbed", "Two", "Why?"]:
        page.get_by_text(text, exact=True).click()
    start_printing(page)
    expect(page.locator(".solution:visible > summary")).to_have_text(["Why?", "Worked"])
    printed = page.locator("gd-prediction").inner_text()
    assert printed.count("_" * 20) == 3
    assert not [value for value in ["2.4", "1.92", "1.536"] if value in printed]


def test_an_answer_key_prints_every_solution(site, visit):
    page = visit(site, "key.html")
    press(page, "Another question")
    start_printing(page)
    expect(page.locator("gd-practice .solution:visible")).to_have_count(3)
    assert "1.536" in page.locator("gd-prediction").inner_text()
