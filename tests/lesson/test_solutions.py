"""Solutions: hidden, open or removed."""

import pytest
from markdown import markdown

from gdviz.lesson.mistakes import LessonError
from tests.lesson.markup import block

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
    assert course.html("hidden").count('<details class="solution">') == 5
    assert '<details class="solution">' not in course.html("open")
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


@pytest.mark.parametrize(
    "box", ['<details class="solution">', "<details><summary>Solution</summary>"]
)
def test_a_solution_in_html_stops_a_handout(handout, box):
    with pytest.raises(LessonError, match=r"lesson\.md:1: a solution in HTML cannot be removed"):
        handout(f"{box}secret</details>")
