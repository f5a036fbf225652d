"""Checking the course's options."""

import ast
from pathlib import Path

import pytest

from gdviz.lesson.catalogue import catalogue
from gdviz.lesson.options import OptionError, Options
from gdviz.lesson.running.jobs import package_sources


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"lables": {}}, 'Did you mean "labels"'),
        ({"colour": 1}, "Use one of: timeout, macros"),
        ({"timeout": "60"}, "timeout must be seconds"),
        ({"timeout": 0}, "timeout must be seconds"),
        ({"timeout": True}, "timeout must be seconds"),
        ({"timeout": float("inf")}, "timeout must be seconds"),
        ({"solutions": False}, "Use one of: hidden, open, removed"),
        ({"cache": "never"}, "true or false"),
        ({"python_packages": "sympy"}, "must be a list"),
        ({"python_packages": ["sympy", "--pre"]}, "name alone.*'--pre'"),
        ({"python_packages": ["sympy>=1"]}, "name alone"),
        ({"macros": ["R"]}, "macros must map"),
        ({"labels": {"Run": False}}, "put quotes round"),
        ({"labels": {"solution": "Lösung"}}, 'Did you mean "Solution"'),
        ({"labels": {"Error on line {line}": "Zeile {zeile}"}}, "has no {zeile}"),
    ],
)
def test_a_bad_option_says_what_would_do(settings, cause):
    with pytest.raises(OptionError, match=cause):
        Options().overridden(settings)


def test_a_mistyped_environment_variable_is_named(monkeypatch):
    monkeypatch.setenv("GDVIZ_SOLUTIONS", "remove")
    with pytest.raises(OptionError, match=r'GDVIZ_SOLUTIONS.*Did you mean "removed"'):
        Options().overridden({})


def test_a_pages_labels_add_to_the_courses():
    course = Options().overridden({"labels": {"Run": "Los", "Stop": "Halt"}})
    assert course.for_page({"labels": {"Run": "Start"}}).labels == {"Run": "Start", "Stop": "Halt"}


def test_packages_are_the_courses_to_choose():
    course = Options().overridden({"python_packages": ["scikit-learn", "ruamel.yaml"]})
    assert course.for_page({}).python_packages == ["scikit-learn", "ruamel.yaml"]
    with pytest.raises(OptionError, match="whole course"):
        course.for_page({"python_packages": ["sympy"]})


def test_the_catalogue_has_text_from_every_layer():
    assert {"undefined", "Restore", "Solution", "Dark theme"} <= set(catalogue())


def test_the_catalogue_has_the_text_of_every_call_as_python_reads_it():
    said = set()
    for source in map(Path.read_bytes, package_sources()):
        for node in ast.walk(ast.parse(source)) if b"say(" in source else ():
            match node:
                case ast.Call(ast.Name("say"), [ast.Constant(english), *_]):
                    said.add(english)
    assert len(said) > 300 and said <= set(catalogue())
