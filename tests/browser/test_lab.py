"""Players and labs, used by role and name."""

import json
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("few_states")

LABS = """
# Labs

```python exec="on"
import gdviz as gd

@gd.method
def heavy_ball(f, x, rate, beta=0.9):
    velocity = 0 * x
    while True:
        velocity = beta * velocity - rate * f.gradient(x)
        x = x + velocity
        yield x

@gd.lab("Limit", presets={"Overshoot": {"rate": 0.8}})
def limit(
    f=gd.formula_box("x^2", variables="x", label="Loss function"),
    start=gd.slider(-3, 3, 2),
    rate=gd.slider(0.005, 1.2, 0.25),
    heavy=gd.toggle(False),
    beta=gd.slider(0, 0.99, 0.5, when={"heavy": True}),
):
    if start == 3:
        raise ValueError("<b>Not</b> at the edge.")
    return gd.minimize(f, start, heavy_ball(rate, beta=beta if heavy else 0))

limit
```

```python exec="on"
@gd.lab("Map")
def hills(start=gd.point(10, 1), steps=gd.slider(1, 10_000_000, 30, step=1, log=True)):
    return gd.minimize("(x^2+10y^2)/2", start, gd.gradient_descent(0.2), steps=steps, tolerance=0)

hills
```

```python exec="on"
@gd.lab("Data")
def pasted(data=gd.data_box("name,size\\nant,1\\nbee,2"), spin=gd.slider(0, 1, 0)):
    while spin:
        pass
    return gd.table(data)

pasted
```
"""
PLAYERS = """
# Players

```python exec="on"
import gdviz as gd

gd.minimize("x^2", 2, gd.gradient_descent(0.25), steps=20)
```

??? note "Closed"

    ```python exec="on"
    gd.player(["</script><b>one", gd.formula("x^2"), gd.figure(gd.dots(0, 0), alt="A dot.")])
    ```
"""


@pytest.fixture(scope="module")
def site(build):
    return build({"index.md": LABS, "players.md": PLAYERS})


def lab(page, name):
    return page.get_by_role("group", name=name, exact=True).and_(page.locator("gd-lab"))


def press(widget, name, times=1):
    for _ in range(times):
        widget.get_by_role("button", name=name, exact=True).click()


def box(widget, name):
    return widget.get_by_role("textbox", name=name, exact=True)


def readout(widget, name):
    return widget.get_by_role("status").get_by_role("group", name=name, exact=True).locator("b")


def settled(widget):
    expect(widget).to_have_attribute("aria-busy", "false")
    return widget


def test_stepping_shows_the_rows_and_the_figure_so_far(visit, site):
    player = visit(site, "players.html").locator("gd-player").first
    figure = player.get_by_role("img")
    opening = figure.inner_html()
    expect(player.get_by_role("status")).to_contain_text("Predict")
    press(player, "Step", 3)
    press(player, "Back")
    assert player.get_by_role("row").last.locator("td").all_inner_texts() == [
        *("2", "1", "2", "0.5", "0.25")
    ]
    expect(figure).to_have_accessible_name(re.compile("Iteration 2, Current x 0.5"))
    stepped = figure.inner_html()
    player.get_by_role("slider", name="Iteration").fill("20")
    expect(player.get_by_role("status")).to_contain_text("converging")
    player.get_by_role("slider", name="Iteration").fill("2")
    assert figure.inner_html() == stepped != opening
    press(player, "Reset")
    assert figure.inner_html() == opening


def test_run_is_quiet_until_it_is_paused(visit, site):
    player = visit(site, "players.html").locator("gd-player").first
    press(player, "Run")
    expect(player.get_by_role("status")).to_have_attribute("aria-live", "off")
    expect(readout(player, "Iteration")).not_to_have_text("0")
    press(player, "Pause")
    expect(player.get_by_role("status")).to_have_attribute("aria-live", "polite")
    expect(player.get_by_role("button", name="Run")).to_be_visible()


def test_reduced_motion_points_to_step(new_page, address, site):
    page = new_page(reduced_motion="reduce")
    page.goto(address(site, "players.html"))
    player = page.locator("gd-player").first
    expect(player.get_by_role("button", name="Run")).to_be_disabled()
    expect(player.get_by_text("Use Step")).to_be_visible()


def test_frames_can_be_anything_in_a_closed_box(visit, site):
    page = visit(site, "players.html")
    page.get_by_text("Closed").click()
    player = page.locator("gd-player").last
    expect(player).to_contain_text("</script><b>one")
    press(player, "Step")
    expect(player.locator(".katex")).to_be_visible()
    press(player, "Step")
    expect(player.get_by_role("img", name="A dot.")).to_be_visible()


def test_players_need_no_engine(site):
    assert "gdProgram" not in (site / "players.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("how", ["without scripts", "in print"])
def test_on_paper_a_lab_is_its_settings_and_its_end(new_page, address, site, how):
    page = new_page(java_script_enabled=how == "in print")
    page.goto(address(site))
    limit = lab(page, "Limit")
    if how == "in print":
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(limit.get_by_role("status")).to_contain_text("converged")
    expect(limit.get_by_role("row")).to_have_count(8)
    assert re.search(r"Rate\s+0.25", limit.inner_text())
    expect(page.locator("gd-lab :is(button, input, select, textarea):visible")).to_have_count(0)


@pytest.mark.parametrize("over", ["file", "http"])
def test_an_authors_method_is_live(visit, site, over):
    limit = lab(visit(site, over=over), "Limit")
    expect(box(limit, "Beta")).to_be_hidden()
    limit.get_by_role("checkbox", name="Heavy").check()
    box(limit, "Beta").fill("2/11")
    press(settled(limit), "Step", 2)
    expect(readout(limit, "Current x")).to_have_text("0.318182")  # 1 − 2/11 − 0.5
    limit.get_by_role("slider", name="Start").fill("1")
    expect(readout(limit, "Iteration")).to_have_text("0")
    press(limit, "Overshoot")
    expect(box(limit, "Start")).to_have_value("2")
    expect(box(limit, "Beta")).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("Loss function", "(x+1", "not closed"),
        ("Loss function", "<img src=x onerror=alert(1)>", "<img src=x"),
        ("Loss function", "(" * 101 + "x" + ")" * 101, "100"),
        ("Loss function", "x+" * 1000 + "x", "2,?000"),
        ("Rate", "-1", "Rate: Give a number from 0.005 to 1.2"),
        ("Start", "3", "<b>Not</b> at the edge"),
    ],
    ids=["bracket", "html", "deep", "long", "range", "raised"],
)
def test_bad_input_is_explained_and_the_picture_stays(visit, site, name, typed, message):
    limit = lab(visit(site), "Limit")
    before = limit.get_by_role("img").inner_html()
    good = box(limit, name).input_value()
    box(limit, name).fill(typed)
    expect(limit.get_by_role("alert")).to_contain_text(re.compile(message))
    assert limit.get_by_role("img").inner_html() == before
    box(limit, name).fill(good)
    expect(limit.get_by_role("alert")).to_be_empty()


def test_the_lab_shows_how_it_read_a_formula(visit, site):
    limit = lab(visit(site), "Limit")
    box(limit, "Loss function").fill("sin 2x/3")
    expect(limit.locator("math mfrac")).to_be_visible()
    box(limit, "Loss function").fill("sin 2x/")
    expect(limit.get_by_role("alert")).to_contain_text("Loss function")
    expect(limit.get_by_text("Read as")).to_be_hidden()
    for start in ("3", "99"):  # the lab's own refusal, and another control's
        box(limit, "Start").fill(start)
        box(limit, "Loss function").fill(f"x + {start}")
        expect(settled(limit).locator("math")).to_have_text(f"x+{start}")
        expect(limit.get_by_text("Read as")).to_be_visible()


def test_the_start_drags_in_a_window_that_holds_still_until_it_is_let_go(visit, site):
    page = visit(site)
    hills = lab(page, "Map")
    grip = hills.get_by_role("button", name="Move Start")
    grip.hover()
    ticks = hills.locator("svg > text").all_text_contents()
    zero = hills.locator("text.gd-x", has_text=re.compile("^0$")).bounding_box()
    page.mouse.down()
    page.mouse.move(zero["x"] + zero["width"] / 2, grip.bounding_box()["y"] + 22, steps=8)
    x, y = map(float, box(settled(hills), "Start").input_value().split(","))
    assert (x, y) == pytest.approx((0, 1), abs=0.1)
    assert hills.locator("svg > text").all_text_contents() == ticks
    page.mouse.up()
    dragged = settled(hills).get_by_role("img").inner_html()
    box(hills, "Start").fill(f"{x}, {y} ")
    assert settled(hills).get_by_role("img").inner_html() == dragged
    assert hills.locator("svg > text").all_text_contents() != ticks
    low, high, *_ = json.loads(hills.locator("[data-plane]").get_attribute("data-plane"))["y"]
    grip.press("ArrowUp")
    raised = float(readout(settled(hills), "Current y").inner_text())
    assert raised - y == pytest.approx((high - low) / 40, rel=0.2)
    expect(grip).to_be_focused()


def test_a_finger_drags_the_point_and_scrolls_elsewhere(new_page, address, site):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.goto(address(site))
    hills = lab(page, "Map")
    grip = hills.get_by_role("button", name="Move Start")
    grip.evaluate("grip => grip.scrollIntoView({block: 'center'})")
    touch = page.context.new_cdp_session(page)

    def swipe(x, y):
        before = page.evaluate("scrollY")
        for step in range(6):
            kind = "touchMove" if step else "touchStart"
            points = [{"x": x, "y": y - 8 * step}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return before

    place = grip.bounding_box()
    before = swipe(place["x"] + 22, place["y"] + 22)
    expect(box(hills, "Start")).not_to_have_value("10, 1")
    assert page.evaluate("scrollY") == before
    before = swipe(place["x"] - 120, place["y"] + 40)
    page.wait_for_function("before => scrollY > before", arg=before)


def test_newer_input_cancels_endless_work(visit, site):
    data = lab(visit(site), "Data")
    box(data, "Spin").fill("1")
    expect(data.get_by_role("progressbar")).to_be_visible()
    box(data, "Spin").fill("0")
    box(data, "Data").fill("name;size\n<i>cat;1,5\ndog;2,5")
    expect(data.get_by_role("row").nth(1)).to_have_text("<i>cat1.5")
    expect(data.get_by_role("button", name="Step")).to_have_count(0)


def test_a_link_restores_every_lab(visit, site, new_page):
    page = visit(site)
    limit, hills = lab(page, "Limit"), lab(page, "Map")
    box(limit, "Loss function").fill("x^2 + |x|")
    press(settled(limit), "Step", 2)
    box(hills, "Start").fill("3, 4")
    press(settled(hills), "Step")
    press(hills, "Copy link")
    other = new_page()
    other.goto(box(hills, "Link to this lab").input_value())
    expect(box(lab(other, "Limit"), "Loss function")).to_have_value("x^2 + |x|")
    expect(readout(lab(other, "Limit"), "Current x")).to_have_text("0.125")
    expect(readout(lab(other, "Map"), "Current y")).to_have_text("−4")
    expect(lab(other, "Map")).to_be_in_viewport()


def test_a_link_as_the_manual_gives_it(visit, site):
    limit = lab(visit(site, "index.html#labs&limit.start=2&limit.rate=0.8&limit=2"), "Limit")
    expect(readout(limit, "Current x")).to_have_text("0.72")


@pytest.mark.parametrize(
    "link",
    [
        "limit.rate=0.8",
        "limit.rate=99&limit=1",
        "limit.f=%3Cimg+src%3Dx%3E&limit=0",
        "limit.__proto__=1&limit=0",
        "limit.heavy=maybe&limit=0",
        "limit=-1",
        "lim%E0%A4",
    ],
)
def test_a_damaged_link_gives_the_defaults_and_a_note(visit, site, link):
    limit = lab(visit(site, f"index.html#labs&{link}"), "Limit")
    expect(limit.get_by_role("alert")).to_contain_text("link could not be used")
    expect(box(limit, "Rate")).to_have_value("0.25")
    expect(box(limit, "Loss function")).to_have_value("x^2")


def saved(page, widget, button):
    with page.expect_download() as download:
        press(widget, button)
    return download.value.path().read_text(encoding="utf-8-sig")


def test_the_figure_and_the_table_can_be_saved(visit, site):
    page = visit(site)
    limit, data = lab(page, "Limit"), lab(page, "Data")
    assert saved(page, limit, "Save table").splitlines()[4] == "4,0.25,0.5,0.125,0.015625"
    paths = ElementTree.fromstring(saved(page, limit, "Save figure")).findall(".//{*}path")
    assert len({path.get("stroke") for path in paths}) >= 4
    box(data, "Data").fill("name,size\n=HYPERLINK(1),-1\nbee,2")
    assert saved(page, settled(data), "Save table").splitlines()[1] == '"\'=HYPERLINK(1)",-1'


def test_a_lab_fills_the_screen(visit, site):
    page = visit(site)
    hills = lab(page, "Map")
    before = hills.get_by_role("img").bounding_box()["width"]
    press(hills, "Full screen")
    expect(hills.get_by_role("button", name="Leave full screen")).to_be_visible()
    assert hills.get_by_role("img").bounding_box()["width"] > before
    expect(hills.get_by_role("button", name="Step", exact=True)).to_be_in_viewport()


def test_a_new_result_is_announced_once_when_the_input_rests(visit, site):
    page = visit(site)
    limit = lab(page, "Limit")
    news = limit.locator(".gd-tools [aria-live=polite]")
    news.evaluate("""news => {
        window.heard = []
        const hear = () => news.textContent && heard.push(news.textContent)
        new MutationObserver(hear).observe(news, { childList: true })
    }""")
    limit.get_by_role("slider", name="Rate").evaluate("""async (slider) => {
        for (const rate of [0.5, 0.8, 1, 1.2]) {
            slider.value = rate
            slider.dispatchEvent(new Event("input", { bubbles: true }))
            const lab = slider.closest("gd-lab")
            while (lab.ariaBusy === "true") await new Promise((done) => setTimeout(done))
        }
    }""")
    expect(news).to_contain_text("diverg")
    assert len(page.evaluate("heard")) == 1
    expect(limit.get_by_role("status")).to_have_attribute("aria-live", "off")
    press(limit, "Step")
    expect(limit.get_by_role("status")).to_have_attribute("aria-live", "polite")


def test_the_focus_outlives_a_new_result(visit, site):
    limit = lab(visit(site), "Limit")
    step = limit.get_by_role("button", name="Step", exact=True)
    step.focus()
    limit.get_by_role("button", name="Overshoot").dispatch_event("click")
    settled(limit)
    expect(step).to_be_focused()


def test_copying_a_link_says_so(new_page, address, site):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(address(site))
    limit = lab(page, "Limit")
    press(limit, "Copy link")
    expect(limit.get_by_text("Link copied.")).to_have_css("clip-path", "none")
    assert "limit.rate=0.25" in page.evaluate("navigator.clipboard.readText()")
