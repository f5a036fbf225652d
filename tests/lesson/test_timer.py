"""A page's timeout counts its own work and waiting, and not the machine's other business."""

import os
import subprocess
import sys

import pytest

from tests.lesson.markup import block

SPIN = "import os\nos.sched_setaffinity(0, [{core}])\nwhile True: pass"
CROWDED = """import os, threading, time
os.sched_setaffinity(0, [{core}])
def work():
    start = time.monotonic()
    while time.monotonic() < start + 2: pass
thread = threading.Thread(target=work)
thread.start(); thread.join()"""


@pytest.mark.skipif(sys.platform != "linux", reason="crowds one core, which only Linux can choose")
def test_a_page_is_not_charged_for_queueing(new_course):
    core = min(os.sched_getaffinity(0))
    course = new_course({"a.md": "---\ntimeout: 1\n---\n" + block(CROWDED.format(core=core))})
    command = [sys.executable, "-c", SPIN.format(core=core)]
    # Linux shares a core between sessions before it does between their processes.
    crowd = [subprocess.Popen(command, start_new_session=True) for _ in range(4)]
    try:
        course.build()
    finally:
        for process in crowd:
            process.kill()
            process.wait()
