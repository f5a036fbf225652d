"""`python_packages`, with a server on this machine for Pyodide's host and a folder for PyPI."""

from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from gdviz.runtimes.parts import BUNDLED, SITE_FOLDER, about_pyodide
from gdviz.runtimes.repack import archive
from gdviz.runtimes.wheels import PackageError, gather


def write_wheel(folder, name, source="", requires=(), version="1.0"):
    info = f"{name}-{version}.dist-info"
    headers = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    files = {
        f"{name}/__init__.py": source,
        f"{info}/METADATA": "\n".join(headers + [f"Requires-Dist: {each}" for each in requires]),
        f"{info}/licenses/LICENSE": f"Copyright the authors of {name}",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any",
    }
    path = folder / f"{name}-{version}-py3-none-any.whl"
    path.write_bytes(archive({name: text.encode() for name, text in files.items()}))
    return path


@pytest.fixture
def pypi(tmp_path, monkeypatch):
    (tmp_path / "pypi").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "pypi").as_uri())
    return tmp_path / "pypi"


@pytest.fixture
def host(tmp_path, monkeypatch, pypi):
    (tmp_path / "host").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "host")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("GDVIZ_PYODIDE_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield tmp_path / "host"
        server.shutdown()


@pytest.fixture
def lock(monkeypatch):
    """`lock(wheel, *depends)` lists a wheel in Pyodide's lock file."""

    def lock(path, *depends):
        name, version, *_ = path.name.split("-")
        entry = {"name": name, "version": version, "file_name": path.name, "depends": depends}
        entry["sha256"] = sha256(path.read_bytes()).hexdigest()
        monkeypatch.setitem(about_pyodide()["lock"]["packages"], name, entry)
        return path

    return lock


def test_locked_packages_come_once_with_what_they_need(host, lock, tmp_path):
    top = lock(write_wheel(host, "top", "TOP"), "below", "numpy")
    below = lock(write_wheel(host, "below"), "top")
    first = gather(["Top"], BUNDLED, tmp_path / "cache")
    assert {name: wheel.needs[0] for name, wheel in first.items()} == {
        "top": "below",
        "below": "top",
    }
    assert first["top"].files["top/__init__.py"] == b"TOP"

    below.unlink()
    (kept,) = (tmp_path / "cache/top").iterdir()
    kept.write_bytes(b"damaged")
    assert gather(["Top"], BUNDLED, tmp_path / "cache") == first
    top.unlink()
    assert gather(["Top"], BUNDLED, tmp_path / "cache") == first


def test_pypi_stands_in_for_a_host_that_fails(host, pypi, lock, tmp_path):
    lock(write_wheel(host, "top")).unlink()
    with pytest.raises(PackageError, match=r"top-1\.0.* could not be downloaded \(File not found"):
        gather(["top"], BUNDLED, tmp_path / "cache")
    assert not (tmp_path / "cache").exists()
    write_wheel(pypi, "top", "LOCKED")
    write_wheel(pypi, "top", "NEWER", version="2.0")
    assert gather(["top"], BUNDLED, tmp_path / "cache")["top"].files["top/__init__.py"] == b"LOCKED"


def test_a_requirement_that_the_browser_cannot_meet_is_named(host, lock, tmp_path):
    lock(write_wheel(host, "top"))
    with pytest.raises(PackageError, match=r"needs top>=2, but the browser's is 1\.0"):
        gather(["top>=2"], BUNDLED, tmp_path / "cache")


def test_a_course_gets_its_packages_and_outlives_a_corrupt_download(host, pypi, new_course):
    requires = ["here; sys_platform == 'emscripten'", "absent; os_name == 'nt' or extra == 'x'"]
    write_wheel(pypi, "top", "from here import ANSWER", requires)
    write_wheel(pypi, "here", "ANSWER = 42")
    block = (
        '```python exec="on" editable="yes"\nimport top\nprint(top.ANSWER, top.__file__[-3:])\n```'
    )
    config = "plugins: [gdviz: {python_packages: [%s]}]"
    course = new_course({"index.md": block}, config % "top")
    course.build()
    assert "42 pyc" in course.text()
    assert len(list((course.site / SITE_FOLDER).glob("package-*"))) == 2
    assert b"the authors of here" in course.published()["assets/gdviz/licences.txt"]

    site, cache = course.published(), course.published(".cache")
    (host / about_pyodide()["lock"]["packages"]["six"]["file_name"]).write_bytes(b"<html>")
    for path in pypi.iterdir():
        path.unlink()
    settings = course.root / "mkdocs.yml"
    settings.write_text(settings.read_text("utf-8").replace("[top]", "[top, six]"), "utf-8")
    log = course.build(status=1)
    assert "python_packages: http://127.0.0.1" in log and "is corrupt" in log
    assert "Traceback" not in log
    assert (course.published(), course.published(".cache")) == (site, cache)
