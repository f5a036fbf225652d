"""Pages under a Content-Security-Policy, in a sandboxed frame, and in an old browser."""

import re
from functools import partial

import pytest
from marionette_driver import Wait
from playwright.sync_api import expect

from tests.browser.devices.policies import NO_WORKERS, with_policy

BLOCKED = "security policy does not let Python run"
UNPACK_AFTER_PARSING = """{
    const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done))
    const { json } = Response.prototype
    Response.prototype.json = function () { return parsed.then(() => json.call(this)) }
}"""


def use_light_widgets(page):
    page.locator("gd-player:defined").get_by_role("button", name="Step").click()
    expect(page.get_by_text("second frame")).to_be_visible()
    for name, value, result in [
        ("Translated", "3", "value 9"),
        ("Translated", "4", "value 16"),
        ("Precomputed", "3", "cube 27"),
    ]:
        lab = page.get_by_role("group", name=name)
        lab.get_by_role("textbox", name="x").fill(value)
        expect(lab).to_contain_text(result)


def use_python(page):
    """Return where the lab and the block each report."""
    page.locator("gd-lab:defined").get_by_role("textbox").fill("5")
    page.locator("gd-code").scroll_into_view_if_needed()
    page.locator(".prism-code-editor textarea").fill("print(6 * 9)")
    page.get_by_role("button", name="Run").click()
    return page.locator("gd-lab"), page.locator("gd-code")


def excuse_the_policy(faults):
    assert any("Content Security Policy" in fault for fault in faults)
    faults[:] = [fault for fault in faults if "Content Security Policy" not in fault]


@pytest.mark.parametrize("form", ["site", "export"])
def test_a_translated_lab_does_without_its_worker(site, single, visit, faults, form):
    file = site / "part/light/index.html" if form == "site" else single
    page = visit(site.parent, with_policy(file, NO_WORKERS, site.parent), "http")
    use_light_widgets(page)
    lab = page.get_by_role("group", name="Translated")
    lab.get_by_role("textbox", name="f").fill("(x")
    expect(lab.get_by_role("alert")).to_contain_text("(x")
    excuse_the_policy(faults)


def test_settings_that_froze_the_page_are_not_run_again(site, visit, faults):
    page = visit(site, with_policy(site / "part/light/index.html", NO_WORKERS, site), "http")
    lab = page.get_by_role("group", name="Translated")
    # What storage holds in mid-run is what a page that was closed during the run leaves.
    page.evaluate("""() => {
        const whole = gdProgram
        gdProgram = () => ((window.midRun = { ...localStorage }), whole())
    }""")
    lab.get_by_role("textbox", name="x").fill("3")
    expect(lab).to_contain_text("value 9")
    page.evaluate("void Object.assign(localStorage, midRun)")
    page.reload()
    expect(lab.get_by_role("alert")).to_contain_text("could not compute")
    expect(lab.get_by_role("textbox", name="x")).to_have_value("3")
    lab.get_by_role("textbox", name="x").fill("4")
    expect(lab).to_contain_text("value 16")
    excuse_the_policy(faults)


@pytest.mark.parametrize(
    "policy",
    [
        NO_WORKERS,
        f"{NO_WORKERS}; worker-src data:",  # but no script may come from there
        "script-src 'self' 'unsafe-inline' data:",  # but no WebAssembly
    ],
)
def test_python_names_the_policy_and_is_not_downloaded(site, page, visit, faults, policy):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    visit(site, with_policy(site / "part/heavy/index.html", policy, site), "http")
    lab, code = use_python(page)
    expect(lab.get_by_role("alert")).to_contain_text(BLOCKED)
    expect(code.get_by_role("status")).to_contain_text(BLOCKED)
    expect(lab).to_contain_text("determinant 3.0")
    assert not any(url.endswith("wasm.js") for url in requests)
    faults[:] = [fault for fault in faults if "Content Security Policy" not in fault]


@pytest.fixture
def without_search_or_fonts(faults):
    """A sandboxed frame has an origin of its own, to which a site's host gives neither."""
    yield
    faults[:] = [each for each in faults if not re.search("woff2|/search|Network error", each)]


def framed(page, address, folder, path):
    """Return a page that is in a frame where scripts, and nothing else, are allowed."""
    frame = f'<iframe sandbox="allow-scripts" width="1200" height="700" src="{path}"></iframe>'
    (folder / "frame.html").write_text(f'<link rel="icon" href="data:,">{frame}', "utf-8")
    page.goto(address(folder, "frame.html", "http"))
    return page.frames[1]


@pytest.mark.parametrize("path", ["site/part/light/", "exports/light.html"])
@pytest.mark.usefixtures("without_search_or_fonts")
def test_light_widgets_work_in_a_sandboxed_frame(site, single, page, address, path):
    use_light_widgets(framed(page, address, site.parent, path))


@pytest.mark.usefixtures("without_search_or_fonts")
def test_python_works_in_a_sandboxed_frame_under_the_manuals_policy(site, page, address):
    policy = "default-src 'self' 'unsafe-inline' data: blob: 'wasm-unsafe-eval'"
    path = with_policy(site / "part/heavy/index.html", policy, site)
    lab, code = use_python(framed(page, address, site, path))
    expect(lab).to_contain_text("determinant 24.0", timeout=120_000)
    expect(code.get_by_role("log")).to_have_text("54", timeout=120_000)


@pytest.mark.parametrize("form", ["site", "export"])
def test_a_page_says_when_its_scripts_are_blocked(site, single, visit, faults, form):
    file = site / "part/light/index.html" if form == "site" else single
    notice = visit(file.parent, file.name).get_by_text("may not work")
    expect(notice).to_have_count(0)
    page = visit(site.parent, with_policy(file, "script-src 'none'", site.parent), "http")
    expect(notice).to_contain_text("Scripts are blocked here")
    expect(page.get_by_text("value 4")).to_be_visible()
    page.emulate_media(media="print")
    expect(notice).to_be_hidden()
    excuse_the_policy(faults)


def test_an_export_says_that_a_browser_is_too_old_and_keeps_its_pictures(single, page, axe):
    page.add_init_script("delete window.DecompressionStream")  # as in Safari 16.3
    page.goto(single.as_uri())
    expect(page.get_by_text("Safari must be 16.4 or later")).to_be_in_viewport()
    for text in ["last frame", "value 4", "cube 8", "What is"]:
        expect(page.get_by_text(text).first).to_be_visible()
    assert axe(page) == []


def test_python_names_a_browser_that_lacks_webassembly(site, page, visit):
    page.add_init_script("delete window.WebAssembly")  # as in Safari's Lockdown Mode
    for widget in use_python(visit(site, "part/heavy/", "http")):
        expect(widget).to_contain_text("has WebAssembly switched off")


@pytest.mark.parametrize("lesson", ["light", "heavy"])
def test_no_box_makes_an_iphone_zoom_or_correct_it(site, new_page, address, lesson):
    page = new_page(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
    page.goto(address(site, f"part/{lesson}/", "http"))
    boxes = page.locator("input:is([type=text], :not([type])):not([readonly]), textarea, select")
    faulty = """boxes => boxes.filter((box) =>
        parseFloat(getComputedStyle(box).fontSize) < 16 ||
        !box.matches("select, [autocorrect=off][autocapitalize=off][spellcheck=false]")
    ).map((box) => box.outerHTML)"""
    assert boxes.count() > 2 and boxes.evaluate_all(faulty) == []
    if lesson == "heavy":
        page.locator("gd-code").scroll_into_view_if_needed()
        expect(page.locator(".prism-code-editor")).to_be_visible()
        assert boxes.evaluate_all(faulty) == []


def test_firefox_does_without_a_worker_and_names_the_policy(site, address, firefox):
    def shows(selector, text):
        Wait(firefox, 30).until(lambda _: text in find(selector).text)

    find = partial(firefox.find_element, "css selector")
    for lesson, result in [("light", "value 9"), ("heavy", BLOCKED)]:
        path = with_policy(site / f"part/{lesson}/index.html", NO_WORKERS, site)
        firefox.navigate(address(site, path, "http"))
        find("gd-lab:defined [name=x]").clear()
        find("gd-lab [name=x]").send_keys("3")
        shows("gd-lab", result)
    with firefox.using_context("chrome"):
        firefox.execute_script("Services.console.reset()")  # of the policy's complaints


def test_an_export_follows_a_link_while_a_picture_is_still_loading(single, page, address):
    slow = single.with_stem("slow")
    slow.write_text(
        single.read_text("utf-8").replace("</h1>", '</h1><img src="slow.png">'), "utf-8"
    )
    page.add_init_script(UNPACK_AFTER_PARSING)
    page.route("**/slow.png", lambda _: None)
    link = f"{slow.name}#labs&translated.x=3&translated=0"
    page.goto(address(slow.parent, link, "http"), wait_until="domcontentloaded")
    expect(page.get_by_role("group", name="Translated")).to_contain_text("value 9")
