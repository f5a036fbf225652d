"""What is numbered, and how references to it read."""

import re

import pytest

from gdviz.lesson.markup import attribute_values
from gdviz.lesson.mistakes import LessonError
from gdviz.site.search import searchable
from tests.lesson.markup import block, convert, formulas, prose

pytestmark = pytest.mark.usefixtures("in_empty_folder")

THEOREM = "::: {#thm-a}\nTrue.\n:::\n\n"
TABLE = "| a | b |\n| - | - |\n| 1 | 2 |\n"


def lesson(text, *extensions, **options):
    """Return a lesson's HTML without its previews."""
    html = convert(text, *extensions, **options)
    assert not re.search("[\ufdd0-\ufdef]|data-gd-", html)
    return html.partition("<gd-previews")[0]


def words(text, *extensions, **options):
    return prose(lesson(text, *extensions, **options))


def nesting(html):
    """Return the words, with brackets round each box."""
    html = re.sub(r"<(?:div|details|figure|li|blockquote)\b[^>]*>", " [ ", html)
    return prose(re.sub(r"</(?:div|details|figure|li|blockquote)>", " ] ", html))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("::: {#thm-a}\n## Name\nA\n:::", "[ Theorem 1 (Name). A ]"),
        (':::{#lem-a name="A *b*"}\nA\n:::', "[ Lemma 1 (A b). A ]"),
        (
            "::: {.theorem}\nA\n:::\n::: {.theorem .unnumbered}\nB\n:::",
            "[ Theorem 1. A ] [ Theorem. B ]",
        ),
        ("::: proof\nA\n:::\nB", "[ Proof. A ] B"),
        ("::::: {.proof} :::::\n\nA\n\n:::::::", "[ Proof. A ]"),
        (
            THEOREM + '::: {.proof name="of @thm-a"}\nA\n:::',
            "[ Theorem 1. True. ] [ Proof of Theorem 1. A ]",
        ),
        (":::: {#exr-a}\nA\n::: {#exm-b}\nB\n:::\nC\n::::", "[ Exercise 1. A [ Example 1. B ] C ]"),
        ("::: {#exr-a}\n::: {#exr-b}\nB\n:::\n:::", "[ Exercise 1. [ Exercise 2. B ] ]"),
        ("::: {#def-a}\nA\n- b\n- c\n:::\nD", "[ Definition 1. A [ b ] [ c ] ] D"),
        ("::: {#alg-a}\n```\n:::\n```\n:::", "[ Algorithm 1. [ ::: ] ]"),
        ("::: {#cor-a}\n" + TABLE + ":::", "[ Corollary 1. a b 1 2 ]"),
        ("::: {#prp-a}\n!!! note\n    A\n:::", "[ Proposition 1. [ Note A ] ]"),
        ("::: {.remark}\n> A\n:::", "[ Remark. [ A ] ]"),
        ("1. A\n   ::: {.proof}\n   B\n   :::\n2. C", "[ A [ Proof. B ] ] [ C ]"),
        ("- ::: {.proof}\n  B\n  :::\n- C", "[ [ Proof. B ] ] [ C ]"),
        ("> ::: {.proof}\n> B\n> :::", "[ [ Proof. B ] ]"),
        ("!!! note\n    ::: {.proof}\n    B\n\n    C\n    :::", "[ Note [ Proof. B C ] ]"),
        ("<div markdown>\n::: {.proof}\nB\n:::\n</div>", "[ [ Proof. B ] ]"),
        ("::: {.callout-warning}\nA\n:::", "[ Warning A ]"),
        ('::: {#tip-a .callout-tip title="Mind"}\nA\n:::\n@tip-a', "[ Tip 1: Mind A ] Tip 1"),
        ("::: {.my-own}\nA\n:::", "[ A ]"),
        ("::: {#fig-a}\n![](a.png)\n\nWords\n:::", "[ Figure 1. Words ]"),
        (
            "See\n![A *cat* [1]](a(1).png){#fig-a width=50%}\nthere",
            "See [ Figure 1. A cat [1] ] there",
        ),
        (
            "::: {#fig-a layout-ncol=2}\n![L](l.png){#fig-l}\n![R](r.png){#fig-r}\n\n"
            "Both\n:::\n@fig-r",
            "[ [ [ (a) L ] [ (b) R ] ] Figure 1. Both ] Figure 1b",
        ),
        ("::: {#lst-a}\n```\ncode\n```\nWords\n:::", "[ Listing 1. Words [ code ] ]"),
        (TABLE + "\n: Words {#tbl-a}", "[ Table 1. Words a b 1 2 ]"),
        (TABLE + "Table: Words {#tbl-a .striped}", "[ Table 1. Words a b 1 2 ]"),
        (": Words {#tbl-a}\n\n" + TABLE, "[ Table 1. Words a b 1 2 ]"),
        (TABLE + "\n: Words", "[ Words a b 1 2 ]"),
    ],
)
def test_boxes_hold_what_is_between_their_fences(text, expected):
    assert nesting(lesson(text)) == expected


def test_lettered_parts_keep_their_lines():
    html = lesson("Show:\n(a) one\nthing;\n(b) two.\n\ni. A\\\nii. B\n\nEither\n(a) or (b).")
    assert prose(re.sub("<br ?/?>", "|", html)) == (
        "Show:| (a) one thing;| (b) two. i. A| ii. B Either (a) or (b)."
    )


def test_a_callout_folds_and_a_hidden_box_still_defines_commands():
    html = lesson('::: {.callout-note collapse="true"}\nA\n:::')
    assert re.match(r'<details class="note">\s*<summary>Note</summary>', html)
    html = lesson("::: {.hidden}\n$$\\def\\R{x}$$ A\n:::\n\n$\\R$")
    assert re.match("<div[^>]* hidden", html) and formulas(html) == ["\\R"]
    assert prose(searchable(html)) == "x"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("By @thm-a.", "By Theorem 1."),
        ("(@thm-a), @thm-a's, @thm-a: _@thm-a_", "(Theorem 1), Theorem 1's, Theorem 1: Theorem 1"),
        ("@thm-a/@thm-a--@Thm-a", "Theorem 1/Theorem 1--Theorem 1"),
        ("见@thm-a所示", "见Theorem 1所示"),
        ("[-@thm-a] [@thm-a; @thm-a] [Thm. @thm-a]", "1 Theorem 1, Theorem 1 Thm. 1"),
        ("[see @thm-a] [ask @bob about @thm-a]", "[see Theorem 1] [ask @bob about Theorem 1]"),
        (r"Thm.~\ref{thm-a}, \autoref{thm-a}, $\eqref{thm-a}$", "Thm. 1, Theorem 1, (1)"),
        (
            r"\cref{thm-a, thm-a}; $\cref{thm-a,thm-a}$",
            "Theorem 1, Theorem 1; Theorem 1, Theorem 1",
        ),
        ("2^3^4, **Note**: ~5~10 (@bob) +---+", "2^3^4, Note: ~5~10 (@bob) +---+"),
        ("A[^n]\n\n[^n]: @thm-a", "A1 Theorem 1 ↩"),
        (
            "me@thm-a.org, josé@thm-a.org, x.org/@thm-a",
            "me@thm-a.org, josé@thm-a.org, x.org/@thm-a",
        ),
        (r"@bob, @gd.lab, @bob1990, \@thm-b, 3 @ 5", "@bob, @gd.lab, @bob1990, @thm-b, 3 @ 5"),
        (r"`@thm-b \ref{b}` <code>@thm-b</code> <!-- @thm-b -->", r"@thm-b \ref{b} @thm-b"),
        ('[@bob](https://x.org/@thm-b) <b title="@thm-b">b</b>', "@bob b"),
        ("```\n@thm-b\n::: {.a}\n```\n\n    @thm-b\n    :::", "@thm-b ::: {.a} @thm-b :::"),
        ("x^[2], {a}`b`, $$ y $$ (iii)", "x^[2], {a}b, @ (iii)"),
    ],
)
def test_how_a_reference_reads(text, expected):
    assert words(THEOREM + text) == f"Theorem 1. True. {expected}"


def test_data_is_not_taken_for_a_line_of_myst():
    text = "| +++ | ::: |\n| - | - |\n\n*f*(x)=*y*\n\n- +++\n\n" + block("print('++\\n+++')")
    assert words(text) == "+++ ::: f(x)=y +++ ++ +++"


def test_a_reference_inside_a_link_or_an_attribute_is_plain_text():
    html = lesson(THEOREM + "[On @thm-a](https://x.org)")
    assert html.count("<a ") == 1 and prose(html).endswith("On Theorem 1")
    html = lesson(THEOREM + "![As in @thm-a](a.png){#fig-a}")
    assert 'alt="As in Theorem\xa01"' in html and 'href="#thm-a"' in html
    html = lesson('## A "b" {#sec-a -}\n\n![See @sec-a](a.png)')
    assert attribute_values(html, "alt") == ['See “A "b"”']


def aligned(rows, name="align"):
    return rf"\begin{{{name}}}{rows}\end{{{name}}}"


@pytest.mark.parametrize(
    ("text", "tags", "reads"),
    [
        ("$$ x $$ {#eq-a}\n\n$$ y $$\n\n$$\nz\n$$\n{#eq-b}", [["1"], [], ["2"]], "2"),
        ("```math\nx\n```\n{#eq-b}", [["1"]], "1"),
        (aligned(r"x \\ y \label{eq-b} \\ z \nonumber \\"), [["1", "2"]], "2"),
        (aligned(r"x \\ y \label{eq-b}", "align*"), [["1"]], "1"),
        (aligned(r"\begin{matrix}1\\2\end{matrix} \\[2pt] y \label{eq-b}"), [["1", "2"]], "2"),
        (aligned("x", "equation") + "\n\n$$ y \\label{eq-b} $$", [["1"], ["2"]], "2"),
        (aligned("\\label{eq-b}\n% \\label{old}\nx", "equation"), [["1"]], "1"),
        (aligned(r"\begin{split}x\\y\end{split}\label{eq-b}", "equation"), [["1"]], "1"),
        (aligned(r"x \\ y \label{eq-b}", "multline"), [["1"]], "1"),
        (aligned(r"x &=& 1 \label{a} \\ y &=& 2 \label{eq-b}", "eqnarray"), [["1", "2"]], "2"),
        ("$$" + aligned(r"x &= 1 \\ y &= 2") + "$$ {#eq-b}", [["1"]], "1"),
        ("$$ x \\tag{A} $$ {#eq-b}\n\n$$ y $$ {#eq-c}", [["A"], ["1"]], "A"),
        (r"$$ x \tag{$\star$} \label{eq-b} $$", [[r"$\star$"]], "⋆"),
        ("    $$ x $$ {#eq-a}\n\n> $$ y $$ {#eq-b}", [["1"]], "1"),
        ("# 3. Title\n\n$$ x $$ {#eq-b}", [["3.1"]], "3.1"),
        ("$$ x $$ {#eq-b}\n\n$$ y \\tag{1} $$", [["2"], ["1"]], "2"),
        (aligned(r"\label{eq-b}" + aligned(r"x \\ y"), "subequations"), [["1a", "1b"]], "1"),
        (
            aligned(
                aligned("x", "equation") + aligned(r"y \label{eq-b}", "equation"), "subequations"
            )
            + "\n\n$$ z $$ {#eq-c}",
            [["1a", "1b"], ["2"]],
            "1b",
        ),
        ("# 3D plots\n\n$$ x $$ {#eq-b}", [["1"]], "1"),
    ],
)
def test_equations_are_numbered_as_latex_numbers_them(text, tags, reads):
    html = lesson(f"{text}\n\n\\eqref{{eq-b}}")
    assert [re.findall(r"\\tag\{(.*?)\}", tex) for tex in formulas(html)] == tags
    assert html.count('id="eq-b"') == 1 and prose(html).endswith(f"({reads})")
    assert '"eqn-num' not in html  # KaTeX's own count


def test_a_formula_may_refer_to_another():
    html = lesson(r"$$ a \stackrel{\eqref{b}}{=} c $$ $$ x \label{b} $$")
    assert html.count(">(1)<") >= 2 and "GDREF" not in html


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# T\n## A\n### B {#sec-b}\n## C {-}\n## D", "T 1 A 1.1 B C 2 D Section 1.1"),
        ("# 4 T\n## A\n## B {#sec-b .wide}", "4 T 4.1 A 4.2 B Section 4.2"),
        ("## 7. A\n## 8. B {#sec-b}", "7. A 8. B Section 8"),
        ("## *B* {#sec-b .unnumbered}", "B “B”"),
        ("# 4. T {#sec-b}", "4. T Lesson 4"),
        ("::: {.callout-note}\nA\n\n## B\n:::\n## C {#sec-b}", "Note A B 1 C Section 1"),
    ],
)
def test_headings_are_numbered_once_one_has_a_label(text, expected):
    assert words(f"{text}\n\n@sec-b") == expected


def test_no_number_is_part_of_a_heading_s_id():
    html = lesson(THEOREM + "## First {#sec-a}\n## Proof of @thm-a")
    assert re.findall('<h2 id="(.*?)"', html) == ["sec-a", "proof-of-thm-a"]


def test_what_code_shows_is_numbered_captioned_and_may_refer():
    html = lesson(
        block(
            "n = 6 * 7\nprint('one')",
            'label="fig-a" caption="1. Has `{python} n`, $\\py{n}$, @tbl-a."',
        )
        + "- Item\n\n"
        + block("print('two')", 'source="above" label="tbl-a" caption=\'A "b"\'', margin="  ")
        + block("#| label: fig-b\n#| fig-cap: \"Third\"\nprint('three')", 'source="below"')
        + block("print('four')", 'caption="No number"')
        + block(r"print('@fig-b $$x$$ {#eq-a}\n\n::: {#thm-a}\nMade\n:::')")
        + "@eq-a @thm-a `{python} '@fig-z'`"
    )
    assert nesting(html) == (
        "[ one Figure 1. 1. Has 42, @, Table 1. ] "
        "[ Item [ print('two') ] [ Table 1. A \"b\" two ] ] "
        "[ three Figure 2. Third ] [ print('three') ] [ four No number ] "
        "Figure 2 @ [ Theorem 1. Made ] Equation 1 Theorem 1 @fig-z"
    )


def test_printed_lines_that_refer_are_not_taken_for_a_table():
    text = THEOREM + block("for k in (1, 2): print(k, 'by @thm-a')")
    assert words(text).endswith("1 by Theorem 1 2 by Theorem 1")


def test_labels_translate_the_words():
    labels = {"Theorem": "théorème", "Proof": "Preuve"}
    text = THEOREM + "::: proof\n@Thm-a, @thm-a\n:::"
    assert words(text, labels=labels) == "Théorème 1. True. Preuve. Théorème 1, théorème 1"


def test_ids_and_labels_may_repeat_until_something_is_referred_to():
    text = "$$ x \\label{a} $$\n\n$$ y \\label{a} $$\n\n"
    assert words(text) == "@ @"
    with pytest.raises(LessonError, match=r'md:3: the label "a" is already used at lesson.md:1'):
        convert(text + r"\eqref{a}")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (
            THEOREM + "`@thm-aa`\n\nBy\n@Thm-aa.",
            8,
            'nothing has the label "thm-aa". Did you mean "thm-a"',
        ),
        ("A\n\n$$ x = \\eqref{b} $$", 3, 'nothing has the label "b"'),
        ("A\n\n" + block("print('@fig-' + 'a')"), 3, 'nothing has the label "fig-a"'),
        (THEOREM + THEOREM, 5, 'the label "thm-a" is already used at lesson.md:1. Try "thm-a-2"'),
        ("$$ x $$ {#eq-a}\n\n[A](#eq-a)\n\n$$ y $$ {#eq-a}", 5, 'the label "eq-a" is already used'),
        ("::: proof\nA\n:::\n\n::: proof\n::: remark\nB\n:::", 5, "this box is never closed"),
        ("- A\n\n  ::: solution\n\nB", 3, "this box is never closed"),
        (THEOREM + ":::", 5, "this ::: closes no box"),
        ("A\n\n::: {.soluton}\nA\n:::", 3, 'Did you mean ".solution"'),
        ("::: {.callout-info}\nA\n:::", 1, 'there is no box ".callout-info"'),
        ("::: {#theorem-a}\nA\n:::", 1, 'Did you mean "#thm-a"'),
        ("::: {#eq-a}\n$$ x $$\n:::", 1, "$$ … $$ {#eq-a}"),
        ("::: {.proof} Easy. :::", 1, "its text starts on the next"),
        (block("1", 'label="path"'), 1, '"fig-name" or "tbl-name"'),
        (block("1", 'fig-cap="A"'), 1, 'Did you mean "caption"'),
        ("A\n\n$x$ {#eq-a}", 3, "straight after the closing $$"),
        ("A\n\n: Words {#tbl-a}", 3, "on a line under the table"),
        ("A\n\n[@key]", 3, "the option `bibliography`"),
        (THEOREM + "<div>\nSee @thm-a\n</div>", 6, "add the attribute markdown"),
        ("::: {.panel-tabset}\nA\n:::", 1, '=== "Title"'),
        ('::: {.content-hidden when-format="html"}\nA\n:::', 1, "::: {.solution}"),
        (":::{note}\nA\n:::", 1, "::: {.callout-note}"),
        (":::{prf:theorem} Name\n:label: a\nA\n:::", 1, "::: {#thm-name}"),
        ("```{figure} a.png\n```", 1, "![Caption](file){#fig-name}"),
        ("A\n\nSee {numref}`fig-a`.", 3, "write @label"),
        ("A {cite:p}`key`", 1, "write [@key]"),
        ("A {eq}`a`", 1, "write @eq-name"),
        ("A\n\n(intro)=\n## B", 3, "## Title {#sec-name}"),
        ("$$\nx\n$$ (euler)", 1, "$$ {#eq-name}"),
        ("A\n\n+++\n\nB", 3, "delete it"),
        ("A\n\n{{< include _b.qmd >}}", 3, "--8<--"),
        ("A [b]{.smallcaps}", 1, '<span class="name">'),
        ("A^[A *short* note.]", 1, "write [^name]"),
        (r"See \@ref(fig:a).", 1, "write @label"),
        (r"See \citep[p. 3]{key}.", 1, "write [@key]"),
        (THEOREM + r"\cref{thm-a,thm-b}", 5, 'nothing has the label "thm-b"'),
        ("A ![B](b.png){#fig-b} C\n\n@fig-b", 3, "a picture on a line of its own"),
        (THEOREM + "See [](#thm-a).", 5, "write @label"),
        (aligned(aligned("x") + aligned("y"), "subequations"), 1, "holds one align"),
        (aligned("So " + aligned("x", "equation"), "subequations"), 1, "and no text"),
        ("A\n\n\\newpage", 3, "delete it"),
        ("```{=latex}\n\\newpage\n```", 1, "delete it"),
        ("A\n\nH~2~O", 3, "<sub>"),
        ("The 2^nd^ time", 1, "<sup>"),
        ("Note: this\n\nTerm\n: Meaning", 4, "def_list"),
        ("A\n\n+---+\n| a |\n+===+", 3, "write a Markdown table"),
        ("A\n\n(@good) One", 3, "::: {#exm-name}"),
        (r"## Title \label{sec:a}", 1, "## Title {#sec-name}"),
        ("A\n\n\\begin{lemma}\nB\n\\end{lemma}", 3, "::: {#lem-name}"),
    ],
)
def test_a_mistake_names_its_line_and_our_spelling(text, line, cause):
    with pytest.raises(LessonError) as error:
        convert(text)
    assert re.fullmatch(rf"lesson\.md:{line}: .*{re.escape(cause)}.*", str(error.value))


@pytest.mark.parametrize(
    "solution",
    [
        "::: {.solution}\n%s\n:::",
        "::: {#sol-a}\n%s\n:::",
        '::: {.callout-tip collapse="true"}\n## Solution\n%s\n:::',
        "<details markdown><summary>Show answer</summary>\n\n%s\n\n</details>",
    ],
)
def test_solutions_change_no_number_and_reach_no_preview(solution):
    inside = "secret\n\n$$ x $$ {#eq-in}\n\n::: {#lem-in}\nsecret\n:::\n\n## secret {#sec-in}"
    text = (
        f"::: {{#exr-a}}\nTask\n\n{solution % inside}\n:::\n\n"
        "## After {#sec-out}\n\n$$ y $$ {#eq-out}\n\n::: {#lem-out}\nL\n:::\n\n"
        "Then @exr-a @eq-in @lem-in @sec-in @eq-out @lem-out @sec-out"
    )
    for mode in ("hidden", "open", "removed"):
        page, _, previews = convert(text, solutions=mode).partition("<gd-previews")
        numbers = "Exercise 1 Equation 1 Lemma 1 Section 1 Equation 2 Lemma 2 Section 2"
        assert prose(page).endswith(numbers)
        assert "Task" in previews and "secret" not in previews and "eq-in" not in previews
        assert ("secret" in page) == ('href="#eq-in"' in page) == (mode != "removed")
        assert ('open="open"' in page) == (mode == "open")


def test_a_tab_that_is_a_solution_reaches_no_preview():
    tabs = '=== "Hint"\n    A\n=== "Solution"\n    ::: {#lem-in}\n    secret\n    :::\n'
    html = convert(f"::: {{#exr-a}}\nTask\n\n{tabs}\n:::\n\n@exr-a @lem-in")
    page, _, previews = html.partition("<gd-previews")
    assert 'href="#lem-in"' in page and "Task" in previews and "secret" not in previews


def test_a_silent_block_keeps_its_number_and_code_in_a_solution_gives_none():
    figure = block("print('secret')", 'source="above" label="fig-%s" caption="`{python} 7`"')
    text = f"::: solution\n{figure % 'a'}:::\n\n{figure % 'b'}@fig-a @fig-b"
    html = lesson(text, solutions="removed")
    assert prose(html) == "print('secret') secret Figure 2. 7 Figure 1 Figure 2"
    with pytest.raises(LessonError, match=r"md:2: code inside a solution or a hint cannot give"):
        convert("::: solution\n" + block("print('$$x$$ {#eq-a}')") + ":::")
    with pytest.raises(LessonError, match=r"md:1: code inside a solution or a hint cannot give"):
        convert(block("import gdviz as gd\ngd.ask('Q', 1, hints={2: '$$x$$ {#eq-a}'})"))
