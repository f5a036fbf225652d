"""Solutions: hidden, open or removed."""

import json
import re

import pytest
from markdown import markdown

from gdviz.lesson.mistakes import LessonError
from tests.lesson.markup import block, convert, prose

LAB = "@gd.lab('Lab')\ndef lab(x=gd.slider(0, 1, 0.5)):\n    return 'secret lab'\nlab"
LESSON = (
    block("import gdviz as gd")
    + '??? solution "Why, secretly?"\n    A secret `{python} "secret" + " value"`.[^1]\n\n'
    + block("kept = 5\nprint('secret print')\ngd.show('secret show')", 'source="above"', "    ")
    + block(LAB, margin="    ")
    + "    ## Secret heading\n\nAfter `{python} kept`.[^2]\n\n"
    + "1. Item\n\n    ???+ tip Solution\n        secret in a list\n\n    Still the item.\n\n"
    + "> !!! solution\n>     secret in a quote\n>\n> Still the quote.\n\n"
    + "!!! note\n\n    > Quoted.\n\n    ??? solution\n        secret after a quote\n\n"
    + block("print('??? solution\\n    printed ' + 'terces'[::-1] + '\\n\\nPrinted.')")
    + block("gd.ask('Question?', 1, solution='secret of a question')")
    + '??? note "Solution"\n    secret by title\n\n??? "Solution"\n    secret too\n\n'
    + '!!! note "Solution of the ODE"\n    Theory. <!-- secret --> `<!-- code -->`\n\n'
    + "```\n??? solution\n    Only an example.\n```\n\n"
    + "[^1]: A secret note.\n[^2]: An open note.\n"
)


@pytest.fixture(scope="module")
def course(new_course):
    pages = {f"{mode}.md": f"---\nsolutions: {mode}\n---\n{LESSON}" for mode in ("hidden", "open")}
    return new_course(pages | {"index.md": LESSON}, "plugins:\n  - gdviz: {solutions: removed}\n")


def test_a_page_overrides_the_course(course):
    course.build()
    assert course.html("hidden").count('<details class="solution" data-search-exclude') == 4
    assert not re.search('<details class="solution"(?! open)', course.html("open"))
    index = json.loads((course.site / "search/search_index.json").read_text("utf-8"))["docs"]
    found = {each["location"][:4] for each in index if "secret print" in each["text"]}
    assert found == {"open"}
    assert "A secret secret value." in course.text("open")
    assert "secret" not in course.html("index").lower()


def test_the_environment_removes_every_solution_and_nothing_else(course):
    course.build(GDVIZ_SOLUTIONS="removed")
    for name, content in course.published().items():
        if not name.startswith("assets/"):
            assert b"secret" not in content.lower(), name
    kept = ["After 5.", "Still the item", "Still the quote", "Printed.", "an example", "open note"]
    kept += ["Theory. <!-- code -->"]
    assert [words for words in kept if words not in course.text("open")] == []


@pytest.fixture
def handout(tmp_path, monkeypatch):
    """Convert text as Zensical hands it over: just as it is in the file."""
    monkeypatch.chdir(tmp_path)
    options = {"gdviz": {"solutions": "removed"}}
    return lambda text: markdown(text, extensions=["gdviz"], extension_configs=options)


@pytest.mark.parametrize("head", ["??? solution", '??? note "Solution"'])
def test_windows_line_ends_hide_no_solution(handout, head):
    assert handout(f"\ufeff{head}\r\n    secret\r\n\r\nKept.\r\n") == "<p>Kept.</p>"


BLOCKS = ["pymdownx.blocks.details", "pymdownx.blocks.admonition", "pymdownx.blocks.html"]
SPELLINGS = [
    "/// details | Solution\nsecret\n\n## secret\n///",
    "/// details | Why?\n    type: solution\nsecret\n///",
    "/// admonition | Solution\nsecret\n///",
    "/// admonition | Why?\n    attrs: {class: solution}\n\nsecret\n///",
    "/// html | div.solution\nsecret\n///",
    "//// details | **Solution** to 3\n/// details | Hint\nsecret\n///\nsecret\n////",
    '!!! note "Solution:"\n    secret',
    '???+ tip "Show the solution"\n    secret',
    '??? tip "Exercise 2: solution"\n    secret',
    "- a\n  ??? solution\n      secret",
    "- ??? solution\n      secret\n\n      secret",
    '<details class="solution">secret</details>',
    "<details>\n<summary><b>Solution</b></summary>\n\nsecret $x$\n\n</details>",
    "<details markdown>\n<summary>Solution</summary>\n\nsecret[^1]\n</details>\n\n[^1]: secret",
    '<div markdown>\na\n\n<div class="solution">secret</div>\n</div>',
    '<div><div class="a solution"><div>secret</div>secret</div></div>',
    "??? solution\n    a\n\n    [^2]: secret",
    "::: {.solution}\nsecret\n:::",
    '??? success "Answer"\n    secret',
    "<details><summary>Show answer to 2</summary>secret</details>",
]


@pytest.mark.parametrize("solution", SPELLINGS)
def test_a_solution_is_removed_whatever_syntax_made_it(in_empty_folder, solution):
    lesson = f"[TOC]\n\nBefore.\n\n{solution}\n\nAfter."
    assert "secret" in convert(lesson, *BLOCKS)
    html = convert(lesson, *BLOCKS, solutions="removed")
    assert "secret" not in html and re.fullmatch(r"Before\.( a)? After\.", prose(html))


@pytest.mark.parametrize("solution", [SPELLINGS[0], *SPELLINGS[11:14]])
def test_a_solution_is_opened_whatever_syntax_made_it(in_empty_folder, solution):
    assert '<details class="solution" open="open">' in convert(solution, *BLOCKS, solutions="open")


@pytest.mark.parametrize(
    "title", ["Solution of the ODE", "Solution sets", "A unique solution", "Answer in metres"]
)
def test_a_box_about_solutions_stays(in_empty_folder, title):
    assert "Theory" in convert(f'!!! note "{title}"\n    Theory', solutions="removed")


@pytest.mark.parametrize(
    "solution",
    [
        '<details class="solution">secret',
        'It is <span class="solution">secret</span>.',
        "secret *it*{.solution}",
        "- <details><summary>Solution</summary>secret</details>",
        '=== "Solution"\n    secret',
        "/// details | Solution\nsecret\n///",  # without its extension
        "> [!NOTE] Solution\n> secret",
    ],
)
def test_a_solution_that_cannot_be_removed_stops_a_handout(handout, solution):
    with pytest.raises(LessonError, match=r"lesson\.md:3: this solution cannot be removed"):
        handout(f"Find a solution.\n\n{solution}")


def test_nbgrader_s_solution_stops_a_handout(handout):
    with pytest.raises(LessonError, match=r"lesson\.md:3: this solution cannot be removed"):
        handout("```python\nx = 1\n### BEGIN SOLUTION\nsecret\n```")


def test_a_line_that_wraps_out_of_a_solution_stops_a_handout(handout):
    with pytest.raises(LessonError, match=r"lesson\.md:5: indent the text"):
        handout("1. Why?\n\n   ??? solution\n       It is\n   secret.")
    assert "Next" in handout("1. Why?\n\n   ??? solution\n       It is so.\n2. Next")


def test_nothing_that_a_solution_computes_or_shows_is_published(new_course):
    inside = (
        "![a](secret.svg) ![b](shared.svg) `{python} 'terces'[::-1]` $\\def\\n{7}$\n\n"
        + block("import gdviz as gd\nkept = 5\ngd.ask('secret?', 1)", 'source="above"')
        + block(LAB)
        + block("print('![c](printed.svg)')")
        + "[d](`{python} 'val' + 'ue'`.csv)\n\n"
        + '```python editable="yes"\nprint("secret")\n```\n'
    )
    after = "\n\n![b](shared.svg) `{python} kept` $\\n$"
    lessons = {
        "index.md": f"/// details | Solution\n{inside}///{after}",
        "raw.md": f"<details><summary>Solution</summary>\n\n{inside}</details>{after}",
        "included.md": f'--8<-- "answer.md"{after}',
    }
    config = "markdown_extensions: [pymdownx.blocks.details, pymdownx.snippets]\n"
    files = {"../answer.md": f"/// details | Solution\n{inside}///", "secret.svg": "secret"}
    files |= dict.fromkeys(["printed.svg", "value.csv", "asked.svg", "boxed.svg"], "secret")
    files["made.md"] = block("print('??? solution\\n    ![e](boxed.svg)')") + block(
        "import gdviz as gd\ngd.ask('Why?', 1, solution='![f](asked.svg)')"
    )
    course = new_course(lessons | files | {"shared.svg": ""}, config)
    course.build(GDVIZ_SOLUTIONS="removed")
    published = course.published()
    for name, content in published.items():
        assert name.startswith("assets/") or b"secret" not in content, name
    assert "shared.svg" in published and b"gdProgram" not in published["index.html"]
    assert [course.text(name[:-3]) for name in lessons] == ["5 $\\n$"] * 3


def test_a_solution_that_only_a_result_reveals_stops_a_handout(handout):
    lesson = "??? note \"`{python} 'Sol' + 'ution'`\"\n\n" + block(LAB, margin="    ")
    with pytest.raises(LessonError, match="cannot be removed"):
        handout(block("import gdviz as gd") + lesson)


def test_a_theme_without_the_widgets_is_refused(new_course):
    course = new_course({"index.md": ""}, "theme: material\n")
    assert "set `theme: gdviz`" in course.build(status=1)


def test_material_s_blog_is_refused(new_course):
    course = new_course({"index.md": ""}, "plugins: [gdviz, material/blog]\n")
    assert "does not work with Material's blog" in course.build(status=1)
