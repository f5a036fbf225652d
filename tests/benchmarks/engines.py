"""Labs on the engines other than "javascript", under real input, from a folder."""

from functools import partial
from statistics import median
from timeit import repeat

import gdviz as gd
from gdviz.widgets.display import to_html
from tests.benchmarks import lessons
from tests.benchmarks.browser import lesson, press, respond
from tests.benchmarks.labs import accepted, typed
from tests.benchmarks.pages import PROGRAMS
from tests.benchmarks.report import Row, amount, within

FRAME = 1 / 60
NUMPY_LABS = {
    "a spectrum": """\
def lab(k=gd.slider(1, 60, 12)):
    t = np.arange(256) / 128
    amplitude = np.abs(np.fft.rfft(np.sin(2 * np.pi * k * t) * np.hanning(256)))
    return gd.figure(gd.line(np.fft.rfftfreq(256, 1 / 128), amplitude))""",
    "500 Runge–Kutta steps": """\
def lab(k=gd.slider(1, 60, 12)):
    f = lambda s: np.array([s[0] * (k / 30 - s[1]), s[1] * (s[0] - 0.8)])
    path, h = [np.array([2.0, 1.0])], 0.05
    for _ in range(500):
        a = f(y := path[-1])
        b = f(y + h / 2 * a)
        c = f(y + h / 2 * b)
        path.append(y + h / 6 * (a + 2 * b + 2 * c + f(y + h * c)))
    return gd.figure(gd.line(*np.array(path).T))""",
}
STATES_LAB = """\
from scipy.stats import gamma

@gd.lab
def lab(k=gd.slider(1, 40, 20, step=1), scale=gd.slider(1, 5, 2, step=1)):
    x = np.linspace(0, 200, 400)
    return gd.figure(gd.line(x, gamma.pdf(x, k, scale=scale)))

lab"""


def in_native_python(source, settings):
    """Return the median time to compute a lab and write its HTML."""
    import numpy

    names = {"gd": gd, "np": numpy}
    exec(source, names)
    return median(min(repeat(lambda k=k: to_html(names["lab"](k)), number=1)) for k in settings)


def python(bench):
    """A NumPy lab on "python".

    From typing into a slider's box to the paint of the answer. The first input is in a new tab, in
    turns with editable code's first NumPy Run. Later ones are a median.
    """
    program = lessons.block(PROGRAMS[list(PROGRAMS)[-1]], ' editable="yes"')
    editable = bench.lesson(program).built()
    settings = [2 + k * 1.25 for k in range(bench.size(30))]

    def first_run():
        with lesson(bench.browser, editable) as page:
            run = page.get_by_role("button", name="Run", exact=True)
            return press(page.get_by_role("log"), run).paint

    for name, source in NUMPY_LABS.items():
        code = f'import numpy as np\n\n@gd.lab(engine="python")\n{source}\n\nlab'
        site, later = bench.lesson(lessons.page(code)).built(), []

        def first_input(site=site, later=later):
            with lesson(bench.browser, site) as page:
                lab = page.locator("gd-lab")
                box = lab.get_by_role("textbox")
                # Reaching for the box starts the download, so the clock starts there too.
                first = respond(lab, "focusin", partial(box.fill, "11")).paint
                later[:] = [typed(lab, box, str(k)).paint for k in settings]
                return first

        firsts = bench.medians({"gdviz": first_input, "first Run": first_run}, 3)
        yield within(f"First input, {name}", firsts, "first Run", 1.5)
        native, ours = in_native_python(source, settings), median(later)
        beside = f"native {amount(native, 'ms')}"
        met = ours < 3 * native + FRAME
        yield Row(f"Later inputs, {name}", amount(ours, "ms"), beside, "< 3× + a frame", met)


def precomputed(bench):
    """A precomputed lab.

    Arrow keys on a slider, over states that have been loaded, from the key to the paint.
    """
    site = bench.lesson(lessons.page("import numpy as np", STATES_LAB)).built()
    with lesson(bench.browser, site) as page:
        lab = page.locator("gd-lab")
        lab.get_by_role("slider").first.focus()
        keys = ["ArrowRight"] * 15 + ["ArrowLeft"] * 15
        moves = [partial(page.keyboard.press, key) for key in keys * 4]
        responses = [respond(lab, "keydown", move) for move in moves][len(keys) :]
        accepted(lab)
    prompt = sum(response.prompt for response in responses)
    paint = f"median {amount(median(response.paint for response in responses), 'ms')}"
    shown = f"{prompt} of {len(responses)}"
    yield Row("Answers in the next frame", shown, paint, "all", prompt == len(responses))
