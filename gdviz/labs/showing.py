"""Putting a lab on a page: freezing it, choosing its engine, and telling the page what it needs."""

from gdviz.kit.text.labels import LABELS
from gdviz.labs.chance import Chance
from gdviz.labs.copies.frozen import Frozen
from gdviz.labs.engines.choice import NoEngine, choose
from gdviz.labs.engines.grid import Grid
from gdviz.labs.engines.javascript import STAND_INS
from gdviz.labs.engines.lookup import finder
from gdviz.labs.experiment import Experiment, Request, server
from gdviz.labs.habits import Habits
from gdviz.labs.live import Live
from gdviz.labs.markup import lab_html
from gdviz.labs.opening import OPENING_FRAMES, ends_alike, lightened
from gdviz.labs.panel import Panel
from gdviz.widgets.page import current_page

#: What only some kinds of control need.
CONTROL_ASSETS = {
    "point": ["lab-point"],
    "points": ["lab-point", "lab-points"],
    "data": ["lab-data"],
}


class LabError(SyntaxError):
    """A lab that cannot go live, with the lesson's file and line."""


class Prepared:
    """A lab as it stands now, with its opening state and a plan for running it."""

    def __init__(
        self,
        name: str,
        place: tuple[str, int],
        panel: Panel,
        experiment: Experiment,
        insisted: str | None,
    ) -> None:
        self._name, self._place, self._panel = name, place, panel
        self._frozen = Frozen(experiment)
        chance = Chance(current_page().unseeded)
        live = Live(name, self._frozen, chance, Habits(), panel.named("button"), dict(LABELS))
        opening = Request(settings=panel.sent({}), held=None, csv=False)
        self._opened = live.insist(opening)
        try:
            self.plan, self._note = choose(
                panel, self._frozen, live, self._opened["html"], insisted
            )
        except NoEngine as error:
            raise LabError(f"the lab {name} {error}", (*place, None, None)) from None
        if self.plan.get("repeats_opening") and "<gd-player" in self._opened["html"]:
            brief = live.insist({**opening, "brief": lambda: OPENING_FRAMES})
            if ends_alike(brief["html"], self._opened["html"]):
                self._opened = {**brief, "html": lightened(brief["html"])}
                self.plan["data"] = {"brief": True}

    def shown(self, title: str) -> str:
        """Return its HTML, and have the page bring the rest."""
        page, plan, name = current_page(), self.plan, self._name
        page.labs.add(name)
        page.need("lab")
        for control in self._panel.controls.values():
            page.need(*CONTROL_ASSETS.get(control.kind, ()))
        if plan["engine"] == "javascript":
            page.roots[f"lab {name}"] = server(self._frozen.copy()[0])
            page.stand_ins |= STAND_INS
            if called := plan["called"]:
                page.called[f"lab {name}"] = called
        else:
            page.need(f"lab-{plan['engine']}")
            page.builder.inform(*self._place, f"the lab {name} {self._note}")
        if plan["positions"]:
            page.roots[f"lab {name}"] = finder(Grid(self._panel, plan["positions"]).dials())
        if plan["shows_tex"] or self._frozen.mentions("tex"):
            page.need("katex", "lab-tex")
        if "<gd-surface" in self._opened["html"] or self._frozen.mentions("surface"):
            page.need("surface")
        return lab_html(name, title, self._panel, plan, self._opened)
