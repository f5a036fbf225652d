"""Completing a site that Zensical built, where no plugin publishes what widgets load on demand."""

import shutil
from pathlib import Path

from mkdocs.exceptions import BuildError

from gdviz.lesson.markup import attribute_values
from gdviz.lesson.running.jobs import CACHE_FOLDER
from gdviz.runtimes.notices import SITE_FILE, notices
from gdviz.runtimes.parts import SITE_FOLDER, Store


def add_parts(site: Path, config_file: Path | None) -> set[str]:
    """Copy the parts that the site's pages name from the course's cache, and return their names."""
    pages = [page.read_text(encoding="utf-8") for page in site.rglob("*.html")]
    lists = (names for html in pages for names in attribute_values(html, "data-gd-parts"))
    parts = {name for names in lists for name in names.split()}
    roots = [config_file.parent] if config_file else site.resolve().parents
    root = next((root for root in roots if (root / CACHE_FOLDER).is_dir()), Path())
    store = Store(root / CACHE_FOLDER)
    if missing := sorted(name for name in parts if not store.has(name)):
        raise BuildError(
            f"{site} needs {missing[0]}, which is not in {store.cache_folder}; "
            "build it again with `zensical build --clean`, or name its course with --config-file"
        )
    shutil.rmtree(site / SITE_FOLDER, ignore_errors=True)
    for name in parts:
        (site / SITE_FOLDER).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(store.path(name), site / SITE_FOLDER / f"{name}.js")
    store.prune(used=parts)
    if (file := site / SITE_FILE).exists():
        file.write_bytes(notices(file.parent.rglob("*"), pages).encode())
    return parts
