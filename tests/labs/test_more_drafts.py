"""First drafts on many subjects build unchanged, and open on values known from elsewhere."""

import re
from pathlib import Path

import pytest

DRAFTS = Path(__file__).parent / "drafts" / "more"
KNOWN = {
    "rsa": "cipher = 2790",  # 65¹⁷ mod 3233
    "dijkstra": "Distance to E: 20",  # A, C, F, E: 9 + 2 + 9
    "projectile": "Range 40.77 m",  # v²/g
    "qubit": "P(0) = 0.7500",  # cos²(π/6)
    "titration": "pH 2.88",  # (pKa − log c)/2
    "epidemic": "79.7% are infected",  # the root of z = 1 − exp(−2z)
    "mortgage": "$1,264.14 a month",  # Lr/(1 − (1 + r)⁻³⁶⁰)
    "weather": "0.833 of days",  # b/(a + b)
    "cancellation": "Error: 0.05171",  # h/2 + h²/6 + h³/24 + …
    "caesar": "QEB NRFZH YOLTK CLU",  # three letters back
    "kepler": "to the power 1.50",  # Kepler's third law
    "taylor": "it is 65/24",  # 1 + 1 + 1/2 + 1/6 + 1/24
    "hull": "Area 6",  # a 3-4-5 triangle
}


@pytest.fixture(scope="module")
def course(new_course):
    lessons = [(DRAFTS / f"{name}.md").read_text(encoding="utf-8") for name in KNOWN]
    beside = {name: (DRAFTS / name).read_bytes() for name in ["acids.py", "planets.csv"]}
    course = new_course({"index.md": "\n".join(lessons), **beside})
    course.build()
    return course


def test_every_draft_gets_an_engine(course):
    engines = re.findall(r'<gd-lab\b[^>]* data-engine="(\w+)"', course.html())
    assert len(engines) == len(KNOWN)
    assert set(engines) <= {"javascript", "python", "precomputed"}


@pytest.mark.parametrize("name", KNOWN)
def test_a_draft_opens_on_its_known_value(course, name):
    assert KNOWN[name] in course.text()
