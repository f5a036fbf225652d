"""The course's first screens, and its maps of many runs, against the single runs on them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import LAPTOP

#: The colour of a heat map's cell at the lab's point.
SHADE = """(lab, figure) => {
    const svg = lab.querySelectorAll("[role=img]")[figure]
    const plane = JSON.parse(svg.parentElement.dataset.plane)
    const [x, y] = lab.querySelector("[name]").value.split(",").map((at, i) => {
        const [low, high, from, to] = plane["xy"[i]]
        return from + ((at - low) / (high - low)) * (to - from)
    })
    const onScreen = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM())
    const cells = [...svg.querySelectorAll("[shape-rendering] > [stroke-opacity]:not(.gd-ink)")]
    const within = (cell) => onScreen.matrixTransform(cell.getScreenCTM().inverse())
    return cells.find((cell) => cell.isPointInStroke(within(cell)))?.classList[0] ?? null
}"""


@pytest.mark.parametrize(
    "screen",
    [LAPTOP, {"width": 390, "height": 844}, {"width": 360, "height": 640}],
    ids=["laptop", "phone", "small phone"],
)
def test_the_home_page_opens_on_a_surface_with_run_in_sight(page, lab, screen):
    page.set_viewport_size(screen)
    fog = lab("index").root
    expect(fog.get_by_role("img", name="The surface of")).to_be_in_viewport(ratio=1)
    expect(fog.get_by_role("button", name="Run")).to_be_in_viewport(ratio=1)


def test_many_controls_do_not_part_step_from_its_numbers_on_a_small_phone(page, lab):
    page.set_viewport_size({"width": 360, "height": 640})
    root = lab("gradient-descent").root
    root.get_by_role("status").evaluate("status => status.scrollIntoView(false)")
    picture = root.get_by_role("img").first.bounding_box()
    step = root.get_by_role("button", name="Step", exact=True).bounding_box()
    assert picture["y"] + picture["height"] <= step["y"] < 640


def test_contour_maps_opens_on_a_surface_beside_its_map(page, lesson):
    page.set_viewport_size(LAPTOP)
    surface, contours = lesson("contour-maps").locator("#fig-valley").get_by_role("img").all()
    left, right = surface.bounding_box(), contours.bounding_box()
    assert left["x"] + left["width"] <= right["x"]
    for picture, name in [(surface, "^The surface of"), (contours, "^A contour map of")]:
        expect(picture).to_have_accessible_name(re.compile(name))
        expect(picture).to_be_in_viewport(ratio=1)
        expect(picture.locator(".gd-ahead path").first).to_be_visible()


def test_a_path_ends_where_its_basin_says(lab):
    basins = lab("contour-maps", 1)
    ends = {"blue": "valley A", "orange": "valley B", "green": "valley C", "purple": "valley D"}
    for start, newton, descent in [
        ("-4, 3.5", "blue", "blue"),
        ("4, 3.5", "orange", "orange"),
        ("1.65, -0.3", "green", "purple"),
        ("-1, -0.3", "grey", "blue"),
    ]:
        basins.set("Start", start)
        for index, color in enumerate([newton, descent]):
            expect(basins.root.get_by_role("img").nth(index)).to_contain_text(
                f"finds {ends.get(color, 'a maximum')}"
            )
            assert basins.root.evaluate(SHADE, index) == f"gd-{color}"


def test_the_map_of_settings_agrees_with_the_runs_on_it(lab):
    tune = lab("momentum", 1)
    for setting, outcome, color in [
        ("0.1, 0.9", "249 steps", "gd-orange"),
        ("0.21, 0.5", "42 steps", "gd-blue"),
        ("0.3, 0.45", "diverges", None),
        ("0.1, 0.5", "41 steps", "gd-blue"),
    ]:
        expect(tune.set("Rate α, momentum β", setting).root).to_contain_text(outcome)
        assert tune.root.evaluate(SHADE, 0) == color

    # Dragged off the foot of the map, the setting is plain descent.
    tune.root.locator(".gd-handle").hover()
    start = tune.root.locator(".gd-handle").bounding_box()
    tune.root.page.mouse.down()
    tune.root.page.mouse.move(start["x"] + start["width"] / 2, start["y"] + 300)
    tune.root.page.mouse.up()
    expect(tune.box("Rate α, momentum β")).to_have_value("0.1, 0")
    expect(tune.root).to_contain_text("153 steps")
