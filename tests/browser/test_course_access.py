"""Every lesson of the course, by screen reader, keyboard and phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import awkward_on_a_phone
from tests.browser.learner import LESSONS, PHONE, each, finish_players, settled, try_everything
from tests.browser.overlaps import overlaps

# Notes each place that the focus reaches, and what is wrong with it there.
WATCH_FOCUS = """() => {
    window.reached = new Set()
    window.complaints = []
    // An editor takes the place of a plain text box when that is first focused.
    window.kept = (each) => (each.matches("gd-code textarea") ? each.closest("gd-code") : each)
    const ringed = (each) => each && getComputedStyle(each).outlineStyle !== "none"
    addEventListener("keyup", ({ key, target }) => {
        if (key !== "Tab" || !target.closest("article")) return
        reached.add(kept(target))
        const { top, bottom } = target.getBoundingClientRect()
        const header = document.querySelector("header").getBoundingClientRect().bottom
        const name = target.outerHTML.slice(0, 80)
        const inView = Math.min(bottom, innerHeight) - Math.max(top, header)
        if (inView < Math.min(bottom - top, 20) / 2) complaints.push(`hidden: ${name}`)
        if (![target, target.closest("gd-code")].some(ringed)) complaints.push(`no ring: ${name}`)
    })
}"""
UNREACHED = """found => found
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => !reached.has(kept(each)))
    .map((each) => each.outerHTML.slice(0, 80))"""
SMALLEST_TEXT = """texts => Math.min(...texts.map((text) => {
    const { a, b } = text.getScreenCTM()
    return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b)
}))"""
# Steps through a player, and gives each different place of its buttons, and each alt text.
STEP_THROUGH = """player => {
    const [places, alts] = [new Set(), new Set()]
    const frames = Math.min(player.last, 12)
    for (const frame of new Set([...Array(frames).keys(), player.last])) {
        player.show(frame)
        const transport = player.querySelector(".gd-transport")
        places.add(transport.getBoundingClientRect().y - player.getBoundingClientRect().y)
        alts.add(player.querySelector("[role=img]").ariaLabel)
    }
    return { places: places.size, repeats: frames + 1 - alts.size }
}"""


def fits_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize(
    ("over", "options"),
    [("file", {"color_scheme": "light"}), ("http", {"color_scheme": "dark", **PHONE})],
    ids=["light-desktop-file", "dark-phone-http"],
)
def test_wcag_holds_before_and_after_use(course, new_page, address, axe, lesson, over, options):
    page = new_page(**options)
    page.goto(address(course, f"{lesson}.html", over))
    assert axe(page) == []
    assert fits_sideways(page)
    try_everything(page)
    assert axe(page, "article") == []
    assert fits_sideways(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_wcag_holds_with_search_open(course, new_page, address, axe, scheme):
    page = new_page(color_scheme=scheme, reduced_motion="reduce")
    page.goto(address(course))
    page.get_by_role("textbox", name="Search").press_sequentially("saddle")
    expect(page.locator(".md-search-result mark").first).to_be_visible()
    assert axe(page) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_keyboard_reaches_every_control_in_plain_view(course, visit, lesson):
    page = visit(course, f"{lesson}.html")
    page.evaluate(WATCH_FOCUS)
    page.locator(".md-footer a").first.focus()
    # Backwards, which is the way that brings things up under the header.
    page.keyboard.down("Shift")
    for _ in range(200):
        page.keyboard.press("Tab")
        if not page.evaluate("Boolean(document.activeElement.closest('article'))"):
            break
        if page.evaluate("document.activeElement.matches('gd-code textarea')"):
            page.keyboard.press("Escape")
    assert page.evaluate("complaints") == []
    controls = "article :is(a, button, input:not([type=radio]), select, textarea, summary)"
    assert page.locator(controls).evaluate_all(UNREACHED) == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_on_a_phone_figures_are_legible_steady_and_beside_their_controls(
    course, new_page, address, lesson
):
    page = new_page(**PHONE)
    page.goto(address(course, f"{lesson}.html"))
    assert page.locator("article svg text").evaluate_all(SMALLEST_TEXT) >= 10.95
    assert page.locator(".scrolls[tabindex]").count() == 0
    assert overlaps(page.locator("article")) == []
    for player in page.locator("gd-player").all():
        assert player.evaluate(STEP_THROUGH) == {"places": 1, "repeats": 0}

    for lab in page.locator("gd-lab").all():
        each(lab, ".gd-control", "control => control.hidden = false")
        assert awkward_on_a_phone(lab) == []


def test_a_picture_keeps_the_focus_as_its_frames_come_and_go(course, visit):
    player = visit(course, "one-variable.html").locator("gd-lab gd-player")
    player.get_by_role("img").focus()
    for frame in (1, 20):
        player.evaluate("(player, frame) => player.show(frame)", frame)
        expect(player.get_by_role("img")).to_be_focused()


def test_a_slider_stays_under_the_finger(course, new_page, address):
    page = new_page(**PHONE)
    page.goto(address(course, "gradient-descent.html"))
    lab = page.locator("gd-lab").first
    slider = lab.get_by_role("slider", name="Learning rate")
    lab.locator("gd-player").evaluate("player => player.show(player.last)")
    slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
    before = slider.bounding_box(), lab.get_by_role("img").bounding_box()
    for rate in ["0.5", "1.2", "0.005"]:
        slider.fill(rate)
        assert (slider.bounding_box(), settled(lab).get_by_role("img").bounding_box()) == before


@pytest.mark.parametrize("lesson", ["gradient-descent", "curve-fitting"], ids=["one", "two"])
@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_figures_fill_a_projector(course, new_page, address, lesson, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto(address(course, f"{lesson}.html"))
    lab = page.locator("gd-lab").first
    lab.get_by_role("button", name="Full screen").click()
    expect(lab.get_by_role("button", name="Leave full screen")).to_be_in_viewport()
    finish_players(page)
    expect(lab.get_by_role("row").last).to_be_in_viewport()
    for figure in lab.get_by_role("img").all():
        expect(figure).to_be_in_viewport(ratio=1)
    assert lab.locator("svg text").evaluate_all(SMALLEST_TEXT) >= height / 60


def test_racing_paths_differ_by_more_than_colour(course, visit):
    page = visit(course, "momentum.html")
    finish_players(page)
    race = page.locator("gd-lab", has_text="AdaGrad").get_by_role("img").first
    styles = race.locator("path[d*=l]:not(.gd-band, .gd-grid, .gd-axis)").evaluate_all(
        "paths => paths.map(getComputedStyle).map((style) => [style.stroke, style.strokeDasharray])"
    )
    dashes_of = dict(styles)
    assert len(set(dashes_of.values())) == len(dashes_of) == 6


def test_a_lesson_works_from_a_folder_in_firefox(course, address, firefox):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def use(selector, keys):
        firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [find(selector)])
        find(selector).send_keys(keys)

    enter = "\ue007"
    firefox.navigate(address(course, "gradient-descent.html"))
    use("gd-player:defined [data-action=step]", enter)
    assert find("gd-player [role=status] b").text == "1"
    use("gd-lab:defined .gd-presets button:nth-child(3)", enter)
    assert "diverg" in find("gd-lab [aria-live=polite]:not(:empty)").get_property("textContent")
    use("gd-question.gd-card:defined .gd-input", f"no idea?{enter}")
    assert find("gd-question [data-outcome=unread]").text.startswith("Could not read")
    use(".md-search__input", "saddle")
    assert find(".md-search-result mark").text.lower().startswith("saddle")
