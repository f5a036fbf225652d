"""Questions, practice, predictions and progress, as a learner meets them."""

import json
import shutil

import pytest
from playwright.sync_api import expect


def lesson(*blocks):
    return "# Lesson\n\n" + "".join(
        f'```python exec="on"\nimport gdviz as gd\n{block}\n```\n\n' for block in blocks
    )


LESSON = lesson(
    'gd.ask("Find $x_1$.", -1.2, hints={1.2: "Mind the sign of $x$."}, solution="It overshoots.")',
    'gd.ask("Which?", "$2x$", choices=["$2x$", "Neither"], hints={"Neither": "One is."})',
    'gd.practice(gd.ask(f"Double {n}.", 2 * n) for n in range(1, 4))',
    'gd.minimize("x^2", 3, gd.gradient_descent(0.1), steps=2).predict()',
)
TUCKED_AWAY = """
[Lesson](../index.md)

=== "First"
    Nothing here.

=== "Second"
    ??? note "More"
        ```python exec="on"
        import gdviz as gd
        gd.minimize("x^2", 2, gd.gradient_descent(0.25), steps=2).predict()
        ```
"""


@pytest.fixture(scope="module")
def site(build):
    return build(
        {
            "index.md": LESSON,
            "twin.md": LESSON,
            "code.md": '```python exec="on" editable="yes"\nprint(1)\n```',
            "handout.md": "---\nsolutions: removed\n---\n" + LESSON,
        }
    )


def question(page, index=0):
    return page.locator("gd-question:visible").nth(index)


def box(widget):
    return widget.get_by_role("textbox", name="Your answer")


def answer(widget, typed):
    """Answer from the keyboard, and return the status line."""
    box(widget).fill(typed)
    box(widget).press("Enter")
    return widget.get_by_role("status").first


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def progress(page):
    return page.locator("gd-question-progress")


def test_reference_cases(shared, build, visit):
    cases = json.loads((shared / "cases/answers.json").read_text("utf-8"))["cases"]
    page = visit(build({"index.md": lesson(*[f"gd.ask('?', {c['answer']!r})" for c in cases])}))
    for index, case in enumerate(cases):
        status = answer(question(page, index), case["typed"])
        assert status.inner_text().startswith(case["mark"]), case


@pytest.mark.parametrize("over", ["file", "http"])
def test_a_typed_answer_is_marked_counted_and_remembered(site, visit, over):
    page = visit(site, over=over)
    first = question(page)
    expect(answer(first, "<img src=x>")).to_contain_text("Could not read")
    expect(first.get_by_text("Tries")).to_have_count(0)
    status = answer(first, "1.2")
    expect(status).to_contain_text("Not yet. Mind the sign")
    expect(status.locator("math")).to_have_count(1)
    press(first, "Check")
    expect(first).to_contain_text("Tries: 1")
    box(first).fill("-1")
    expect(status).to_be_empty()
    expect(answer(first, "x = −1,2")).to_have_text("Correct.")

    page.reload()
    expect(box(first)).to_have_value("x = −1,2")
    expect(status).to_have_text("Correct.")
    expect(first).to_contain_text("Tries: 2")
    expect(progress(page)).to_contain_text("1 of 4 done")
    expect(first.get_by_text("It overshoots.")).to_be_hidden()
    first.get_by_text("Solution").click()
    expect(first.get_by_text("Answer: −1.2")).to_be_visible()


def test_choices(site, visit):
    page = visit(site)
    choice = question(page, 1)
    status = choice.get_by_role("status")
    press(choice, "Check")
    expect(status).to_contain_text("Could not read")
    choice.get_by_role("radio", name="Neither").check()
    press(choice, "Check")
    expect(status).to_have_text("Not yet. One is.")
    page.reload()
    expect(choice.get_by_role("radio", name="Neither")).to_be_checked()
    choice.get_by_role("radio", name="Neither").press("ArrowUp")
    expect(choice.get_by_role("radio", name="2x", exact=True)).to_be_checked()
    page.keyboard.press("Enter")
    expect(status).to_have_text("Correct.")
    press(page, "Clear progress")
    expect(choice.get_by_role("radio", checked=True)).to_have_count(0)


def test_practice_deals_each_question_once_and_then_goes_round(site, visit):
    page = visit(site)
    practice = page.locator("gd-practice")
    dealt = []
    for _ in range(3):
        dealt.append(int(question(practice).inner_text()[len("Double ")]))
        expect(answer(practice, str(2 * dealt[-1]))).to_have_text("Correct.")
        press(practice, "Another question")
        expect(box(practice)).to_be_focused()
        page.reload()
    assert sorted(dealt) == [1, 2, 3]
    expect(practice).to_contain_text("Question 1 of 3, 3 solved")
    expect(progress(page)).to_contain_text("1 of 4 done")


def test_a_prediction_asks_before_it_shows(site, visit):
    page = visit(site)
    prediction = page.locator("gd-prediction")
    player = prediction.locator("gd-player")
    expect(prediction).to_contain_text("stands at x = 3. Predict x after update 1.")
    expect(prediction.get_by_role("button")).to_have_text(["Check", "Show me", "Back", "Reset"])
    expect(prediction.get_by_role("slider")).to_have_count(0)
    expect(answer(prediction, "3.6")).to_contain_text("the step was added")
    expect(player).not_to_contain_text("2.4")
    expect(answer(prediction, "2.4")).to_have_text("Correct. Update 1 gives x = 2.4.")
    expect(player).to_contain_text("2.4")

    page.reload()
    for typed, slip in [("-2.4", "rate was left out"), ("1.8", "reused"), ("1.824", "the loss")]:
        expect(answer(prediction, typed)).to_contain_text(slip)
    expect(answer(prediction, "7")).to_have_text("Not yet.")
    press(prediction, "Show me")
    expect(prediction.get_by_role("status").first).to_have_text("Update 2 gives x = 1.92.")
    expect(prediction.get_by_role("status").first).to_be_focused()

    press(prediction, "Back")
    expect(box(prediction)).to_have_count(0)
    press(prediction, "Step")
    press(prediction, "Reset")
    expect(box(prediction)).to_be_empty()
    expect(question(prediction)).to_contain_text("after update 1.")


def test_giving_up_is_not_progress(site, visit):
    page = visit(site)
    press(page, "Show me")
    expect(progress(page)).to_contain_text("0 of 4 done")


def test_clearing_forgets_this_lesson_only(site, visit):
    answer(question(visit(site, "twin.html")), "5")
    page = visit(site)
    expect(box(question(page))).to_be_empty()
    answer(question(page), "-1.2")
    answer(page.locator("gd-prediction"), "2.4")
    press(page, "Another question")
    press(page, "Clear progress")
    for _ in range(2):
        expect(progress(page)).to_contain_text("0 of 4 done")
        expect(box(question(page))).to_be_empty()
        expect(page.locator("gd-practice")).to_contain_text("Question 1 of 3")
        expect(question(page, 3)).to_contain_text("after update 1.")
        page.reload()
    expect(box(question(visit(site, "twin.html")))).to_have_value("5")


def test_clearing_restores_edited_code(site, visit):
    page = visit(site, "code.html")
    code = page.get_by_role("textbox", name="Code")
    code.fill("print(2)")
    expect(progress(page).get_by_text("done")).to_be_hidden()
    press(page, "Clear progress")
    expect(code).to_have_value("print(1)")


@pytest.mark.parametrize("over", ["file", "http"])
def test_two_courses_with_one_name_do_not_mix(site, visit, tmp_path, over):
    for course in "ab":
        shutil.copytree(site, tmp_path / course, ignore=shutil.ignore_patterns("python*", "*.map"))
    answer(question(visit(tmp_path, "a/index.html", over)), "5")
    expect(box(question(visit(tmp_path, "b/index.html", over)))).to_be_empty()
    expect(box(question(visit(tmp_path, "a/index.html", over)))).to_have_value("5")


def test_two_tabs_keep_each_others_work(site, visit):
    page = visit(site, over="http")
    other = page.context.new_page()
    other.goto(page.url)
    answer(question(page), "-1.2")
    answer(other.locator("gd-prediction"), "2.4")
    for tab in [page, other]:
        expect(progress(tab)).to_contain_text("2 of 4 done")


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_failing_storage_costs_only_the_memory(site, visit, page, fault):
    page.add_init_script(fault)
    visit(site)
    expect(answer(question(page), "-1.2")).to_have_text("Correct.")
    expect(answer(page.locator("gd-prediction"), "2.4")).to_contain_text("Correct.")
    expect(progress(page)).to_contain_text("2 of 4 done")
    press(page, "Clear progress")
    expect(progress(page)).to_contain_text("0 of 4 done")


def test_corrupt_entries_are_ignored_and_a_later_format_is_left_alone(site, visit):
    page = visit(site)
    answer(question(page), "-1.2")
    press(page, "Another question")
    press(page, "Show me")
    names = page.evaluate("Object.keys(localStorage).filter((name) => name.startsWith('gdviz:1'))")
    later = names[0].replace("gdviz:1", "gdviz:2")
    odd = {field: {"toString": 1} for field in ["typed", "tries", "done", "outcome", "message"]}
    for junk in ["{", "null", "99", json.dumps(odd), '{"valueOf": 1, "toString": 1}']:
        entries = {**dict.fromkeys(names, junk), later: "kept"}
        page.evaluate("(entries) => void Object.assign(localStorage, entries)", entries)
        page.reload()
        expect(progress(page)).to_contain_text("0 of 4 done")
        expect(page.locator("gd-practice")).to_contain_text("Question 1 of 3")
        expect(answer(question(page), "-1.2")).to_have_text("Correct.")
    press(page, "Clear progress")
    assert page.evaluate("(name) => localStorage[name]", later) == "kept"


def test_instant_navigation_into_a_closed_tab_and_back(page, build, address, tmp_path):
    home = address(tmp_path, "course/", over="http")
    first = lesson('gd.ask("?", 1)') + "[Onward](deep/tucked.md)"
    config = f"site_url: {home}\ntheme: {{name: gdviz, features: [navigation.instant]}}"
    build({"index.md": first, "deep/tucked.md": TUCKED_AWAY}, config).rename(tmp_path / "course")
    page.goto(f"{home}index.html", wait_until="networkidle")  # once it has the site map
    page.evaluate("window.neverReloaded = true")
    answer(question(page), "1")
    page.get_by_role("link", name="Onward").click()
    page.get_by_text("Second", exact=True).click()
    page.get_by_text("More", exact=True).click()
    expect(answer(page.locator("gd-prediction"), "1")).to_contain_text("Correct.")
    page.locator("article").get_by_role("link", name="Lesson").click()
    expect(page.get_by_role("link", name="Onward")).to_be_visible()
    expect(box(question(page))).to_have_value("1")
    expect(answer(question(page), "2")).to_have_text("Not yet.")
    expect(progress(page)).to_contain_text("1 of 1 done")
    assert page.evaluate("window.neverReloaded")


@pytest.mark.parametrize("form", ["print", "no scripts", "handout"])
def test_on_paper_practice_is_a_numbered_list_and_no_control_shows(site, address, new_page, form):
    page = new_page(java_script_enabled=form != "no scripts")
    page.goto(address(site, "handout.html" if form == "handout" else "index.html"))
    page.emulate_media(media="print" if form == "print" else "screen")
    expect(page.locator("article :is(input, button):visible")).to_have_count(0)
    items = page.locator("article li:visible", has_text="Double")
    expect(items).to_have_count(3)
    expect(items.first).to_have_css("list-style-type", "decimal")
    expect(page.get_by_text("Predict x after update 1.").filter(visible=True)).to_have_count(1)
    expect(page.get_by_text("Neither").first).to_be_visible()


def test_no_solution_reaches_a_handout_or_the_search_index(site):
    for path in ["handout.html", "search/search_index.json"]:
        text = (site / path).read_text("utf-8")
        assert not [secret for secret in ["overshoots", "Mind the", "1.92"] if secret in text]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_accessible_and_no_wider_than_the_screen(site, address, new_page, axe, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 700})
    page.goto(address(site))
    assert axe(page, "article") == []
    answer(question(page), "1.2")
    answer(page.locator("gd-practice"), "a" * 200)
    answer(page.locator("gd-prediction"), "2.4")
    question(page).get_by_text("Solution").click()
    assert axe(page, "article") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_labels_reach_the_marking(build, visit):
    labels = {"Correct.": "Richtig.", "to": "bis", "{done} of {all} done": "{done} von {all}"}
    text = f"---\nlabels: {json.dumps(labels)}\n---\n" + lesson('gd.ask("?", gd.between(0, 1))')
    page = visit(build({"index.md": text}))
    expect(answer(question(page), "0 bis 1")).to_have_text("Richtig.")
    expect(progress(page)).to_contain_text("1 von 1")
