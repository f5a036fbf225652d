"""Each test marked `portable` runs twice: in Python, and translated, in Node."""

import pytest

from gdviz.translate import evaluate, translate
from gdviz.widgets.natives import natives


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("portable"):
        if "side" not in metafunc.fixturenames:
            metafunc.fixturenames.append("side")
        metafunc.parametrize("side", ["python", "javascript"])


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not pyfuncitem.get_closest_marker("portable"):
        return None
    if pyfuncitem.callspec.params["side"] == "python":
        return None
    test = pyfuncitem.obj
    code = test.__code__
    arguments = [pyfuncitem.funcargs[name] for name in code.co_varnames[: code.co_argcount]]
    evaluate(translate({"run": lambda: test(*arguments)}, natives(), compact=True) + ".run()")
    return True
