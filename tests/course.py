"""Small courses on disk, built by the real `mkdocs` command."""

import os
import re
import subprocess
import sys
from html import unescape

import pytest

CONFIG = "site_name: Test course\ntheme: gdviz\nplugins: [gdviz]\n"


class Course:
    def __init__(self, root, files, config=""):
        self.root = root
        self.site = root / "site"
        self.write({"../mkdocs.yml": CONFIG + config, **files})

    def write(self, files):
        """Write files, by their path from the docs folder."""
        (self.root / "docs").mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            path = self.root / "docs" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def start(self, *arguments, **environment):
        return subprocess.Popen(
            [sys.executable, "-m", "mkdocs", *arguments],
            cwd=self.root,
            env=os.environ | {"NO_MKDOCS_2_WARNING": "1", **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )

    def build(self, *arguments, status=0, **environment):
        """Build, check the exit status, and return what was logged."""
        with self.start("build", "--strict", *arguments, **environment) as process:
            log = process.communicate()[0]
        assert process.returncode == status, log
        return log

    def html(self, name="index"):
        """Return the part of a page that came from its lesson."""
        page = (self.site / f"{name}.html").read_text(encoding="utf-8")
        article = page.split('id="gd-page"')[1].split("</div>", 1)[1].split("</article>")[0]
        return re.sub("<h1>.*</h1>", "", article)  # the theme's, on a page that has none

    def text(self, name="index"):
        """Return a lesson's words, with each formula as its TeX between dollars."""
        html = re.sub(r"(?s)<(script|span hidden)\b.*?</(script|span)>", "", self.html(name))
        html = re.sub(r"(?s)<bdi.*?<annotation[^>]*>(.*?)</annotation>.*?</bdi>", r"$\1$", html)
        return " ".join(unescape(re.sub(r"<!--.*?-->|<[^>]*>", "", html)).split())

    def published(self, folder="site"):
        site = self.root / folder
        files = (path for path in site.rglob("*") if path.is_file())
        return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    """`new_course({"index.md": text}, config="more YAML")` writes a course and returns it."""
    return lambda files, config="": Course(tmp_path_factory.mktemp("cours é"), files, config)
