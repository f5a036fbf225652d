"""Timing a process as if it had the machine to itself."""

import sys
from contextlib import suppress
from time import monotonic

import psutil

#: The fewest seconds between looks. Systems count a process's work in steps of about 0.01 s.
_INTERVAL = 0.5
#: The most looks in the time allowed, as each goes through all the machine's processes.
_LOOKS = 20
#: A process that gets less of a core than this is taken to be idle, so every one ends in time.
LEAST_SHARE = 0.015


class Timer:
    """Counts the time that a process and its children work or sleep, but not queue for a core."""

    def __init__(self, pid: int, seconds: float) -> None:
        self._pid = pid
        self.restart(seconds)

    def restart(self, seconds: float) -> None:
        """Allow this long from now."""
        self._left = seconds
        self._interval = max(_INTERVAL, seconds / _LOOKS)
        self._work: dict[int, float] | None = None
        self._looked = monotonic()

    def has_run_out(self) -> bool:
        """Say whether the time is up. It must be asked several times a second."""
        passed = monotonic() - self._looked
        # Most work is over before the first look, from which the time counts.
        if passed >= self._interval / (5 if self._work is None else 1):
            work, wants_core = _look_at(self._pid)
            if self._work is not None:
                done = max((work[pid] - self._work.get(pid, 0) for pid in work), default=0)
                is_working = wants_core and done >= LEAST_SHARE * passed
                # A longer gap is the watcher's: the machine slept, or the build was suspended.
                self._left -= min(done if is_working else passed, passed, 2 * self._interval)
            self._work, self._looked = work, monotonic()
        return self._left <= 0


def family(pid: int) -> list[psutil.Process]:
    """Return a process and all that descend from it."""
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.Error:
        return []


def _look_at(pid: int) -> tuple[dict[int, float], bool]:
    """Return the seconds that each of a family has worked, and whether any is ready for more."""
    work, wants_core = {}, False
    for process in family(pid):
        with suppress(psutil.Error):
            work[process.pid] = sum(process.cpu_times()[:4])
            # Only Linux tells a sleeper from the rest, and it does so for each thread.
            threads = [t.id for t in process.threads()] if sys.platform == "linux" else []
            states = [psutil.Process(thread).status() for thread in threads]
            wants_core |= not states or psutil.STATUS_RUNNING in states
    return work, wants_core
