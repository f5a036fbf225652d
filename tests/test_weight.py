"""Limits on the gzipped bytes that a lesson adds to the same prose on plain Material."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

from tests.benchmarks import courses, lessons
from tests.benchmarks.browser import chromium
from tests.benchmarks.weight import LABS, weigh

TEXTS = {
    "two players": lessons.two_players(1, lessons.filler),
    **{name: lessons.with_lab(lab, lessons.filler) for name, (lab, _) in LABS.items()},
}


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weight")
    floor = courses.bare(folder / "bare", lessons.in_prose(1, lessons.filler)).built()
    sites = {name: courses.write(folder / name, [text]).built() for name, text in TEXTS.items()}

    def weigh_all():
        with chromium() as browser:
            empty = weigh(browser, floor)
            return {name: weigh(browser, site) - empty for name, site in sites.items()}

    # Under xdist, the lock is the one that the browser tests take to install a browser. The thread
    # is because Playwright starts once in each, and those tests may hold this one's.
    lock = FileLock(tmp_path_factory.getbasetemp().parent / "install.lock")
    with lock, ThreadPoolExecutor() as threads:
        return threads.submit(weigh_all).result()


def test_two_players_add_at_most_15_kb(added):
    assert 0 < added["two players"] <= 15_000


@pytest.mark.parametrize(("lab", "cap"), list(zip(LABS, [56_400, 59_600, 35_700], strict=True)))
def test_a_lab_adds_no_more_than_its_cap(added, lab, cap):
    assert added["two players"] < added[lab] <= cap
