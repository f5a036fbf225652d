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
