"""`run.predict()`: the run's player, with a question that follows its frame."""

from collections.abc import Callable

from gdviz.kit.answers.marking import Key, Part
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape, json_attribute
from gdviz.kit.text.numbers import number
from gdviz.optimisation.runs.minimize import minimize
from gdviz.optimisation.runs.prediction import Prediction, slip_names
from gdviz.optimisation.runs.run import Run
from gdviz.widgets.forms import blank, element, handout, text_box
from gdviz.widgets.keys import part_of
from gdviz.widgets.page import current_page


def prediction_html(prediction: Prediction, drawn: Callable[[object], str]) -> str:
    """Return the `<gd-prediction>` element or, where solutions are removed, only its start."""
    run, page = prediction.run, current_page()
    if page.solutions == "removed":
        # Even the axes of the whole run's figure would hint at where it goes.
        start = minimize(run.f, run.bracket or run[0].x, run.method, steps=0)
        prompt = f"<p>{escape(_prompt(run, 0))}</p>"
        return handout(drawn(start.figure()) + prompt + blank())

    steps = [
        {
            "prompt": _prompt(run, k),
            "answer": say("Update {n} gives {x}.", n=str(k + 1), x=_position(run, k + 1)),
            "key": _key(prediction, k),
        }
        for k in range(prediction.count)
    ]
    name = page.unique_id(repr([(step["prompt"], step["answer"]) for step in steps]))
    question = element(
        f"{name}-next",
        ' class="gd-live"',
        "",
        text_box(f"{name}-next"),
        [f"<p>{escape(words)}</p>" for words in slip_names()],
        buttons=f'<button type="button" class="gd-button">{escape(say("Show me"))}</button>',
    )
    on_paper = say("Work it out, and each update after it, before you look below.")
    return (
        f'<gd-prediction class="gd-card" id="{name}" data-search-exclude'
        f" data-steps={json_attribute(steps)}>"
        f'<p class="gd-paper">{escape(_prompt(run, 0))} {escape(on_paper)}</p>'
        f"{question}{drawn(run.player(preview=False))}</gd-prediction>"
    )


def _names(run: Run) -> str:
    names = run.f.variables
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


def _position(run: Run, k: int) -> str:
    return f"{_names(run)} = {number(run[k].x)}"


def _prompt(run: Run, k: int) -> str:
    method = run.method.name
    if run.method.rate is not None:
        method = say("{method}, at rate {rate},", method=method, rate=number(run.method.rate))
    return say(
        "{method} stands at {x}. Predict {names} after update {n}.",
        method=method,
        x=_position(run, k),
        names=_names(run),
        n=str(k + 1),
    )


def _key(prediction: Prediction, k: int) -> Key:
    return {
        "names": prediction.run.f.variables,
        "right": _parts(prediction.run[k + 1].coordinates),
        "wrong": [{"hint": slip.kind, "parts": _parts(slip.x)} for slip in prediction.slips(k)],
    }


def _parts(x: list[float]) -> list[Part]:
    # More digits would only weigh on the page.
    return [part_of(float(f"{value:.6g}"), None) for value in x]
