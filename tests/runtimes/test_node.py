import math
import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from gdviz.runtimes.node import JavaScriptError, Node, NodeStopped


@pytest.fixture(scope="module")
def node():
    node = Node("globalThis.count = 0")
    yield node
    node.close()


def test_values_cross_as_plain_data(node):
    values = node.evaluate("[1, 0.5, -0, NaN, -Infinity, 2n ** 70n, undefined, {a: [true]}]")
    assert repr(values) == repr([1, 0.5, -0.0, math.nan, -math.inf, 2**70, None, {"a": [True]}])
    assert node.evaluate("'α😀\\u2028\\r\\n\\ud800'") == "α😀\u2028\r\n\ud800"
    assert node.evaluate("console.log('aside'), Promise.resolve(3)") == 3


def test_state_outlasts_an_error_but_not_a_stop(node):
    node.evaluate("count = 5")
    with pytest.raises(JavaScriptError, match=r"^RangeError: "):
        node.evaluate("(function deeper() { deeper() })()")
    assert node.evaluate("count") == 5
    with pytest.raises(NodeStopped, match=r"over 0\.05 seconds"):
        node.evaluate("for (;;);", 0.05)
    assert node.evaluate("count") == 0


def test_what_it_is_told_is_done_in_turn_and_without_waiting(node):
    node.tell("count = 2")
    node.tell("count *= 3")
    assert node.evaluate("count") == 6
    node.tell("for (;;);")
    with pytest.raises(NodeStopped, match="over"):
        node.evaluate("count", 0.05)
    node.tell("missing")
    with pytest.raises(NodeStopped, match="missing is not defined"):
        node.evaluate("count")


def test_an_isolated_expression_leaves_no_trace(node):
    node.evaluate("isolated('Array.prototype.extra = 1')")
    assert node.evaluate("isolated('[typeof count, typeof [].extra]')") == ["undefined"] * 2
    assert node.evaluate("typeof [].extra") == "undefined"


def test_each_thread_gets_its_own_answer(node):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(node.evaluate, map(str, range(200)))) == list(range(200))


@pytest.mark.skipif(sys.platform != "linux", reason="pages are forked only on Linux")
def test_a_fork_has_a_process_of_its_own(node):
    node.evaluate("count = 7")
    context = multiprocessing.get_context("fork")
    fork = context.Process(target=lambda: sys.exit(node.evaluate("++count")))
    fork.start()
    fork.join()
    assert (fork.exitcode, node.evaluate("count")) == (1, 7)


def test_it_dies_with_its_parent_even_in_a_loop():
    program = """
from gdviz.runtimes.node import Node
node = Node()
print(node.evaluate("setTimeout(() => { for (;;); }), process.pid"), flush=True)
input()
"""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=pipe, stdout=pipe, stderr=pipe
    ) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        try:
            parent.communicate(timeout=30)  # the child holds the other end of stderr
        except subprocess.TimeoutExpired:
            child.kill()
            raise
