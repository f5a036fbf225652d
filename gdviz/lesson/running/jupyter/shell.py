"""The IPython that a notebook's code finds: its displays and its magics, with no kernel."""

import re
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, Protocol

from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.profiledir import ProfileDir
from IPython.core.pylabtools import import_pylab
from traitlets.config import Config

from gdviz.lesson.running.tracebacks import Refusal
from gdviz.widgets.bundles import IMAGES, RICH

#: The media type of an object that is passed on as it is.
OBJECT = "application/x-gdviz-object"

# The shell itself runs %colors as it starts, in IPython 9.6 and before.
_HARMLESS = ("matplotlib", "config", "pip", "conda", "colors", "autoreload", "aimport")
#: These only show something, or change how it is shown, so IPython's own will do.
_SHOWING = ("timeit", "precision", "html", "HTML", "latex", "markdown", "svg", "SVG")
_INSTALLS = re.compile(r"\s*(?:(?:\S*python\S*|\{sys\.executable\}) +-m +|uv +)?pip3? ")
_ADVICE = "Write it in Python, or tag the cell skip-execution to show it without running it"


class Screen(Protocol):
    """Where displays go."""

    def publish(self, data: dict[str, Any], metadata: Any, name: str | None, update: bool) -> None:
        """Show a bundle, or `update` those that were shown under this name."""

    def clear(self, wait: bool) -> None:
        """Take away what the cell has shown: now, or once there is something new."""


class Shell(InteractiveShell):
    """It runs no cell itself, and leaves nothing on disk."""

    @classmethod
    def start(
        cls, main: ModuleType, screen: Screen, is_ours: Callable[[object], bool], folder: Path
    ) -> "Shell":
        """Become what `get_ipython()` returns. What `is_ours` is published as an `OBJECT`."""
        config = Config({"HistoryManager": {"enabled": False}})
        profile = ProfileDir.create_profile_dir(str(folder))
        shell = cls.instance(
            user_module=main, config=config, ipython_dir=str(folder), profile_dir=profile
        )
        shell.display_formatter = _Formatter(is_ours, parent=shell)
        shell.display_pub = _Publisher(screen, parent=shell)
        shell.builtin_trap.activate()  # libraries look for get_ipython among the built-ins
        return shell

    def init_virtualenv(self) -> None:
        """The build's own environment is the page's."""

    # A magic finds its caller's variables `_stack_depth` frames up, and this is one more.
    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name in ("pinfo", "pinfo2"):
            self._describe(line.strip(), with_source=magic_name == "pinfo2")
        elif magic_name == "pylab":
            import_pylab(self.user_ns, import_all="--no-import-all" not in line)
        elif magic_name in _SHOWING or (magic_name == "config" and "ast_node_inter" in line):
            return super().run_line_magic(magic_name, _brief(magic_name, line), _stack_depth + 1)
        elif (line.strip() if magic_name.endswith("load_ext") else magic_name) not in _HARMLESS:
            _refuse(f"%{magic_name}")
        return None

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> Any:
        if magic_name not in _SHOWING:
            _refuse(f"%%{magic_name}")
        return super().run_cell_magic(magic_name, _brief(magic_name, line), cell)

    def system(self, cmd: str) -> None:
        if not _INSTALLS.match(cmd):
            self.getoutput(cmd)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> NoReturn:
        raise Refusal(f"a lesson runs no shell command, such as !{cmd.strip()}. {_ADVICE}")

    def enable_gui(self, gui: object = None) -> None:
        """There is no window to keep alive."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """IPython would print the exception in hand and go on, and so publish a broken page."""
        raise

    def _describe(self, name: str, with_source: bool) -> None:
        """Answer `name?`, without the path of the file."""
        about = self.object_inspect(name, detail_level=int(with_source))
        if not about["found"]:
            raise NameError(f"name {name!r} is not defined")
        signature = about.get("definition") or about.get("init_definition")
        print(
            signature or about["type_name"], about.get("source") or about["docstring"], sep="\n\n"
        )


def _brief(magic: str, line: str) -> str:
    """Time three runs and not seven, since the page has a time limit."""
    return f"-r3 {line}" if magic == "timeit" and not re.search(r"(?<!\S)-r ?\d", line) else line


def _refuse(magic: str) -> NoReturn:
    raise Refusal(f"{magic} cannot run in a lesson. {_ADVICE}")


class _Formatter(DisplayFormatter):
    def __init__(self, is_ours: Callable[[object], bool], **options: Any) -> None:
        super().__init__(**options)
        self._is_ours = is_ours

    def format(self, obj: object, include: Any = None, exclude: Any = None) -> Any:
        """Draw a picture only of what has no better form: SymPy would start LaTeX for each."""
        if self._is_ours(obj):
            return {OBJECT: obj}, {}
        data, metadata = super().format(obj, include, [*IMAGES, *(exclude or ())])
        if data and not any(kind in data for kind in RICH):
            return super().format(obj, include, exclude)
        return data, metadata


class _Publisher(DisplayPublisher):
    def __init__(self, screen: Screen, **options: Any) -> None:
        super().__init__(**options)
        self._screen = screen

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        name = (options.get("transient") or {}).get("display_id")
        self._screen.publish(data, metadata or {}, name, options.get("update", False))

    def clear_output(self, wait: bool = False) -> None:
        self._screen.clear(wait)
