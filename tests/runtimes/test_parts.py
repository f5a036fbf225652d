"""Which parts a site publishes, and what the cache keeps."""

import os
import random
import shutil

import pytest

from gdviz.runtimes import parts
from gdviz.runtimes.parts import DIST, SITE_FOLDER, Store

LESSON = """
The element is `<gd-code >`. <!-- <gd-code > -->

```python exec="on"
from gdviz.widgets.page import current_page
page = current_page()
page.carry("editor")
print(page.builder.cached(b"", lambda: page.add_part({"shown": 1})))
```

??? solution
    ```python exec="on"
    page.carry("numpy")
    print(page.add_part("the answer"))
    ```
"""


def published(course):
    return {path.stem for path in (course.site / SITE_FOLDER).glob("*")}


def test_a_site_has_exactly_the_parts_that_its_pages_declare(new_course):
    course = new_course({"index.md": LESSON})
    course.build()
    *_, shown, _, answer = course.text().split()
    assert published(course) == {"editor", "numpy", shown, answer}

    course.build(GDVIZ_SOLUTIONS="removed")
    assert published(course) == {"editor", shown}
    before = course.published()

    shutil.rmtree(course.root / ".cache/gdviz/scripts")
    course.build(GDVIZ_SOLUTIONS="removed")
    assert course.published() == before


def test_a_damaged_part_is_missing_until_it_is_made_again(tmp_path):
    store = Store(tmp_path)
    name = store.add_data(["</script>", "θ"])
    whole = store.path(name).read_bytes()
    for damaged in [b"", whole[:-9], whole[:-9] + b'"']:
        store.path(name).write_bytes(damaged)
        assert not store.has(name)
        assert store.add_data(["</script>", "θ"]) == name
        assert store.path(name).read_bytes() == whole


def test_the_parts_that_are_longest_unused_go(tmp_path, monkeypatch):
    store = Store(tmp_path)
    names = [store.add("data", random.Random(seed).randbytes(3000)) for seed in range(4)]
    for time, name in enumerate(names):
        os.utime(store.path(name), (time, time))
    monkeypatch.setattr(parts, "MAX_STALE_BYTES", 5000)
    store.prune(used=names[:1])
    assert list(map(store.has, names)) == [True, False, False, True]
    store.prune(used=[])
    assert list(map(store.has, names)) == [True, False, False, False]


def test_the_bundled_parts_can_be_inlined_in_any_page():
    for path in (DIST / "parts").iterdir():
        script = path.read_text(encoding="ascii").lower()
        assert "</script" not in script and "<!--" not in script


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "blocked").touch()
    with pytest.raises(OSError, match=r"needs to write this page's scripts in .*blocked: \w"):
        Store(tmp_path / "blocked").add_data(1)
