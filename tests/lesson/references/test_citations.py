"""BibTeX as Google Scholar, Zotero and publishers write it."""

import re
from pathlib import Path

import pytest

from gdviz.lesson.mistakes import LessonError
from tests.lesson.markup import convert, formulas, prose

pytestmark = pytest.mark.usefixtures("in_empty_folder")

WORKS = r"""% Exported by me@example.org
@string{mp = "Mathematical Programming"}
@comment{jabref-meta: databaseType:bibtex;}

@article{erdos1959,
  title={On random graphs {I}},
  author={Erd{\H{o}}s, Paul and R{\'e}nyi, Alfr{\'e}d},
  journal=mp # " B", volume={6}, number={2}, pages={290--297}, year={1959}, month=June,
  DOI={https://doi.org/10.1002/(SICI)1097-4\_7<1::AID>3.0.CO;2-\#}
}
@inproceedings{DBLP:conf/iclr/KingmaB14,
  author = {Diederik P. Kingma and
            Jimmy Ba and others},
  editor = {Yoshua Bengio},
  title = {Adam: 100\% {$\ell_1$}-free for \emph{E. coli} \& <b>CO\textsubscript{2}</b>?},
  booktitle = {{ICLR}}, year = 2015, keywords = {a}, keywords = {b},
  eprint = {1412.6980}, archivePrefix = {arXiv},
}
@book{van_der_berg_notes_2001,
	address = {Zürich},
	edition = {2},
	title = {Notes on {\TeX} --- and ``{Stra{\ss}e}''},
	url = {https://example.org/a\_b%20c},
	publisher = {Birkh\"auser},
	author = {van der Berg, Jr., Jan and \v{C}ech, \'{E}. and M{\o}ller, Fran\c{c}ois},
	date = {2001-05-02},
	abstract = {50% of @home},
	file = {PDF:C\:\\Users\\me\\a.pdf:application/pdf},
}
@misc{who, author={{World Health and Safety}}, title={Report}, url={javascript:alert(1)}}
@phdthesis{ng2003b, author={Andrew Ng}, title={Zebras}, school={Berkeley}, year={2003}}
@techreport{ng2003a, author={Andrew Ng}, title={Ants}, institution={MIT}, number={7}, year={2003}}
"""


def cited(text, works=WORKS, **options):
    Path("refs.bib").write_text(works, "utf-8")
    return convert(text, bibliography="refs.bib", **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("As @erdos1959.", "As Erdős and Rényi (1959)."),
        ("@erdos1959 [p. 3] has", "Erdős and Rényi (1959, p. 3) has"),
        (
            "[see @erdos1959, *ch.* 2;\n@who]",
            "(see Erdős and Rényi 1959, ch. 2; World Health and Safety n.d.)",
        ),
        (
            "[@erdos1959, 3--5] @erdos1959 [6--7]",
            "(Erdős and Rényi 1959, 3–5) Erdős and Rényi (1959, 6–7)",
        ),
        ("Erdős [-@erdos1959]", "Erdős (1959)"),
        (
            "[@DBLP:conf/iclr/KingmaB14] [@{who}]",
            "(Kingma et al. 2015) (World Health and Safety n.d.)",
        ),
        ("*@van_der_berg_notes_2001*", "van der Berg et al. (2001)"),
        ("[@ng2003b]", "(Ng 2003)"),
        ("[@ng2003b; @ng2003a]", "(Ng 2003b; Ng 2003a)"),
        (
            "@who, @erdos, @gd.lab, a@who.int",
            "World Health and Safety (n.d.), @erdos, @gd.lab, a@who.int",
        ),
    ],
)
def test_how_a_citation_reads(text, expected):
    assert prose(cited(text)).partition(" References ")[0] == expected


def test_a_lesson_ends_with_the_works_that_it_cites():
    html = cited(
        "@who @van_der_berg_notes_2001 @ng2003b @ng2003a @DBLP:conf/iclr/KingmaB14 @erdos1959"
    )
    assert list(map(prose, re.findall("<li .*?</li>", html, re.DOTALL))) == [
        "Erdős, Paul and Alfréd Rényi. 1959. “On random graphs I.” Mathematical Programming B "
        "6 (2): 290–297. https://doi.org/10.1002/(SICI)1097-4_7<1::AID>3.0.CO;2-#",
        "Kingma, Diederik P., Jimmy Ba et al. 2015. “Adam: 100% @-free for E. coli & <b>CO2</b>?” "
        "In ICLR, edited by Yoshua Bengio. https://arxiv.org/abs/1412.6980",
        "Ng, Andrew. 2003a. “Ants.” Technical report 7, MIT.",
        "Ng, Andrew. 2003b. “Zebras.” PhD thesis, Berkeley.",
        "van der Berg, Jan, Jr., É. Čech and François Møller. 2001. Notes on TeX — and “Straße”. "
        "2nd ed. Zürich: Birkhäuser. https://example.org/a_b%20c",
        "World Health and Safety. n.d. “Report.” javascript:alert(1)",
    ]
    assert formulas(html) == [r"\ell_1"]
    assert "<i>E. coli</i>" in html and "<sub>2</sub>" in html and 'href="javascript' not in html
    assert 'href="https://doi.org/10.1002/(SICI)1097-4_7%3C1::AID%3E3.0.CO;2-%23"' in html


@pytest.mark.parametrize(
    ("title", "expected", "texs"),
    [
        (r"On \${\textbackslash}ell\_1\$ for \$5 or \$8", "On @ for $5 or $8", [r"\ell_1"]),
        (r"Na{\"\i}ve \'{\i}, {\L}\aa{} {\em is} {\it it}", "Naïve í, Łå is it", []),
        (r"A{\textquoteright}s \textendash{} \href{https://x.org}{B} \textsc{c}", "A’s – B c", []),
        (r"\(x < y\) &amp; \textasciitilde{}\url{a_b~c}", "@ & ~a_b~c", ["x < y"]),
    ],
)
def test_tex_in_a_title(title, expected, texs):
    html = cited("@a", f"@misc{{a, author={{B}}, year=1, title={{{title}}}}}")
    assert (re.search("“(.*).”", prose(html))[1], formulas(html)) == (expected, texs)


def test_the_list_goes_under_the_author_s_own_heading():
    assert cited("@who\n\n## References {.unnumbered}").count("<h2") == 1
    assert prose(cited("@ng2003a\n\n::: {#refs}\n:::\n\nAfter")).endswith("MIT. After")


def test_a_handout_lists_no_work_that_only_a_solution_cites():
    html = cited("@who\n\n::: solution\n@ng2003a\n:::", solutions="removed")
    assert "Report" in html and "Ants" not in html


@pytest.mark.parametrize(
    ("text", "works", "message"),
    [
        (
            "A\n\n[@erdos1995]",
            WORKS,
            'lesson.md:3: there is no work "erdos1995" to cite. Did you mean "erdos1959"',
        ),
        ("A\nBy @nobody2020.", WORKS, 'lesson.md:2: there is no work "nobody2020"'),
        ("A", "\n@book{a,\n title={A}\n year=1}", 'refs.bib:2: the entry "a" is broken. By line 4'),
        (
            "A",
            "@book{a,\n title={A,\n year=1}\n\n@book{b, year=2}",
            'refs.bib:1: the entry "a" is broken',
        ),
        ("A", "@book{a, publisher=Springer}", "refs.bib:1: .* Springer is no @string"),
        (
            "A",
            "@book{a, year=1}\n@book{a, year=2}",
            'refs.bib:2: the key "a" is already used on line 1',
        ),
        ("A", "\n@book{a, author={A B, C D, E F, G H}}", 'refs.bib:2: .*put "and" between'),
        ("A", "\n@book{a, title={A \\href}}", "refs.bib:2: the TeX in this entry"),
        ("@a", "\n\n@book{a, title={$\\nosuch$}}", "refs.bib:3: bad TeX"),
    ],
)
def test_a_broken_entry_or_an_unknown_key_names_its_line(text, works, message):
    with pytest.raises(LessonError, match=f"^{message}"):
        cited(text, works)


def test_a_missing_bibliography_is_named():
    with pytest.raises(LessonError, match=r"lost\.bib.*no such bibliography"):
        convert("A", bibliography=["lost.bib"])
