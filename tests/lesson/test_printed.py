"""What a block prints: arrays and tables keep their lines, and Markdown stays Markdown."""

import io
import re
from html import unescape

import numpy as np
import pandas as pd
import pytest

from gdviz.lesson.printed import with_lines_kept
from tests.lesson.markup import block, convert

FRAME = pd.DataFrame({"name": ["a_b", "*c*"], "price": ["$5", "$10"], "mass": [1.5, -20.25]})


def info():
    FRAME.info(buf=(text := io.StringIO()))
    return text.getvalue().rstrip()


@pytest.mark.parametrize(
    "printed",
    [
        *map(
            str, [np.eye(2), np.eye(2, dtype=int), np.eye(2) > 0, np.eye(2) * 1j, np.zeros((2, 1))]
        ),
        *map(str, [np.arange(60), -np.ones((2, 2, 2)), np.array([["a", "b"], ["c", "d"]])]),
        repr(np.eye(2)),
        f"A = {np.eye(2)}",
        f"The inverse is\n{np.eye(2)}",
        *map(str, [FRAME, FRAME.mass, FRAME.describe(), FRAME.set_index("name")]),
        info(),
        "k error\n0 1.0\n1 0.5",
        "  n      error\n--------------\n  1    0.50000\n 10    0.00500",
        "1.  0.50\n2.  0.25",
        "n\tx\n1\t2",
        "[1, 2]\n[3, 4]",
        "epoch 1 has a loss of 0.5\nepoch 2 has a loss of 0.25",
        "mean = 3.2\nsd = 0.4",
        "+---+---+\n| a | b |\n+---+---+",
        "⎡1 a⎤\n⎣b c⎦",
    ],
)
def test_an_array_or_a_table_keeps_its_lines(printed):
    assert with_lines_kept(printed + "\n").strip() == f"```text\n{printed}\n```"


@pytest.mark.parametrize(
    "printed",
    [
        "One sentence runs\nonto the next line.  And 2 more\nfollow in 1984.",
        "The first root is 2.\nThe first root is 3.",
        "| a   | b  |\n|-----|----|\n| 1   | 2  |\n| 3   | 4  |",
        "a | b\n--- | ---\n1 | 2",
        "- 1   2\n- 3   4\n    - 5  6",
        "1. 0.5\n2. 0.25",
        "## Step 1\n## Step 2",
        "Step 1\n======\nIt begins.",
        "**Step 1** gives 2\n**Step 2** gives 3",
        "$x_1 = 2$\n$x_2 = 3$",
        "$$\n\\begin{bmatrix}\n1  & 0 \\\\\n0  & 1\n\\end{bmatrix}\n$$",
        "!!! note\n    1  2\n    3  4",
        "```\n[[1 0]\n [0 1]]\n```",
        "<div>\n  <div>a</div>\n\n  1  2\n  3  4\n</div>",
        "[1](a.md) and\n[2](b.md)",
        "On [0, 1) it rises,\nand on (1, 2] it falls.",
        "[1. 2.]",
    ],
)
def test_markdown_is_left_alone(printed):
    assert with_lines_kept(printed + "\n") == printed + "\n"


def test_both_in_one_block(in_empty_folder):
    code = "import numpy as np\nprint('**Identity**')\nprint(np.eye(2))\nprint('- a *list*')"
    html = convert(block(code) + block("print('1  2\\n3  4')", 'html="on"'))
    (kept,) = re.findall(r"(?s)<code>(.*?)</code>", html)
    assert unescape(kept) == "[[1. 0.]\n [0. 1.]]\n"
    assert "<strong>Identity</strong>" in html and "<li>a <em>list</em></li>" in html
