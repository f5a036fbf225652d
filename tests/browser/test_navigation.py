"""Finding one's way round a course: search, the keyboard, a wrong address, and the scheme."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.learner import search_box
from tests.browser.test_questions import lesson

FILLER = "Words that fill a screen.\n\n" * 40
PAGES = {
    "index.md": "# Start\n\n## Learning from data\n\n- Rate your learning, point by point.",
    "line.md": "# A point and a line\n\nA point, a rate, a point.\n\n## Tips\n\n"
    "Try a learning rate. Halve the learning rate. Then double the learning rate.",
    "rule.md": f"# The rule\n\n## Steps\n\n{FILLER}This is the **learning\nrate**.\n\n{FILLER}"
    f"## Breaks\n\n{FILLER}A (saddle) stops *Euler's* method.\n\n{FILLER}"
    '??? note "More"\n    === "A"\n        No.\n\n    === "B"\n        Gauss--Newton, l\'Hôpital.',
    "ask.md": lesson('gd.ask("?", 1)'),
}
CONFIG = """
markdown_extensions: [smarty]
theme: {name: gdviz, features: [navigation.sections%s]}
nav: [index.md, {First: [ask.md, line.md]}, {Second: [{Inner: [rule.md]}]}]
"""
PHONE = {"viewport": {"width": 360, "height": 640}}
IS_ON_TOP = """() => {
    const focused = document.activeElement
    const { x, y, width, height } = focused.getBoundingClientRect()
    return focused.contains(document.elementFromPoint(x + width / 2, y + height / 2))
}"""


@pytest.fixture(scope="module")
def site(build):
    return build(PAGES, CONFIG % "")


def search(page, query):
    """Type a query, and return the link to the best section."""
    box = search_box(page)
    box.focus()
    box.fill(query)
    box.press("End")
    return page.locator(".md-search-result__item").first.locator("> a").last


def expect_found(page, words):
    marks = page.locator(".md-content mark")
    expect(marks).to_have_text(words)
    expect(marks.first).to_be_in_viewport()
    assert "find" not in page.url


@pytest.mark.parametrize("over", ["file", "http"])
def test_the_best_result_leads_to_the_words_however_they_are_typed(site, visit, over):
    for query, section, words in [
        ("learning rate", "Steps", ["learning rate"]),
        ("saddle point", "Breaks", ["saddle"]),
        ("Euler's method", "Breaks", ["Euler’s", "method"]),
        ("euler’s", "Breaks", ["Euler’s"]),
        ("gauss-newton", "Breaks", ["Gauss–Newton"]),
        ("l'hopital", "Breaks", ["l’Hôpital"]),
    ]:
        page = visit(site, over=over)
        best = search(page, query)
        expect(best.get_by_role("heading")).to_have_text(section)
        best.click()
        expect_found(page, words)


def test_a_results_title_leads_to_the_words_too(site, visit):
    page = visit(site)
    search(page, "saddle")
    page.locator(".md-search-result h1").click()
    expect_found(page, ["saddle"])


def test_on_a_phone_a_result_on_this_page_is_shown_without_a_reload(site, new_page, address):
    page = new_page(**PHONE)
    page.goto(address(site, "rule.html"))
    page.evaluate("window.stayed = true; scrollTo(0, 300)")
    for query in ["saddle", "learning rate"]:
        best = search(page, query)
        expect(best).to_contain_text(query)
        expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
        best.click()
        expect(page.locator("body")).not_to_have_attribute("data-md-scrolllock", "")
        expect_found(page, [query])
    assert page.evaluate("window.stayed")


def test_results_are_shown_with_instant_navigation(page, build, address, tmp_path):
    home = address(tmp_path, "course/", over="http")
    config = CONFIG % ", navigation.instant" + f"site_url: {home}"
    build(PAGES, config).rename(tmp_path / "course")
    assert "md-header" in (tmp_path / "course/404.html").read_text("utf-8")
    page.goto(f"{home}index.html", wait_until="networkidle")  # once it has the site map
    page.evaluate("window.stayed = true")
    for query in ["saddle", "learning rate"]:
        best = search(page, query)
        expect(best).to_contain_text(query)
        best.click()
        expect_found(page, [query])
        expect(page.locator("#__search")).not_to_be_checked()
    assert page.evaluate("window.stayed")


@pytest.mark.parametrize("width", [360, 1000])
def test_every_tab_stop_before_the_lesson_can_be_seen(site, new_page, address, width):
    page = new_page(viewport={"width": width, "height": 400}, reduced_motion="reduce")
    page.goto(address(site, "line.html"))
    names = []
    while not page.locator(".md-footer :focus").count():
        page.keyboard.press("Tab")
        page.wait_for_function(IS_ON_TOP)
        names.append(page.locator(":focus").inner_text().strip())
    assert {"Start", "Lesson", "The rule", "Tips"} <= set(names)


def test_a_stray_key_neither_turns_the_page_nor_leaves_a_widget(site, visit):
    page = visit(site, "ask.html")
    check = page.get_by_role("button", name="Check")
    check.press_sequentially(".,np/sf")
    expect(check).to_be_focused()
    page.get_by_role("heading", level=1).click()
    page.keyboard.type(".,np/")
    expect(page.get_by_role("textbox", name="Search")).to_be_focused()
    assert page.url.endswith("ask.html")


def test_the_error_page_is_styled_and_leads_home_from_any_path(
    site, page, address, tmp_path, faults, axe
):
    shutil.copytree(site, tmp_path / "my/course")
    lost = address(tmp_path, "my/course/no/such.html", "http")
    page.route(lost, lambda route: route.fulfill(path=site / "404.html"))
    page.goto(lost)
    expect(page.get_by_role("heading")).to_have_css("font-family", re.compile("Charter"))
    home = page.get_by_role("link", name="Test course")
    expect(home).to_have_attribute("href", address(tmp_path, "my/course/", "http"))
    assert "course/no/assets" in faults.pop()
    assert axe(page) == []


def test_in_firefox_the_scheme_goes_from_file_to_file(site, address, firefox):
    def scheme():
        return firefox.find_element("css selector", "body").get_attribute("data-md-color-scheme")

    for here, there, chosen in [("index", "rule", "slate"), ("rule", "index", "default")]:
        firefox.navigate(address(site, f"{here}.html"))
        firefox.find_element("id", "gd-dark").click()
        firefox.navigate(address(site, f"{there}.html"))
        assert scheme() == chosen
