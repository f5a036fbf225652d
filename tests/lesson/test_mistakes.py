"""Every mistake is reported, in one run, at its own line."""

import re
import signal
import sys
import time

import psutil
import pytest

from tests.lesson.markup import block

HEAD = "---\ntitle: Lesson\n---\n\n# Lesson\n\n"  # so what follows starts on line 7
HURRIED = "---\ntimeout: 1\n---\n\n# Lesson\n\n"
LAB = "import gdviz as gd\n@gd.lab('Lab'{})\ndef lab(rate=gd.slider(0, 1, 0.5)):\n    {}\nlab"
GD = "import gdviz as gd\n"
USES_K = "k = [1]\n@gd.lab\ndef lab(a=gd.toggle()):\n    return k[0]\n"

# name: (lesson, line, pattern of the cause)
CASES = {
    "exception": (HEAD + block("x = 1\nx / 0"), 9, "ZeroDivisionError: division by zero"),
    "assertion": (HEAD + block("assert 1 > 2"), 8, r"AssertionError[^$]*assert 1 > 2"),
    "in-function": (HEAD + block("def f():\n    [][0]") + block("f()"), 9, "IndexError"),
    "in-module": (HEAD + block("import helper\nhelper.fail()"), 9, "ValueError: no"),
    "module-syntax": (HEAD + block("import garbled"), 8, r"SyntaxError[^$]*garbled.py, line 2"),
    "in-gdviz": (HEAD + block("import gdviz as gd\ngd.formula('x +')"), 9, "ValueError"),
    "name": (HEAD + block("rate = 1\nrtae"), 9, "NameError.*Did you mean: 'rate'"),
    "public-name": (HEAD + block("import gdviz\ngdviz.minimise"), 9, "Attr.*mean: 'minimize'"),
    "syntax": (HEAD + block("x = 1") + block("y = 1\ny +"), 13, "SyntaxError: invalid syntax"),
    "recursion": (HEAD + block("def f(): f()\nf()"), 8, "RecursionError"),
    "display": (
        HEAD + block("class A:\n    def _repr_html_(self, more): ...\n\nA()"),
        11,
        "TypeError",
    ),
    "nested": (HEAD + "- a\n\n" + block("\n1 / 0", margin="    "), 11, "ZeroDivisionError"),
    "after-comment": (HEAD + "<!--\n\n-->\n" + block("1 / 0"), 11, "ZeroDivisionError"),
    "crlf": (("\ufeff" + HEAD + block("1 / 0")).replace("\n", "\r\n"), 8, "ZeroDivisionError"),
    "bare-front-matter": ("Title: a\nAuthor: b\n\n" + block("1 / 0"), 5, "ZeroDivisionError"),
    "latin-1": ((HEAD + "été").encode("latin-1"), 7, "this is not UTF-8"),
    "value": (HEAD + "a\nb `{python} nothing`", 8, "NameError"),
    "value-syntax": (HEAD + "`{python} x = 1`", 7, "SyntaxError"),
    "value-none": (HEAD + "`{python} print()`", 7, r"print\(\) is None"),
    "value-method": (HEAD + "`{python} 'a'.upper`", 7, "'a'.upper is a builtin_function"),
    "value-long": (HEAD + "`{python} 'a' * 99999`", 7, ".* too long"),
    "value-tag": (HEAD + "`{pyhton} 1`", 7, ".*Did you mean {python}"),
    "py-unclosed": (HEAD + r"$\py{1$", 7, r"this \\py\{ is never closed"),
    "py-empty": (HEAD + r"$\py{}$", 7, "this inline value is empty"),
    "py-in-prose": (HEAD + r"It is \py{1}.", 7, ".* belongs in maths"),
    "tex": (HEAD + "Say `\\oops`, $a$.\n\nThen\n$\\oops$", 10, r"bad TeX.*\\oops"),
    "tex-display": (HEAD + "!!! note\n\n    $$\n    \\frac{\\py{1}\n    $$", 10, "bad TeX"),
    "tex-unclosed": (
        HEAD + "$a$\n\n$$\nx\n\nThen the next.\n\n$$y$$",
        9,
        "bad TeX: this .. is never closed",
    ),
    "tex-printed": (HEAD + "a\n\n" + block(r"print('$\\oops < 1$')"), 9, "bad TeX"),
    "exit": (HEAD + block("import sys\nsys.exit(0)"), 9, r"sys.exit\(\)"),
    "input": (HEAD + block("try:\n    input()\nexcept Exception:\n    pass"), 9, r"input\(\)"),
    "crash": (HEAD + block("import faulthandler\nfaulthandler._sigsegv()"), 9, "Python crashed"),
    "hard-exit": (HEAD + block("1") + block("import os\nos._exit(0)"), 12, "Python crashed"),
    "loop": (HURRIED + block("x = 1\nwhile True: x += 1"), 9, "still running after 1 s"),
    "loop-in-c": (HURRIED + block("x = 1\nsum(range(10**15))"), 9, "still running after 1 s"),
    "asleep": (HURRIED + block("import time\nwhile True: time.sleep(0.01)"), 9, "still running"),
    "blocked": (HURRIED + block("import queue\nqueue.Queue().get()"), 9, "still running"),
    "endless-child": (
        HURRIED
        + block("import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'while 1: 1'])"),
        9,
        "still running",
    ),
    "flood": (HEAD + block("while True: print('x' * 9999)"), 8, ".*passed 20 MB"),
    "huge-display": (HEAD + block("'x' * 21_000_000"), 8, ".*passed 20 MB"),
    "much-text": (HEAD + block("print('x' * 1_000_001)"), 7, "a page may print 1,000,000"),
    "option": (HEAD + '```python exe="on"\n1\n```', 7, '.*"exe". Did you mean "exec"'),
    "option-value": (HEAD + block("1", 'source="abov"'), 7, '.*Did you mean "above"'),
    "option-switch": (HEAD + '```python exec="of"\n1\n```', 7, '.*Did you mean "off"'),
    "option-unquoted": (HEAD + "```python exec=on\n1\n```", 7, '.*write exec="on"'),
    "option-idle": (HEAD + '```python source="above"\n1\n```', 7, '.*add exec="on"'),
    "workdir": (HEAD + block("1", 'workdir="nowhere"'), 8, 'there is no folder "nowhere"'),
    "language": (HEAD + '```pyhton exec="on"\n1\n```', 7, '.*Did you mean "python"'),
    "unclosed": (HEAD + '```python exec="on"\n1\n', 7, "this block is never closed"),
    "on-marker": (HEAD + '- ```python exec="on"\n  1\n  ```', 7, "a block in a list"),
    "editable": (HEAD + block("x = 1") + block("\nprint(x)", 'editable="yes"'), 13, ".*x"),
    "front-value": ("---\ntitle: a\nsolutions: remove\n---\na", 3, '.*Did you mean "removed"'),
    "front-key": ("---\nsolution: removed\n---\na", 2, '.*Did you mean "solutions"'),
    "front-yaml": ("---\nsolutions: removed\ntitle: a: b\n---\na", 1, ".*not valid YAML"),
    "preset": (
        HEAD + block(LAB.format(", presets={'A': {'rtae': 1}}", "return 'a'")),
        9,
        "ValueError.*rate",
    ),
    "option-curly": (HEAD + "```python exec=“on”\n1\n```", 7, '.*write exec="on"'),
    "option-spaced": (HEAD + '```python exec = "on"\n1\n```', 7, ".*with no spaces"),
    "magic": (HEAD + block("%matplotlib inline"), 8, "a block is plain Python"),
    "tex-left-open": (HEAD + "$$ x^2\n\na", 7, "bad TeX: this .. is never closed"),
    "tex-not-raw": (HEAD + block("x = 1\nprint(f'${x} \\times 2$')"), 9, r".*\\t of \\times"),
    "tex-not-raw-bell": (HEAD + block("'$\\alpha$'"), 8, r".*\\a of \\alpha.*put r"),
    "two-questions": (HEAD + block(GD + "gd.ask('a', 1)\ngd.ask('b', 2)"), 9, "this question"),
    "loop-of-tables": (HEAD + block(GD + "for _ in 'ab':\n    gd.table([])"), 10, ".*gd.show"),
    "printed-table": (HEAD + block(GD + "print(gd.table([]))"), 9, "print cannot show a table"),
    "lab-unshown": (HEAD + block(GD + USES_K), 10, "the lab lab is never shown"),
    "plot-unshown": (
        HEAD + block("1") + block("import matplotlib.pyplot as plt\nplt.plot([1])\nplt.grid()"),
        12,
        "this block's figure is never shown",
    ),
    "solution-slip": (HEAD + "??? solutions\n    a", 7, "a solution starts with"),
    "solution-colon": (HEAD + "- ??? Solution: why\n      a", 7, "a solution starts with"),
    "solution-flush": (HEAD + "??? solution\na", 8, "indent the text"),
    "solution-two": (HEAD + "??? solution\n    a\n\n  b", 10, "indent the text"),
    "solution-html": (
        '---\nsolutions: removed\n---\n<details class="solution">',
        4,
        ".*be removed",
    ),
    "no-engine": (
        HEAD + block(GD + 'gd.lab(lambda: len({open}), engine="javascript")'),
        9,
        'the lab <lambda> cannot run on "javascript"',
    ),
}
FILES = {
    "helper.py": "def fail():\n    raise ValueError('no')",
    "garbled.py": "\ndef",
    "twice.md": block("1", 'sorce="above"') + "`{py} 1`",
}


@pytest.fixture(scope="module")
def failed(new_course):
    """A course that was built well once, and the log of its next build."""
    course = new_course({"index.md": "# Good"})
    course.build()
    course.good = course.published()
    course.write({f"{name}.md": case[0] for name, case in CASES.items()} | FILES)
    course.write({"index.md": "# Changed"})
    course.log = course.build("-q", "--no-strict", status=1, PYTHONOPTIMIZE="1")
    return course


def report_on(log, name):
    return re.search(rf"(?ms)^docs/{name}\.md:.*?(?=^docs/|\Z)", log)[0]


@pytest.mark.parametrize("name", CASES)
def test_mistake_is_reported_at_its_line(failed, name):
    _, line, cause = CASES[name]
    assert re.match(rf"docs/{name}\.md:{line}: {cause}", report_on(failed.log, name))


def test_frames_are_the_authors_and_none_of_ours(failed):
    assert report_on(failed.log, "in-module").splitlines()[1:] == [
        "    docs/in-module.md, line 9",
        "        helper.fail()",
        "    docs/helper.py, line 2, in fail",
        "        raise ValueError('no')",
    ]
    assert set(re.findall(r"(\w+)\.py\b", failed.log)) == {"helper", "garbled"}
    assert str(failed.root) not in failed.log
    assert len(report_on(failed.log, "recursion")) < 500


def test_slips_of_the_pen_are_reported_together(failed):
    assert re.findall(r"docs/twice\.md:(\d+)", failed.log) == ["1", "5"]


def test_the_last_good_site_is_left_as_it_was(failed):
    assert failed.published() == failed.good


def test_a_warning_in_strict_mode_publishes_nothing(new_course):
    course = new_course({"index.md": "[a](missing.md)"})
    course.build(status=1)
    assert not course.site.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has names that are not text")
def test_a_name_outside_the_locale_is_explained(new_course):
    course = new_course({"caf\udce9.md": "a"})
    assert "set PYTHONUTF8=1, or rename" in course.build(status=1)


def test_a_mistyped_plugin_option_gets_a_suggestion(new_course):
    course = new_course({"index.md": ""}, "plugins:\n  - gdviz: {timout: 5}\n")
    assert 'Did you mean "timeout"?' in course.build("--no-strict", status=1)


def test_spawned_pages_fail_in_the_same_way(failed, new_course):
    names = ["exception", "crash", "loop"]
    course = new_course({f"{name}.md": CASES[name][0] for name in names})
    log = course.build("-q", status=1, GDVIZ_START_METHOD="spawn")
    for name in names:
        assert report_on(log, name).split("\n")[0] == report_on(failed.log, name).split("\n")[0]


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_build_leaves_no_process_and_no_site(new_course, how, tmp_path):
    code = (
        "import subprocess, sys\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(50)'])\n"
        "print('looping', file=sys.stderr)\nwhile True: pass"
    )
    course = new_course({"index.md": block(code)})
    with course.start("build", TMPDIR=str(tmp_path)) as build:
        next(line for line in build.stdout if "looping" in line)
        started = psutil.Process(build.pid).children(recursive=True)
        assert len(started) == 3
        build.send_signal(getattr(signal, how))
        assert "Traceback" not in build.communicate(timeout=30)[0]
    deadline = time.monotonic() + 30
    while any(map(is_alive, started)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not any(map(is_alive, started))
    assert not course.site.exists()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
