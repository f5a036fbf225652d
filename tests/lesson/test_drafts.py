"""First drafts, as lecturers write them. Each file in `writing/` says what should come of it."""

import re
from pathlib import Path

import pytest

from gdviz.lesson.mistakes import LessonError
from tests.lesson.markup import convert, formulas, prose

pytestmark = pytest.mark.usefixtures("in_empty_folder")

DRAFTS = {p.stem: p.read_text("utf-8") for p in (Path(__file__).parent / "writing").glob("*.md")}
# name: (its words, with an @ for each formula; the formulas; a pattern in its HTML)
BUILDS = {
    "blank-line-in-display": ("@", ["$$y = 2x"], ""),
    "caption-maths": ("The curve @.", ["y = x^2"], "<figcaption>The curve <bdi"),
    "closing-bracket": ("Pair each @ with a @ further on.", ["(", ")"], ""),
    "eqnarray": ("@", [r"$$\begin{align} y &= 2(x + 1) \\ &= 2x + 2 \end{align}"], ""),
    "list-under-prose": (
        "Do this: Find the slope. Step downhill. Check: The loss falls",
        [],
        r"</p>\s*<ol>\s*(<li>[^<]*</li>\s*){2}</ol>.*<li>The loss<ol>\s*<li>falls",
    ),
    "mbox": ("@", [r"y = 1 \mbox{ when } x > 0"], r"<mtext>\swhen\s</mtext>"),
    "nested-dollars": ("So @ holds.", [r"h = 1 \text{ when $t > 0$}"], ""),
    "newcommand-carried": ("The area is @.", [r"\half b h"], "<mfrac><mn>1</mn><mn>2</mn>"),
    "percent-eats-formula": (
        "Computed: @. Typed: @.",
        [r"r = 5\% \text{ of the loan}"] * 2,
        "r = 5% of the loan",
    ),
    "renewcommand-lost": ("The velocity is @.", [r"\vec{v}"], '<mi mathvariant="bold">v'),
    "spaced-dollars": (
        "Call the stock @. Suppose that @ today. Write @ wet days.",
        ["s_k", "s > 0", "W ="],
        "",
    ),
    "tight-brackets": ("The ratio is @", [r"$$\frac{a}{b} = c"], ""),
    "wrapped-inline-plus": ("The total is @ in all.", ["a^2 + b^2"], r"<ul>\s*<li>The total"),
}
FAILS = {
    "eqref-in-prose": ([5], r'nothing has the label "line"'),
    "myst-fence": ([3, 10], r'```\{code-cell\} .*```python exec="on"'),
    "several-tex-errors": ([3, 5, 7], r"bad TeX: .*\\nosuch"),
}


@pytest.mark.parametrize("name", sorted(DRAFTS.keys() - FAILS.keys()))
def test_draft_builds(name):
    html = convert(DRAFTS[name])
    words, texs, pattern = BUILDS[name]
    assert (prose(html), formulas(html)) == (words, texs)
    assert re.search(pattern, html, re.DOTALL)


@pytest.mark.parametrize("name", FAILS)
def test_draft_is_refused(name):
    lines, cause = FAILS[name]
    with pytest.raises(LessonError) as error:
        convert(DRAFTS[name])
    assert list(map(int, re.findall(rf"lesson\.md:(\d+): {cause}", str(error.value)))) == lines


@pytest.mark.parametrize("header", ["{r}", "{r a, echo=F}", "{python}", "{note} Mind", "{math}"])
def test_another_tool_s_fence_is_refused(header):
    with pytest.raises(LessonError, match="is not gdviz's syntax"):
        convert(f"```{header}\na\n```")


@pytest.mark.parametrize("header", ["{.js}", '{ .js title="a b" }', "js any words!", "c++ {1,3}"])
def test_any_other_header_starts_code(header):
    assert re.search(r"<code.*\$.*x.*\$.*</code>", convert(f"```{header}\n$x$\n```"), re.DOTALL)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\n- b\n- c", "a ul( b c )"),
        ("- a\n  - b\n    - c\n  - d\n- e", "ul( a ul( b ul( c ) d ) e )"),
        ("- a\n    - b\n\n        c\n\n    d", "ul( a ul( b c ) d )"),
        ("1. a\n\n   b\n2. c\n   - d", "ol( a b c ul( d ) )"),
        ("1) a\n2) b", "ol( a b )"),
        ("a\n\n3. b", 'a ol start="3"( b )'),
        ("It was\n1984. Then", "It was 1984. Then"),
        ("- a\n1. b", "ul( a ) ol( b )"),
        ("- a\nb\n- c", "ul( a b c )"),
        ("- a\n  > b\n  > c\n- d", "ul( a blockquote( b c ) d )"),
        ("- a\n  > b\n  >\n  > c", "ul( a blockquote( b c ) )"),
        ("- a\n```\nb\n```\nc", "ul( a ) div( b ) c"),
        ("> a\n> 1. b\n>    - c", "blockquote( a ol( b ul( c ) ) )"),
        ("1. a\n\n   ```\n   - b\n   ```\n2. c", "ol( a div( - b ) c )"),
        ("!!! note\n    a\n    - b\n      - c\n\n    d", "div( Note a ul( b ul( c ) ) d )"),
        ("- a\n  !!! note\n      b\n- c", "ul( a div( Note b ) c )"),
        ("<div markdown>\na\n- b\n  - c\n</div>", "div( a ul( b ul( c ) ) )"),
        ("<pre>\na\n- b\n</pre>", "a - b"),
        ("a | b\n- | -\n1 | 2", "a b 1 2"),
    ],
)
def test_lists_are_read_as_commonmark_reads_them(text, expected):
    html = re.sub(r'<(ul|ol[^>]*|blockquote|div)(?: class="[^"]*")?>', r" \1( ", convert(text))
    assert prose(re.sub(r"</(?:ul|ol|blockquote|div)>", " ) ", html)) == expected
