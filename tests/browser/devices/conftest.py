"""One small course with every kind of widget, for other browsers and stricter hosts."""

import pytest
from filelock import FileLock

from tests.browser.conftest import MINIMAL_CONFIG, mkdocs_build
from tests.browser.test_export import gdviz

LIGHT = r"""# Light

A quokka, [heavy things](heavy.md#code), [up here](light.md#light) and [the data](data.csv).

```python exec="on"
import gdviz as gd

gd.player(["first frame", "second frame", "last frame"])
```

```python exec="on"
@gd.lab("Translated")
def translated(f=gd.formula_box("x^2"), x=gd.slider(0, 9, 2), more=gd.choice(["a", "b"])):
    return "value " + gd.number(f(x))

translated
```

```python exec="on"
@gd.lab("Precomputed", engine="precomputed")
def precomputed(x=gd.slider(0, 4, 2, step=1)):
    return f"cube {x**3}"

precomputed
```

```python exec="on"
gd.ask("What is $6 \\cdot 7$? ![A dot](../dot.svg)", 42)
```
"""
HEAVY = """# Heavy

```python exec="on"
import numpy as np
import gdviz as gd

@gd.lab("Python", engine="python")
def python(x=gd.slider(0, 9, 2, step=1)):
    return f"determinant {np.linalg.det([[x, 1], [1, x]]):.1f}"

python
```

## Code

```python exec="on" editable="yes"
print(6 * 7)
```
"""
FILES = {
    "mkdocs.yml": MINIMAL_CONFIG + "use_directory_urls: true\n",
    "docs/index.md": "# Home\n\n[Begin](part/light.md)",
    "docs/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
    "docs/part/data.csv": "x\n1\n",
    "docs/part/light.md": LIGHT,
    "docs/part/heavy.md": HEAVY,
}


@pytest.fixture(scope="session")
def site(common_folder):
    """The built course, whose pages are folders. Its parent is the project."""
    project = common_folder / "devices"
    with FileLock(common_folder / "devices.lock"):
        if not (project / "site").exists():
            for name, text in FILES.items():
                (project / name).parent.mkdir(parents=True, exist_ok=True)
                (project / name).write_text(text, encoding="utf-8")
            mkdocs_build(project / "mkdocs.yml", project / "site")
    return project / "site"


@pytest.fixture(scope="session")
def exported(site, common_folder):
    """`exported(name, *arguments)` runs `gdviz export` once, and returns the file of that name."""

    def exported(name, *arguments):
        file = site.parent / "exports" / name
        with FileLock(common_folder / "devices.lock"):
            if not file.exists():
                done = gdviz("export", *arguments, "-o", file, cwd=site.parent)
                assert done.returncode == 0, done.stderr
        return file

    return exported


@pytest.fixture(scope="session")
def single(exported):
    return exported("light.html", "docs/part/light.md")
