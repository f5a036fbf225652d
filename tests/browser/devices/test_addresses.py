"""A course with `use_directory_urls: true`."""

import json
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.learner import search_box


def test_links_images_parts_and_search_work(site, visit):
    assert not (site / "part/light.html").exists()
    page = visit(site, "", "http")
    page.get_by_role("link", name="Begin").click()
    page.wait_for_url("**/part/light/")
    assert page.get_by_alt_text("A dot").evaluate("image => image.naturalWidth") == 7
    lab = page.get_by_role("group", name="Precomputed")
    lab.get_by_role("textbox").fill("3")
    expect(lab).to_contain_text("cube 27")

    page.get_by_role("link", name="heavy things").click()
    page.wait_for_url("**/part/heavy/#code")
    search_box(page).press_sequentially("quokka")
    page.locator(".md-search-result a").first.click()
    page.wait_for_url("**/part/light/**")


def test_work_is_saved_under_the_name_that_the_page_has_as_a_file(site, visit):
    page = visit(site, "part/light/", "http")
    page.get_by_role("textbox", name="Your answer").fill("42")
    page.get_by_role("button", name="Check").click()
    name = json.dumps(["/", "Test course", "part/light.html"], separators=(",", ":"))
    assert f"gdviz:1:{name}:" in page.evaluate("Object.keys(localStorage).join()")
    visit(site, "part/light/index.html", "http")
    expect(page.locator("gd-question").get_by_role("status")).to_contain_text("Correct")


def test_the_404_page_links_to_folders(site, visit):
    page = visit(site, "404.html", "http")
    page.get_by_role("link", name="Test course").first.click()
    expect(page.get_by_role("link", name="Begin")).to_be_visible()
    assert page.url.endswith("/")


def test_one_file_has_no_link_that_dangles(single, visit):
    page = visit(single.parent, single.name)
    links = page.locator("article p > a").evaluate_all(
        "links => links.map((a) => a.getAttribute('href'))"
    )
    assert links == [None, "#light", "data:text/csv;base64,eAoxCg=="]
    assert page.get_by_alt_text("A dot").evaluate("image => image.naturalWidth") == 7


def test_a_zip_works_with_no_server(exported, tmp_path, visit):
    with ZipFile(exported("course.zip")) as archive:
        archive.extractall(tmp_path)
    page = visit(tmp_path)
    page.get_by_role("link", name="Begin").click()
    page.get_by_role("link", name="heavy things").click()
    page.wait_for_url("**/part/heavy/index.html#code")
    search_box(page).press_sequentially("quokka")
    page.locator(".md-search-result a").first.click()
    expect(page.get_by_role("heading", name="Light")).to_be_visible()
