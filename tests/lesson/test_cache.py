"""A page runs again when it must, and only then."""

import os
import re
import shutil

import pytest

from gdviz.lesson.running import cache
from tests.lesson.markup import block


def lesson(name, code="", head=""):
    """A page that says on the terminal when it runs."""
    return head + block(f"import sys\nsys.stderr.write('ran:{name} ');\n{code}")


def ran(log):
    return set(re.findall(r"ran:([\w-]+)", log))


OPTIONAL = "try:\n    import later\nexcept ImportError:\n    print('absent')"
SCRATCH = (
    "import tempfile, pathlib\nwith tempfile.TemporaryDirectory() as folder:\n"
    "    (path := pathlib.Path(folder, 'a')).write_text('a')\n    print(path.read_text())"
)
FILES = {
    "prose.md": lesson("prose", "x = 2") + "It is `{python} x` or $y^\\py{x}$.",
    "code.md": lesson("code", "1"),
    "value.md": lesson("value") + "`{python} 1`",
    "module.md": lesson("module", "import outer\nprint(outer.inner.x)"),
    "outer.py": "from package import inner",
    "package/inner.py": "x = 1",
    "optional.md": lesson("optional", OPTIONAL),
    "data.md": lesson("data", "import numpy as np\nnp.loadtxt('../data.txt') * 1.0"),
    "../data.txt": "1",
    "folder.md": lesson("folder", "import glob\nprint(len(glob.glob('tables/*')))"),
    "tables/a.csv": "",
    "writer.md": lesson("writer", "open('made.txt', 'w').write('a');"),
    "scratch.md": lesson("scratch", SCRATCH),
    "labels.md": lesson("labels", "float('nan')"),
    "never.md": lesson("never", head="---\ncache: false\n---\n"),
    "lab.md": lesson(
        "lab",
        "import gdviz as gd\n@gd.lab('Lab')\ndef lab(rate=gd.slider(0.1, 1, 0.5)):\n"
        "    assert rate > 0\n    return gd.minimize('x^2', 2, gd.gradient_descent(rate))\nlab",
    ),
}
ALL = {name.removesuffix(".md") for name in FILES if name.endswith(".md")}


def test_only_what_changed_runs_again_and_the_site_is_a_cold_builds(new_course):
    course = new_course(FILES)
    assert ran(course.build()) == ALL

    above = "---\ntimeout: 30\n---\n# New\n\nMore $z$ prose.\n\n"
    course.write({name: above + FILES[name] for name in ("prose.md", "lab.md")})
    course.write({"new.md": "# New", "unused.py": "", "outer.py": FILES["outer.py"]})
    assert ran(course.build()) == {"never"}

    module = course.root / "docs/package/inner.py"
    before = module.stat()
    course.write(
        {
            "code.md": lesson("code", "2"),
            "value.md": lesson("value") + "`{python} 2`",
            "package/inner.py": "x = 2",
            "later.py": "print(2)",
            "../data.txt": "2",
            "tables/b.csv": "",
            "labels.md": "---\nlabels: {undefined: '2'}\n---\n" + FILES["labels.md"],
        }
    )
    os.utime(module, ns=(before.st_atime_ns, before.st_mtime_ns))
    (course.root / "docs/made.txt").unlink()
    changed = {"code", "value", "module", "optional", "data", "folder", "labels"}
    assert ran(course.build()) == changed | {"writer", "never"}
    assert {course.text(name) for name in changed} == {"2"}

    cached = course.published()
    shutil.rmtree(course.root / ".cache")
    assert ran(course.build()) == ALL
    assert course.published() == cached


@pytest.fixture
def course(new_course):
    return new_course({f"{name}.md": lesson(name, "print('$x^2$ is 111')") for name in "abcd"})


def test_a_new_package_version_runs_every_page(course, tmp_path):
    (tmp_path / "thing-1.0.dist-info").mkdir()
    course.build(PYTHONPATH=str(tmp_path))
    (tmp_path / "thing-1.0.dist-info").rename(tmp_path / "thing-1.1.dist-info")
    assert ran(course.build(PYTHONPATH=str(tmp_path))) == set("abcd")


@pytest.mark.parametrize(
    "name", ["typeset.js", "runtime.json", "primitives/to_json.js", "pyodide.json"]
)
def test_a_new_bundle_empties_the_cache(name, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "PACKAGE", tmp_path)
    bundle = tmp_path / "web/dist" / name
    bundle.parent.mkdir(parents=True)
    bundle.write_text("1")
    cache.Cache(tmp_path).write("page", "", "result")
    assert cache.Cache(tmp_path).read("page") == "result"
    bundle.write_text("2")
    assert cache.Cache(tmp_path).read("page") is None


def test_two_builds_at_once_and_then_a_damaged_cache_cost_only_time(course):
    for build in [course.start("build", "--strict") for _ in range(2)]:
        log = build.communicate()[0]
        assert build.returncode == 0, log
    together = course.published()

    damages = [
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"111", b"999").replace(b"<mn>2", b"<mn>9"),
        lambda data: b"\xff\x00",
    ]
    for index, entry in enumerate(sorted((course.root / ".cache/gdviz").glob("[!.]*"))):
        entry.write_bytes(damages[index % 3](entry.read_bytes()))
    assert ran(course.build()) == set("abcd")
    assert course.published() == together


def test_a_cache_that_cannot_be_written_costs_only_time(course):
    course.write({"../.cache": "a file in the folder's place"})
    course.build()
    assert course.text("a") == "$x^2$ is 111"


def test_a_failed_build_keeps_the_work_of_its_good_pages(course):
    course.write({"b.md": lesson("b", "1 / 0")})
    course.build(status=1)
    assert ran(course.build(status=1)) == {"b"}


def test_accented_files_are_followed_in_a_locale_that_is_not_utf_8(new_course):
    course = new_course({"a.md": lesson("a", "print(open('été.txt').read())"), "été.txt": "à"})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    course.build(**ascii_only)
    assert course.text("a") == "à"
    assert ran(course.build(**ascii_only)) == set()


def test_a_long_build_says_what_it_is_waiting_for(new_course):
    course = new_course({"a.md": block("1"), "slow.md": block("import time\ntime.sleep(2.3)")})
    assert "1 of 2 pages have run; waiting for slow.md" in course.build()
