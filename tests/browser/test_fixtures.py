"""The checks that every other browser test leans on can really fail."""

import pytest


@pytest.mark.parametrize("over", ["file", "http"])
def test_errors_and_missing_files_are_faults(tmp_path, visit, faults, over):
    (tmp_path / "index.html").write_text(
        '<link rel=icon href="data:,"><script src="absent.js"></script>'
        "<script>console.error('logged'); throw Error('thrown')</script>",
        encoding="utf-8",
    )
    visit(tmp_path, over=over).evaluate("0")
    for word in ["absent.js", "logged", "thrown"]:
        assert word in str(faults)
    faults.clear()


def test_a_request_that_leaves_the_site_is_a_fault(page, faults):
    page.route("**", lambda route: route.fulfill(body=""))  # so that nothing is really sent
    page.set_content('<script src="https://elsewhere.invalid/a.js"></script>')
    assert faults.pop() == "request: https://elsewhere.invalid/a.js"


def test_axe_finds_faint_text(page, axe):
    page.set_content('<p style="color: #ccc">faint</p><div>clear</div>')
    assert axe(page, within="div") == []
    assert "color-contrast" in axe(page, within="p")[0]


def test_firefox_gives_each_local_file_its_own_storage_as_a_learners_does(tmp_path, firefox):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text("<!doctype html><meta charset=utf-8>", "utf-8")
        firefox.navigate((tmp_path / f"{name}.html").as_uri())
        assert firefox.execute_script("return localStorage.seen ??= arguments[0]", [name]) == name
