import re
from urllib.parse import urljoin

import pytest

HOOK = """
def on_config(config):
    config.theme.dirs.insert(0, "late")

def on_env(env, **_):
    env.filters["shout"] = str.upper
"""


def test_the_shared_environment_serves_what_authors_and_other_plugins_add(new_course):
    files = {
        "index.md": "# Home",
        "b.md": "---\nsubtitle: The second\n---\n# B",
        "../hook.py": HOOK,
        "../own/partials/header.html": "<pre>\n  {{ config.site_name | shout }}</pre>",
        "../own/pictures/logo.svg": "<svg/>",
        "../own/.icons/mine.svg": "<svg/>",
        "../late/late.css": "a {}",
    }
    course = new_course(files, "hooks: [hook.py]\ntheme: {name: gdviz, custom_dir: own}\n")
    course.build()
    site = course.published()
    assert {"pictures/logo.svg", "late.css", "assets/gdviz/theme.css"} <= site.keys()
    assert not any(".icons" in name for name in site)
    home = site["index.html"].decode()
    assert "<pre>\n  TEST COURSE</pre>" in home
    assert re.search(r"<small>\s*The second", home)


def test_the_name_of_a_course_stays_text(new_course):
    course = new_course({"index.md": "# Home"}, """site_name: 'R&D "one" <Chem>'\n""")
    course.build()
    page = course.published()["index.html"].decode()
    assert "<Chem>" not in page and "&amp;amp;" not in page
    assert re.search(r'md-ellipsis">\s*R&amp;D &#34;one&#34; &lt;Chem&gt;', page)


def test_a_name_that_is_also_markup_spoils_no_tag(new_course):
    course = new_course({"index.md": "# Home"}, "site_name: <span\n")
    course.build()
    assert re.search(
        r'<span class="md-ellipsis">\s*&lt;span\s', course.published()["index.html"].decode()
    )


@pytest.mark.parametrize("directories", [False, True])
def test_every_page_links_to_every_other_from_where_it_is(new_course, directories):
    names = ["index", "a", "b", "b/inner", "c", "d/index", "d/e", "d/f", "g/h", "g/i/j"]
    settings = f"use_directory_urls: {directories}\n"
    course = new_course({f"{name}.md": "# Lesson" for name in names}, settings)
    course.build()
    urls = {
        "/" + (name.removesuffix("index.html") if directories else name): html.decode()
        for name, html in course.published().items()
        if name.endswith(".html") and name != "404.html"
    }
    assert len(urls) == len(names)
    for url, html in urls.items():
        links = re.findall(r'href="([^"#]+)" class="md-nav__link( md-nav__link--active)?', html)
        assert sorted(urljoin(url, link) for link, _ in links) == sorted(urls)
        assert [urljoin(url, link) for link, is_active in links if is_active] == [url]


def test_a_rebuild_sees_a_change_to_a_filter_in_an_authors_template(new_course):
    files = {"index.md": "# Home", "../own/partials/header.html": "<b>{{ 'Hi' | shout }}</b>"}
    settings = "hooks: [hook.py]\ntheme: {name: gdviz, custom_dir: own}\n"
    course = new_course(files | {"../hook.py": HOOK}, settings)
    course.build()
    course.write({"../hook.py": HOOK.replace("upper", "swapcase")})
    course.build()
    assert b"<b>hI</b>" in course.published()["index.html"]


def test_an_entry_that_leads_to_a_page_is_not_written_for_the_next_as_it_was_for_that(new_course):
    nav = "nav: [index.md, {Link: a/}, {Start: [b.md]}, {All: [a.md, b.md, c.md]}]\n"
    names = ["index", "a", "b", "c"]
    files = {f"{name}.md": f"# {name}\n## Part of {name}" for name in names}
    settings = "use_directory_urls: true\nvalidation: {nav: {not_found: ignore}}\n"
    course = new_course(files, settings + nav)
    course.build()
    page = course.published()["c/index.html"].decode()
    assert re.search(r'href="\.\./a/"[^>]*><span class="md-ellipsis">Link', page)
    assert "Part of b" not in page


@pytest.mark.parametrize(
    "files",
    [
        {
            "../own/partials/nav-item.html": "{% macro render(entry, path, level) %}"
            "{{ entry.file.name }} from {{ page.file.name }}{% endmacro %}"
        },
        {
            "../hook.py": "def on_page_context(context, page, nav, **_):\n"
            "    for it in nav: it.title = f'{it.file.name} from {page.file.name}'"
        },
    ],
    ids=["template", "hook"],
)
def test_an_author_may_write_the_entries_anew_for_each_page(new_course, files):
    usual = {"a.md": "# A", "b.md": "# B", "c.md": "# C", "../hook.py": "", "../own/.keep": ""}
    course = new_course(usual | files, "hooks: [hook.py]\ntheme: {name: gdviz, custom_dir: own}\n")
    course.build()
    assert b"c from b" in course.published()["b.html"]
