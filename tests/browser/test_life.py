"""An author's labs and players: how they are laid out, how they move, and what pointing tells."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import LAPTOP, assert_fits_a_laptop, awkward_on_a_phone, idle_controls
from tests.browser.learner import PHONE, settled
from tests.browser.test_lab import box, lab, press, readout, saved

pytestmark = pytest.mark.usefixtures("few_states")

PLAYERS = """
# Players

```python exec="on"
import gdviz as gd

def descend(rate):
    return gd.minimize("x^2 + y^2", (8, 4), gd.gradient_descent(rate), steps=6)

gd.show(descend(0.25).player(x=(-2, 10), y=(-1, 5)))
gd.show(gd.race({"Slow": descend(0.05), "Fast": descend(0.75)}).player(x=(-6, 10), y=(-3, 5)))
gd.show(gd.minimize("x^2", 2, gd.gradient_descent(0.125), steps=3).predict())
gd.show(descend(2).player(x=(-2, 10), y=(-1, 5)))
gd.minimize("x^4 - 3x^3", (0, 3), gd.golden_section(), tolerance=1e-4)
```
"""
LABS = """
# Labs

```python exec="on"
import gdviz as gd

def growth(rate, k, top):
    sizes = [rate**year for year in range(k + 1)]
    return gd.figure(gd.line(range(k + 1), sizes), gd.dots(k, sizes[k]), x=(0, 4), y=(0, top))

@gd.lab("Grow")
def grow(rate=gd.slider(1, 2, 2), hold=gd.toggle(False), steady=gd.toggle(True)):
    frames = [growth(rate, k, 16 if steady else 2**k) for k in range(5)]
    return gd.player(frames, counter="Year", names=range(2000, 2005), hold=hold)

@gd.lab("Pair")
def pair(
    corners=gd.points([1, 2], [1, 3]),
    a=gd.slider(0, 2, 1), b=gd.slider(0, 2, 0), c=gd.slider(0, 2, 0), d=gd.slider(0, 2, 0),
):
    curve = gd.curve(lambda x: a * x * x + b * x + c + d)
    dots = gd.dots(corners[:, 0], corners[:, 1])
    window = {"x": (0, 4), "y": (0, 16)}
    return [gd.figure(dots, curve, **window), gd.figure(curve, **window), "Two figures."]

gd.show(grow)
gd.show(pair)
gd.player([gd.figure(gd.curve(f), x=(0, 4), y=(-1, 5)) for f in ("sin 3x", "4")])
```
"""
# Presses a button, and samples the glide at its start, middle and end.
GLIDE = """(player, action) => {
    player.querySelector(`[data-action=${action}]`).click()
    const animations = player.querySelector("svg").getAnimations({ subtree: true })
    const dot = player.querySelector(".gd-head, .gd-dot:only-child:not(.gd-ink)")
    const line = [...player.querySelectorAll(".gd-parts [d*=l]:not(.gd-ahead *)")].at(-1)
    return [0, 0.5, 0.9999].map((share) => {
        for (const each of animations) {
            each.pause()
            each.currentTime = share * each.effect.getTiming().duration
        }
        const drawn = parseFloat(getComputedStyle(line).strokeDasharray) / line.getTotalLength()
        const { x, width } = dot.getBoundingClientRect()
        return { x: x + width / 2, drawn }
    })
}"""
# Steps, and gives the curve's height as a share of the window's, as the glide goes by.
CURVE_HEIGHTS = """
    arguments[0].show(1)
    const [curve, axes] = [".gd-line", ".gd-axis"].map((it) => arguments[0].querySelector(it))
    const [glide] = curve.getAnimations()
    glide.effect.updateTiming({ easing: "linear", duration: 1000 })
    glide.pause()
    return [0, 500, 999].map((time) => {
        glide.currentTime = time
        return curve.getBBox().height / axes.getBBox().height
    })
"""


@pytest.fixture(scope="module")
def site(build):
    return build({"index.md": LABS, "players.md": PLAYERS})


@pytest.fixture
def players(visit, site):
    return visit(site, "players.html").locator("gd-player")


def place(figure, x, y, block="center"):
    """Return where a point is on the screen, going by the figure's first and last tick labels."""
    figure.evaluate("(figure, block) => figure.scrollIntoView({block})", block)
    at = []
    for value, ticks, side, size in [(x, "gd-x", "x", "width"), (y, "gd-y", "y", "height")]:
        labels = figure.locator(f":scope > text[class={ticks}]")
        ends = [labels.first, labels.nth(labels.count() - 2)]
        low, high = [float(end.text_content().replace("−", "-")) for end in ends]
        start, stop = [(it := end.bounding_box())[side] + it[size] / 2 for end in ends]
        at.append(start + (value - low) / (high - low) * (stop - start))
    return at


def centre(thing):
    it = thing.bounding_box()
    return it["x"] + it["width"] / 2, it["y"] + it["height"] / 2


def seen_readouts(player):
    return player.get_by_role("status").evaluate("""status => [...status.querySelectorAll("span")]
        .filter((each) => getComputedStyle(each).clipPath === "none")
        .map((each) => each.ariaLabel)""")


def test_a_number_appears_once(players):
    by_hand = players.nth(2)
    expect(by_hand.get_by_role("table")).to_be_hidden()
    assert seen_readouts(by_hand) == ["Iteration", "Current x", "Loss", "Derivative here"]
    by_hand.evaluate("player => player.show(1)")
    expect(by_hand.get_by_role("row").last).to_have_text("".join(["1", "2", "4", "1.5", "2.25"]))
    assert seen_readouts(by_hand) == ["Derivative here"]
    expect(readout(by_hand, "Current x")).to_have_text("1.5")
    assert [seen_readouts(players.nth(at)) for at in (0, 1)] == [["Gradient size"], []]


def test_golden_sections_table_is_whole_and_its_bracket_stays_in_view(players):
    golden = players.last
    for frame in [6, 12, 22]:
        golden.get_by_role("slider").fill(str(frame))
        assert golden.locator(".gd-table").evaluate("it => it.scrollWidth <= it.clientWidth")
        assert golden.locator(".gd-area.gd-red").bounding_box()["width"] > 30


def test_steps_glide_and_a_path_grows(players):
    figure = players.first.get_by_role("img")
    start, end = place(figure, 8, 4)[0], place(figure, 4, 2)[0]
    first, middle, last = players.first.evaluate(GLIDE, "step")
    assert [first["x"], last["x"]] == pytest.approx([start, end], abs=2)
    assert [first["drawn"], last["drawn"]] == pytest.approx([0, 1], abs=0.01)
    assert 0.2 < middle["drawn"] < 0.9
    assert middle["x"] == pytest.approx(start + middle["drawn"] * (end - start), abs=2)


def test_an_authors_line_grows_from_where_it_ended(visit, site):
    player = lab(visit(site), "Grow").locator("gd-player")
    press(player, "Step")
    first, _, last = player.evaluate(GLIDE, "step")
    assert 0.4 < first["drawn"] < 0.5 and last["x"] - first["x"] > 50


def test_a_curve_turns_into_the_next_in_firefox_too(site, address, firefox):
    firefox.navigate(address(site))
    player = firefox.find_element("css selector", "article > gd-player:defined")
    heights = firefox.execute_script(CURVE_HEIGHTS, [player], sandbox=None)
    assert heights == pytest.approx([2 / 6, 1 / 6, 0], abs=0.02)


def test_with_reduced_motion_steps_jump(players):
    players.page.emulate_media(reduced_motion="reduce")
    assert len({sample["x"] for sample in players.first.evaluate(GLIDE, "step")}) == 1


def test_a_step_and_its_row_light_up_together_and_either_goes_there(players, axe):
    player, page = players.first, players.page
    figure, rows = player.get_by_role("img"), player.get_by_role("row")
    page.mouse.click(*place(figure, 2, 1))  # on the path ahead
    expect(readout(player, "Iteration")).to_have_text("2")
    page.mouse.move(*place(figure, 4, 2))
    values = "Iteration: 1 Current x: 4 Current y: 2 Loss: 20 Gradient size: 8.94427"
    expect(player.get_by_role("tooltip")).to_have_text(values)
    expect(player.locator(".gd-lit td").first).to_have_text("1")
    assert axe(page, "article") == []

    start = place(figure, 8, 4)
    page.mouse.move(*centre(rows.nth(1)))
    assert centre(player.locator(".gd-spot")) == pytest.approx(start, abs=2)
    rows.nth(2).click()
    expect(readout(player, "Iteration")).to_have_text("1")
    page.mouse.move(0, 0)
    expect(player.locator(".gd-spot, .gd-lit")).to_have_count(0)


def test_the_keyboard_reads_and_chooses_steps(players):
    race, keys = players.nth(1), players.page.keyboard
    race.get_by_role("img").last.focus()
    keys.press("Shift+Tab")
    tip = race.get_by_role("tooltip")
    expect(tip).to_have_text("Iteration: 0 Slow loss: 80")
    keys.press("ArrowRight")
    expect(tip).to_have_text("Iteration: 1 Slow loss: 64.8")
    keys.press("ArrowDown")
    keys.press("ArrowRight")
    expect(tip).to_have_text("Iteration: 2 Fast loss: 5")
    keys.press("Enter")
    expect(readout(race, "Iteration")).to_have_text("2")
    race.get_by_role("group", name="Table").focus()
    keys.press("ArrowUp")
    expect(race.locator(".gd-spot")).to_have_count(4)  # both paths, on both charts
    keys.press("Enter")
    expect(readout(race, "Iteration")).to_have_text("1")


def test_a_step_that_is_being_asked_for_cannot_be_pointed_at(players):
    asking = players.nth(2)
    players.page.mouse.click(*place(asking.get_by_role("img"), 1.5, 2.25))
    expect(asking.get_by_role("tooltip")).to_contain_text("≈")
    expect(readout(asking, "Iteration")).to_have_text("0")


def test_a_step_beyond_the_window_lights_only_its_row(players):
    diverging = players.nth(3)
    diverging.get_by_role("slider").fill("2")
    diverging.get_by_role("row").last.hover()
    expect(diverging.locator(".gd-lit")).to_have_count(1)
    expect(diverging.locator(".gd-spot")).to_have_count(0)


def test_a_name_brings_its_path_forward(players):
    race = players.nth(1)
    press(race, "Step")

    def opacities():
        heads = race.locator(".gd-head")
        return heads.evaluate_all("all => all.map((it) => +getComputedStyle(it).opacity > 0.5)")

    race.get_by_role("img").first.get_by_text("Fast").hover()
    assert opacities() == [False, True] * 2
    race.get_by_role("columnheader", name="Slow").hover()
    assert opacities() == [True, False] * 2
    race.get_by_role("button", name="Reset").hover()
    assert opacities() == [True] * 4


def test_a_touch_reads_a_curve(new_page, address, site):
    page = new_page(**PHONE)
    page.goto(address(site))
    pair = lab(page, "Pair")
    for wanted in [0.3, 2.9, 3.7]:
        page.touchscreen.tap(*place(pair.get_by_role("img").last, wanted, wanted**2, "end"))
        tip = pair.get_by_role("tooltip")
        x, y = map(float, re.findall(r"[\d.]+", tip.inner_text()))
        assert math.isclose(x, wanted, abs_tol=0.11) and math.isclose(y, x * x, abs_tol=0.07)
        expect(tip).to_be_in_viewport(ratio=1)


def test_a_control_that_only_changes_later_frames_shows_at_once(visit, site):
    grow = lab(visit(site), "Grow")
    expect(grow.locator(".gd-ahead")).to_have_count(0)
    box(grow, "Rate").fill("1.5")
    end = place(settled(grow).get_by_role("img"), 4, 1.5**4)
    assert centre(grow.locator(".gd-ahead .gd-dot")) == pytest.approx(end, abs=2)
    expect(readout(grow, "Year")).to_have_text("2000")
    assert re.search(
        r'<g class="gd-ahead"[^>]* opacity="0.4"', saved(grow.page, grow, "Save figure")
    )

    # Frames with their own axes cannot be laid over each other.
    grow.get_by_role("checkbox", name="Steady").uncheck()
    expect(readout(settled(grow), "Year")).to_have_text("2000")
    box(grow, "Rate").fill("1.2")
    expect(readout(grow, "Year")).to_have_text("2004")


def test_hold_stays_on_the_frame(visit, site):
    page = visit(site)
    grow = lab(page, "Grow")
    grow.get_by_role("checkbox", name="Hold").check()
    press(settled(grow), "Step", 2)
    box(grow, "Rate").fill("1.5")
    expect(readout(settled(grow), "Year")).to_have_text("2002")
    expect(grow.get_by_role("slider", name="Year")).to_have_attribute("aria-valuetext", "2002")
    page.mouse.move(*place(grow.get_by_role("img"), 1, 1.5))
    expect(grow.get_by_role("tooltip")).to_have_text("Year: 2001")


def test_two_figures_fit_a_laptop_and_its_full_screen(visit, site):
    page = visit(site)
    page.set_viewport_size(LAPTOP)
    pair = lab(page, "Pair")
    assert_fits_a_laptop(pair)
    assert idle_controls(pair) == []
    press(pair, "Full screen")
    expect(pair.get_by_role("button", name="Leave full screen")).to_be_visible()
    for part in [*pair.get_by_role("img").all(), pair.get_by_text("Two figures.").first]:
        expect(part).to_be_in_viewport(ratio=1)
    assert pair.get_by_role("img").last.bounding_box()["width"] > 400


def test_on_a_phone_the_picture_and_its_grips_stay_in_sight(new_page, address, site):
    page = new_page(**PHONE)
    page.goto(address(site))
    pair = lab(page, "Pair")
    assert awkward_on_a_phone(pair) == []
    add, remove = [pair.get_by_role("button", name=f"{it} point") for it in ("Add", "Remove")]
    assert add.bounding_box()["y"] == remove.bounding_box()["y"]

    # With no wait for the script, since the page scrolls without it.
    drift = pair.evaluate("""lab => {
        const [grip, figure] = [lab.querySelector(".gd-handle"), lab.querySelector("svg")]
        const gap = () => grip.getBoundingClientRect().y - figure.getBoundingClientRect().y
        lab.scrollIntoView()
        const before = gap()
        scrollBy(0, 200)
        return gap() - before
    }""")
    assert abs(drift) < 1
