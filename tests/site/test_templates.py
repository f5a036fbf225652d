import re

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
