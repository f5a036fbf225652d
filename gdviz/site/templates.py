"""The theme's Jinja environment, which is made once in a build and writes compact pages."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cache
from glob import iglob
from pathlib import Path

import material
from jinja2 import BytecodeCache, Environment, FileSystemLoader, TemplateError
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from mkdocs.theme import Theme

from gdviz.lesson.running.cache import Cache

_FOLDERS = (Path(material.__file__).parent, Path(__file__).parent)
#: The templates that take longest to compile.
_LARGEST = (
    "base.html",
    "gdviz.html",
    *(f"partials/{name}.html" for name in ("header", "icons", "search", "nav", "nav-item")),
    *(f"partials/{name}.html" for name in ("actions", "feedback", "source-file", "tags")),
)


def share_environment(theme: Theme, store: Cache) -> None:
    """MkDocs asks for an environment, and Material's search does for each word it translates."""

    @cache
    def made(folders: tuple[str, ...]) -> Environment:
        environment = Theme.get_env(theme)
        environment.loader = _Loader(folders)
        environment.bytecode_cache = _Compiled(store)
        environment.add_extension(_Compact)
        return environment

    # Other plugins may yet add folders.
    theme.get_env = lambda: made(tuple(theme.dirs))  # type: ignore[method-assign]


def compile_ahead(theme: Theme) -> None:
    """Use the wait for the first page's code."""
    for name in _LARGEST:
        with suppress(TemplateError):  # an author's own may need what a plugin adds later
            theme.get_env().get_template(name)


def is_overridden(theme: Theme, name: str) -> bool:
    """Say whether an author or a plugin has a template of this name."""
    paths = (Path(folder, name) for folder in theme.dirs)
    return not _is_installed(str(next(path for path in paths if path.is_file())))


class _Loader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """Leave out hidden files, as MkDocs would after testing each of Material's 14,000 icons."""
        names = {
            Path(name).as_posix()
            for folder in self.searchpath
            for name in iglob("**", root_dir=folder, recursive=True)  # noqa: PTH207
            if Path(folder, name).is_file()
        }
        return sorted(names)


class _Compiled(BytecodeCache):
    """Keeps no template of an author's, into which Jinja may compile the result of a filter."""

    def __init__(self, store: Cache) -> None:
        self._store = store

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return filename or name

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self._store.read(*self._entry(bucket)):
            bucket.bytecode_from_string(b64decode(code))

    def dump_bytecode(self, bucket: Bucket) -> None:
        if _is_installed(bucket.key):
            self._store.write(*self._entry(bucket), b64encode(bucket.bytecode_to_string()).decode())

    def _entry(self, bucket: Bucket) -> tuple[str, str]:
        return f"template {bucket.key}", " ".join(bucket.environment.extensions)


class _Compact(Extension):
    """Leaves out the indentation of templates, but not an author's, which may hold a `<pre>`."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if not _is_installed(filename or ""):
            return source
        # A line that ends in a statement writes nothing of its own.
        return re.sub(r"(?m)^[ \t]+", "", source).replace("%}\n", "%}")


def _is_installed(template: str) -> bool:
    return any(Path(template).is_relative_to(folder) for folder in _FOLDERS)
