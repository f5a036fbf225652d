"""`mkdocs serve`: from saving a file to the server's answering with the change."""

import random
import signal
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from itertools import count
from time import perf_counter, sleep

from tests.benchmarks.builds import after_edits
from tests.benchmarks.courses import FIRST_LESSON
from tests.benchmarks.processes import tool

#: MkDocs looks for changed files this often, in seconds.
WATCH_INTERVAL = 0.5
TIMEOUT = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def fetch(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
    with closing(connection):
        connection.request("GET", f"/{path}")
        return connection.getresponse().read().decode()


def seconds_until(port, word):
    """Ask for the first lesson every 10 ms, until it has the word."""
    began = perf_counter()
    while perf_counter() - began < TIMEOUT:
        with suppress(ConnectionRefusedError):
            if word in fetch(port, FIRST_LESSON):
                return perf_counter() - began
        sleep(0.01)
    raise TimeoutError(f"mkdocs serve never showed {word!r}")


@contextmanager
def served(course):
    """Serve a course, and give its port once the first build is over."""
    port = free_port()
    command = [tool("mkdocs"), "serve", "--quiet", "--dev-addr", f"127.0.0.1:{port}"]
    # A shell starts background jobs with Ctrl-C ignored, which the server would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, cwd=course.root) as server:
        try:
            seconds_until(port, "By hand")
            yield port
        finally:
            server.send_signal(signal.SIGINT)


def save_to_served(bench):
    """Save to served, under `mkdocs serve`.

    Under `mkdocs serve`, each save comes at a random point between two looks at the files.
    """
    draws = random.Random(0)
    words = (f"okapi{i}z" for i in count())

    def timed(edit, port):
        sleep(draws.uniform(0, WATCH_INTERVAL))
        edit(word := next(words))
        return seconds_until(port, word)

    with ExitStack() as servers:
        jobs = {
            name: partial(timed, edit, servers.enter_context(served(course)))
            for name, (course, edit) in bench.editing.items()
        }
        seconds = bench.medians(jobs, 7)
    yield from after_edits(f"Save to served, {bench.size(120)} pages", seconds)
