"""The editor and the browser's Python, which only a site with an editable block carries."""

from pathlib import Path

_SCRIPTS = Path(__file__).parents[1] / "web" / "dist" / "python"


def runtime_files() -> dict[str, Path]:
    """Return the scripts that a page with an editable block may load, by their path in the site.

    Each one registers itself, so a page that has them inline fetches nothing.
    """
    return {f"assets/gdviz/python/{path.name}": path for path in sorted(_SCRIPTS.glob("*.js"))}
