"""References between lessons, in real builds."""

import gzip
import json
import re
import subprocess
import sys
from base64 import b64decode

import pytest
from click.testing import CliRunner

from gdviz.cli import main
from tests.lesson.markup import prose

LESSONS = {
    "index.md": (
        "# Home\n\n## On @thm-a\n\n@thm-a, @fig-b, @lem-c, @eq-hidden and @exr-a. [It](a.md#eq-a)."
    ),
    "a.md": (
        "# A\n\n::: {#thm-a}\nBy @fig-b and [this](index.md).\n:::\n\n"
        "$$ x $$ {#eq-a}\n\n"
        "::: {#exr-a}\nTask\n\n::: solution\nquokka\n\n$$ y $$ {#eq-hidden}\n:::\n:::"
    ),
    "part/b.md": "---\nnumber: B\n---\n# B\n\n![Dot](dot.svg){#fig-b}\n\n@thm-a",
    "part/dot.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
    "part/c.md": "# Extras\n\n::: {#lem-c}\nL\n:::",
    "plain.md": "# Plain\n\nTo me@example.org.",
}
NAV = "nav: [index.md, 3. Limits: a.md, part/b.md, part/c.md, plain.md]\n"
READS = "Theorem 3.1, Figure B.1, Lemma 1 in Extras, Equation 3.2 and Exercise 3.1."


def parts(html):
    """Return a page's words, the addresses of its references, and its previews by label."""
    page, _, previews = html.partition("<gd-previews")
    addresses = re.findall(r'class="gd-ref" href="(.*?)"', page)
    found = re.findall(r'(?s)<template data-label="(.*?)">(.*?)</template>', previews)
    return prose(page), addresses, dict(found)


@pytest.fixture(scope="module")
def course(new_course):
    course = new_course(LESSONS, NAV + "validation: {anchors: warn}\n")
    course.imports = course.build(PYTHONPROFILEIMPORTTIME="1")
    return course


def test_a_reference_has_its_lesson_s_number_or_title(course):
    words, addresses, previews = parts(course.html())
    assert READS in words
    assert addresses[1:4] == ["a.html#thm-a", "part/b.html#fig-b", "part/c.html#lem-c"]
    assert list(previews) == ["thm-a", "fig-b", "lem-c", "exr-a"]
    assert 'src="part/dot.svg"' in previews["fig-b"]
    _, addresses, previews = parts(course.html("part/b"))
    assert addresses == ["../a.html#thm-a"] and 'href="../index.html"' in previews["thm-a"]


def test_the_contents_and_search_read_references_but_no_preview_or_solution(course):
    page = (course.site / "index.html").read_text("utf-8")
    assert not re.search("[\ufdd0-\ufdef]", page) and page.count("On Theorem\xa03.1") >= 1
    index = json.loads((course.site / "search/search_index.json").read_text("utf-8"))["docs"]
    home = " ".join(str(each) for each in index if each["location"].startswith("index.html"))
    assert "Figure" in home and "Task" not in home
    assert "quokka" not in page + str(index)


def test_what_is_not_used_is_not_loaded(course):
    pages = {
        name: (course.site / f"{name}.html").read_text("utf-8") for name in ("plain", "part/c")
    }
    assert "references.css" not in pages["plain"] and "references.css" in pages["part/c"]
    assert not any("previews." in page for page in pages.values())
    assert "gdviz.lesson.references" in course.imports
    assert "pybtex" not in course.imports and "pylatexenc" not in course.imports


def test_a_lesson_exported_alone_keeps_its_numbers_and_previews(course, monkeypatch):
    monkeypatch.chdir(course.root)
    done = CliRunner().invoke(main, ["export", "docs/index.md", "-o", "home.html"])
    assert done.exit_code == 0, done.output
    html = (course.root / "home.html").read_text("utf-8")
    words, addresses, _ = parts(html)
    packed = gzip.decompress(b64decode(re.search('data-packed="(.*?)"', html)[1])).decode()
    previews = "".join(json.loads(packed)["templates"])
    assert READS in words and not addresses and "quokka" not in html + packed
    assert "Task" in previews and 'src="data:image/svg' in previews


def test_links_follow_directory_urls(new_course):
    course = new_course(LESSONS, NAV + "use_directory_urls: true\n")
    course.build()
    assert parts(course.html())[1][1:3] == ["a/#thm-a", "part/b/#fig-b"]
    _, addresses, previews = parts(course.html("a/index"))
    assert addresses == ["../part/b/#fig-b"] and 'src="../part/dot.svg"' in previews["fig-b"]


def test_one_build_lists_the_mistakes_of_all_lessons_and_none_that_follows(new_course):
    lessons = {
        "a.md": "::: {#thm-a}\nA\n:::\n\n@thm-b @thm-broken",
        "b.md": "B\n\n::: {#thm-a}\nB\n:::",
        "c.md": "::: {#thm-broken}\n$\\nosuch$\n:::",
    }
    assert sorted(re.findall(r"(?m)^docs/.*", new_course(lessons).build(status=1))) == [
        'docs/a.md:5: nothing has the label "thm-b". Did you mean "thm-a"?',
        'docs/b.md:3: the label "thm-a" is already used at docs/a.md:1. Try "thm-a-2".',
        "docs/c.md:2: bad TeX: Undefined control sequence: \\nosuch",
    ]


def test_zensical_gives_the_same_numbers_links_and_previews(new_course):
    config = "plugins: [search, offline]\nmarkdown_extensions: [tables, toc, gdviz]\n"
    course = new_course(LESSONS, NAV)
    path = course.root / "mkdocs.yml"
    path.write_text(path.read_text().replace("plugins: [gdviz]\n", config))
    command = [sys.executable, "-m", "zensical", "build"]
    done = subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    words, addresses, previews = parts(course.html())
    assert READS in words and "quokka" not in course.html()
    assert addresses[1:4] == ["a.html#thm-a", "part/b.html#fig-b", "part/c.html#lem-c"]
    assert 'src="part/dot.svg"' in previews["fig-b"]
    assert 'href="../index.html"' in parts(course.html("part/b"))[2]["thm-a"]
    published = (course.site / "index.html", course.site / "search.json")
    assert not any(re.search("[\ufdd0-\ufdef]|quokka", it.read_text("utf-8")) for it in published)
