"""How gdviz spells what MyST, Quarto, R Markdown and LaTeX spell otherwise."""

#: The prefix of each one's labels, by its class.
THEOREMS = {
    "theorem": "thm",
    "lemma": "lem",
    "corollary": "cor",
    "proposition": "prp",
    "conjecture": "cnj",
    "definition": "def",
    "example": "exm",
    "exercise": "exr",
    "algorithm": "alg",
}
CALLOUTS = {
    "callout-note": "nte",
    "callout-tip": "tip",
    "callout-warning": "wrn",
    "callout-important": "imp",
    "callout-caution": "cau",
}
_RUN = 'a block to run starts with ```python exec="on"'
_SHOW = 'code to show starts with ```language, and a block to run with ```python exec="on"'
_TABS = 'start each tab with === "Title", and indent its text by four spaces'
_INCLUDE = 'add the extension pymdownx.snippets, and write --8<-- "file.md"'
_BIBLIOGRAPHY = "set the option `bibliography`, and each lesson lists the works that it cites"
_FOR_PAPER = "delete it, as a web page has no use for it"
_DIRECTIVES = {
    **dict.fromkeys(["code-cell", "python", "py", "ipython3", "jupyter-execute"], _RUN),
    **dict.fromkeys(["code-block", "code", "r", "julia", "bash"], _SHOW),
    **dict.fromkeys(["tab-set", "tab-item"], _TABS),
    **dict.fromkeys(["include", "literalinclude", "embed"], _INCLUDE),
    **dict.fromkeys(["bibliography", "thebibliography"], _BIBLIOGRAPHY),
    **dict.fromkeys(
        ["table", "list-table", "csv-table", "tabular"],
        "write a Markdown table, and under it : Caption {#tbl-name}",
    ),
    **dict.fromkeys(["itemize", "enumerate"], "write a Markdown list"),
    "math": "put a formula between $$ and $$, and any label after them as {#eq-name}",
    "figure": "write ![Caption](file){#fig-name}",
    "image": "write ![Description](file)",
    "video": "write a <video> or an <iframe>",
    "=html": "write the HTML with no fence round it",
    **dict.fromkeys(["=latex", "=tex", "=typst", "pagebreak"], _FOR_PAPER),
    **dict.fromkeys(["mermaid", "dot", "tikz"], "save the diagram, and write ![Description](file)"),
}
_CITE = "write [@key], or @key in a sentence"
#: MyST's roles, which come before a code span.
ROLES = {
    **dict.fromkeys(["ref", "numref", "prf:ref"], "write @label, as in @fig-name"),
    **dict.fromkeys(["cite", "citep", "citet", "cite:p", "cite:t", "footcite"], _CITE),
    **dict.fromkeys(["doc", "download", "term"], "write a link, as in [text](file.md)"),
    **dict.fromkeys(["eval", "python", "glue", "glue:text"], "write `{python} expression`"),
    **{tag: f"write <{tag}>text</{tag}>" for tag in ("sub", "sup", "kbd", "abbr", "del", "u")},
    "eq": "write @eq-name or \\eqref{name}",
    "math": "put a formula between dollars",
}
#: LaTeX's commands that are no part of a formula.
COMMANDS = {
    **dict.fromkeys(["cite", "citep", "citet", "parencite", "textcite", "autocite"], _CITE),
    **dict.fromkeys(["citeauthor", "citeyear", "citealp", "footcite"], _CITE),
    **dict.fromkeys(["pageref", "nameref", "vref", "crefrange", "Crefrange"], ROLES["ref"]),
    **dict.fromkeys(["section", "subsection", "subsubsection"], "write ## Title"),
    **dict.fromkeys(["newpage", "clearpage", "pagebreak", "noindent", "centering"], _FOR_PAPER),
    **dict.fromkeys(["smallskip", "medskip", "bigskip", "vspace", "hfill"], _FOR_PAPER),
    **dict.fromkeys(["maketitle", "tableofcontents", "printbibliography"], _FOR_PAPER),
    "footnote": "write [^name] here, and [^name]: text on a line of its own",
    "includegraphics": _DIRECTIVES["image"],
    "label": "outside a formula, write ## Title {#sec-name} or ::: {#thm-name}",
}


def known_directive(directive: str) -> str | None:
    """Return our spelling of a directive or an environment, if it has one of its own."""
    name = directive.split(":")[-1].removesuffix("-start").removesuffix("*")
    if name in THEOREMS:
        return f"put it between ::: {{#{THEOREMS[name]}-name}} and :::"
    name = f"callout-{name}" if f"callout-{name}" in CALLOUTS else name
    if name in (*CALLOUTS, "proof", "remark", "solution"):
        return f"put it between ::: {{.{name}}} and :::"
    return _DIRECTIVES.get(name)


def for_directive(directive: str) -> str:
    """Return our spelling of any directive. Most of those that we do not know are boxes."""
    return known_directive(directive) or "for a box, put it between ::: {.callout-note} and :::"
