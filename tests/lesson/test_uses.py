"""However a page learns of the world, the cache never outlives what it learnt."""

import socket
import sqlite3
import sys
from contextlib import closing
from importlib import import_module

import pytest

from tests.course import Course
from tests.lesson.test_cache import lesson, ran

IMPORTS = "import ctypes, glob, os, pathlib, shutil, sqlite3, subprocess\n"
QUERY = "print(*sqlite3.connect({}).execute('select n from t').fetchone())"
ATTACH = "db = sqlite3.connect(':memory:')\ndb.execute(f\"attach '{'attached'}.db' as a\")\n"
IN_C = """c = ctypes.CDLL(None); c.fopen.restype = ctypes.c_void_p
print(chr(c.fgetc(ctypes.c_void_p(c.fopen({}, b'r')))))"""
MATRIX = "%%MatrixMarket matrix array integer general\n1 1\n"
THREADS = """from concurrent.futures import ThreadPoolExecutor
print(len(list(ThreadPoolExecutor(2).map(lambda n: open(n).read(), ['big.bin', 't.txt']))[1]))"""
POOL = """from multiprocessing import Pool
print(*Pool(1).map(pathlib.Path.read_text, [pathlib.Path('pool').with_suffix('.txt')]))"""

# Each prints 1 at first, and 2 after the changes.
TRACKED = {
    "exists": "print(1 + os.path.exists('flag'))",
    "is-file": "print(1 + pathlib.Path('../flag').is_file())",
    "access": "print(1 + os.access('flag', os.R_OK))",
    "stat": "print(os.stat('grows.txt').st_size)",
    "path-stat": "print(pathlib.Path('grows.txt').stat().st_size)",
    "getsize": "print(os.path.getsize('grows.txt'))",
    "entries": "print(sum(entry.stat().st_size for entry in os.scandir('sizes')))",
    "variable": "print(len(os.environ['LESSON_KEY']) - 10)",
    "unset": "print(os.getenv('LESSON_NEW', 1))",
    "all-variables": "print(sum(name.startswith('LESSON_') for name in os.environ))",
    "glob": "print(len(glob.glob('runs/*/out.csv')))",
    "path-glob": "print(len(list(pathlib.Path('runs').glob('*/out.csv'))))",
    "new-folder": "print(1 + len(list(pathlib.Path('later').rglob('*.csv'))))",
    "missing": "import numpy\ntry: print(numpy.loadtxt('late.txt', int))\nexcept OSError: print(1)",
    "in-scipy": "import scipy.io\nprint(int(scipy.io.mmread('m.mtx').sum()))",
    "threads": THREADS,
    "uri": QUERY.format("'file:' + '../../a%20b.db?mode=ro', uri=True"),
    "wal": QUERY.format("'../../' + os.curdir + '/wal.db'"),
    "attach": ATTACH + "print(*db.execute('select n from a.t').fetchone())",
}
if sys.platform == "linux":
    TRACKED["in-c"] = IN_C.format("b'c.TXT'.lower()")
    TRACKED["in-c-outside"] = IN_C.format("b'../../outside.txt'")
    TRACKED["pool"] = POOL
UNTRACKED = {
    "program": "subprocess.run([sys.executable, '-c', 'print(open(\"c.txt\").read())']);",
    "network": "import socket\nsocket.create_connection(('127.0.0.1', PORT))\n"
    "print(open('c.txt').read())",
}
UNMOVED = {
    "date": "import datetime\nprint(datetime.date.today())",
    "strftime": "import time\nprint(time.strftime('%Y-%m-%d'))",
    "date-by-name": "import numpy\nprint(numpy.datetime64('today'))",
    "exists-only": "print(os.path.exists('grows.txt'), pathlib.Path('c.txt').resolve().name)",
    "libraries": "import pandas, scipy.linalg, matplotlib.pyplot as plt\nplt.plot([1])\nplt.gcf()",
    "platform": "import platform\nprint(platform.processor())",  # which starts a program
    "copy": "print(shutil.copy2('link.txt', '../../copy.txt'), os.stat in os.supports_dir_fd)",
}


def database(path, journal="delete"):
    connection = sqlite3.connect(path, isolation_level=None)
    connection.executescript(f"pragma journal_mode={journal}; create table t as select 1 as n")
    return closing(connection)


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


def test_a_page_runs_again_when_anything_that_it_looked_at_changes(tmp_path, port):
    import_module("matplotlib.font_manager")  # which lists the fonts, once for each machine
    pages = TRACKED | UNTRACKED | UNMOVED
    course = Course(
        tmp_path / "cours é",
        {f"{n}.md": lesson(n, IMPORTS + c.replace("PORT", str(port))) for n, c in pages.items()},
    )
    numbers = ["c.txt", "pool.txt", "../../outside.txt"]
    lengths = ["grows.txt", "sizes/a", "t.txt"]
    course.write(dict.fromkeys([*numbers, *lengths, "link.txt", "runs/a/out.csv", "runs/b/x"], "1"))
    course.write({"big.bin": "0" * 5_000_000, "../../copy.txt": "", "m.mtx": MATRIX + "1"})
    with (
        database(tmp_path / "a b.db") as plain,
        database(tmp_path / "wal.db", "wal") as logged,
        database(course.root / "docs/attached.db") as attached,
    ):
        course.build(LESSON_KEY="secret-word")
        assert {name: course.text(name) for name in TRACKED} == dict.fromkeys(TRACKED, "1")
        kept = b"".join(path.read_bytes() for path in course.root.glob(".cache/gdviz/[!.]*"))
        assert b"t-word" not in kept
        assert kept.count(b'"day ": "') == 3 and f'": "{course.text("date")}"'.encode() in kept
        for name in ("date", "strftime", "date-by-name"):  # in case midnight is near
            (course.root / f"docs/{name}.md").unlink()

        course.write({"exists.md": "Prose.\n\n" + lesson("exists", IMPORTS + pages["exists"])})
        assert ran(course.build(LESSON_KEY="secret-word")) == set(UNTRACKED)

        # First only what lies outside the course, whose own files would set off these pages.
        for connection in (plain, logged):
            connection.execute("update t set n = 2")
        course.write({"../../outside.txt": "2"})
        outside = {"uri", "wal", "in-c-outside"} & TRACKED.keys()
        assert ran(course.build(LESSON_KEY="secret-word")) == outside | set(UNTRACKED)

        attached.execute("update t set n = 2")
        course.write({"m.mtx": MATRIX + "2"})
        new = ["flag", "../flag", "runs/b/out.csv", "later/a/b.csv", "late.txt"]
        course.write(dict.fromkeys(numbers + new, "2") | dict.fromkeys(lengths, "22"))
        changed = [*TRACKED, *UNTRACKED]
        assert ran(course.build(LESSON_KEY="secret-words", LESSON_NEW="2")) == set(changed)
    assert {name: course.text(name)[-1] for name in changed} == dict.fromkeys(changed, "2")
