"""Building a site out of the way, so that a build that fails leaves the last good one as it was."""

import logging
import os
import shutil
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import CountHandler


class Staging:
    """Points `config.site_dir` at a temporary folder until `close`."""

    def __init__(self, config: MkDocsConfig) -> None:
        self._config = config
        self._site_dir = config.site_dir
        self._folder = TemporaryDirectory(prefix="gdviz-site-")
        self._warnings = CountHandler(level=logging.WARNING)
        config.site_dir = self._folder.name
        logging.getLogger("mkdocs").addHandler(self._warnings)
        logging.getLogger("mkdocs.commands.build").addFilter(self._name_the_real_folder)

    def publish(self) -> None:
        """Replace the site, file by file, so that two builds at once cannot leave gaps in it."""
        if self._config.strict and self._warnings.get_counts():
            return  # MkDocs is about to fail the build
        site = Path(self._site_dir)
        # As in MkDocs, hidden entries at the top, such as .git, are not the build's to remove.
        _mirror(Path(self._folder.name), site, spared=[path.name for path in site.glob(".*")])

    def close(self) -> None:
        """Put the configuration back, and discard whatever was not published."""
        self._config.site_dir = self._site_dir
        logging.getLogger("mkdocs").removeHandler(self._warnings)
        logging.getLogger("mkdocs.commands.build").removeFilter(self._name_the_real_folder)
        self._folder.cleanup()

    def _name_the_real_folder(self, record: logging.LogRecord) -> bool:
        record.msg = str(record.msg).replace(self._folder.name, self._site_dir)
        return True


def _mirror(built: Path, site: Path, spared: Container[str] = ()) -> None:
    """Copy what is in `built` into `site`, and remove whatever else is there.

    A file that was moved would keep the temporary folder's group, or on Windows its private access
    list, and a web server could not read it.
    """
    site.mkdir(parents=True, exist_ok=True)
    is_folder = {entry.name: entry.is_dir() for entry in os.scandir(built)}
    for old in list(os.scandir(site)):
        if old.name in spared or (is_folder.get(old.name) == old.is_dir() and not old.is_symlink()):
            continue
        if old.is_dir(follow_symlinks=False):
            shutil.rmtree(old, ignore_errors=True)
        else:
            Path(old).unlink(missing_ok=True)
    for name in is_folder:
        if is_folder[name]:
            _mirror(built / name, site / name)
        else:
            # Windows lets a file that is open be rewritten, but not removed.
            with suppress(OSError):
                (site / name).unlink()
            shutil.copyfile(built / name, site / name)
