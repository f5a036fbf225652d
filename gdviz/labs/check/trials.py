"""The check: Python's replies to a lab's states, and an engine's beside them."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

from gdviz.labs.check import states
from gdviz.labs.check.agreement import disagreement
from gdviz.labs.check.nudging import other_roundings, rounding
from gdviz.labs.check.reading import noting_files
from gdviz.labs.check.states import State
from gdviz.labs.check.work import TooMuchWork, Work, counted
from gdviz.labs.experiment import Reply, Request
from gdviz.labs.live import Live
from gdviz.labs.panel import Panel
from gdviz.widgets.page import Called, current_page

#: A state is given up at this much work, about a second's.
STATE_WORK = 3_000_000
#: Once a lab's states have taken this much in all, only those that take little are finished.
LAB_WORK, LITTLE_WORK = 8_000_000, 300_000
#: After this many of those in a row were given up, the states that are not offered go untried.
MOST_MISSES = 3
#: The states that are neither offered nor extreme share this much.
OTHERS_WORK = 1_500_000
#: Even a preset may be an endless loop, and a nudge could make one.
LONG_WORK = 10 * STATE_WORK
#: An engine is taken to be in an endless loop after this many seconds, and times Python's own.
PATIENCE, SLOWDOWN = 20, 10


@dataclass
class Trial:
    state: State
    #: Python's, unless it has been given up as costly.
    reply: Reply | None = None

    @property
    def request(self) -> Request:
        return Request(settings=self.state.settings, held=None, csv=False, sampling=True)


class Trials:
    """Runs the opening state and those that are offered at once, and the rest when needed.

    With `exact`, what the lab states outright must agree even where rounding can change it.
    """

    def __init__(self, live: Live, panel: Panel, exact: bool) -> None:
        self._live, self._panel, self._exact = live, panel, exact
        self._trials: list[Trial] = []
        self._spent, self._misses, self._is_finished = 0, 0, False
        #: The seconds that an engine may take to answer.
        self.patience: float = PATIENCE
        #: The data files that the states so far have read, and those that are not one press away.
        self.files: set[str] = set()
        self.stray_files: set[str] = set()
        self._called: set[tuple[str, int]] = set()
        self._try(State("its opening settings", panel.sent({})))
        #: The work that the opening state takes, as far as it was counted.
        self.work = self._spent
        self._is_costly = not self._trials[0].reply
        self._reply(self._trials[0])
        for state in self._new(states.offered(panel)):
            self._try(state)
        self._offered = len(self._trials)

    def finish(self) -> list[Trial]:
        """Return every trial that Python has answered."""
        return [trial for trial in self._each() if trial.reply]

    def run_costly(self) -> None:
        """Give the presets and options that were given up a longer try."""
        for trial in self._trials[: self._offered]:
            with suppress(TooMuchWork), counted(LONG_WORK):
                self._reply(trial)

    def called(self) -> Called:
        """Return the functions that any state ran, or none if even the opening was given up."""
        if self._is_costly:
            return []
        # The states were only sampled, and the page also draws their outlines.
        opening = self._trials[0]
        if self._reply(opening).get("samples"):
            with suppress(TooMuchWork), counted(STATE_WORK) as work:
                self._live({**opening.request, "sampling": False})
            self._note_calls(work)
        return sorted(self._called)

    def shows(self, markup: str) -> bool:
        """Say whether any reply so far holds this."""
        return any(markup in (trial.reply or {}).get("html", "") for trial in self._trials)

    def fault(self, answer: Callable[[Iterable[Request]], Iterable[Reply]]) -> str:
        """Describe the first state at which an engine fails or disagrees with Python, if any.

        It is given each request as soon as Python has answered that, so both can work at once.
        """
        replies = answer(trial.request for trial in self._each() if trial.reply)
        for trial, reply in zip(self.finish(), replies, strict=True):
            current_page().builder.fresh_time()
            again = cache(partial(self._again, trial))
            if found := disagreement(self._reply(trial), reply, again, self._exact):
                return f"with {trial.state.description}, {found}"
        return ""

    def _each(self) -> Iterator[Trial]:
        """Yield the trials, running any that remain. The first comes again, to show leftovers."""
        yield from self._trials
        if not self._is_finished:
            self._is_finished, known = True, set(self.files)
            yield from map(self._try, self._new(states.extremes(self._panel)))
            yield from map(self._try, self._new(states.others(self._panel), OTHERS_WORK))
            self.stray_files = self.files - known
        yield self._trials[0]

    def _new(self, wanted: Iterable[State], allowance: float = math.inf) -> Iterator[State]:
        """Yield the states in `wanted` that have not been tried, until they take `allowance`."""
        most = self._spent + allowance
        for state in wanted:
            if self._spent >= most or (self._is_finished and self._misses >= MOST_MISSES):
                return
            if all(state.settings != trial.state.settings for trial in self._trials):
                yield state

    def _try(self, state: State) -> Trial:
        self._trials.append(trial := Trial(state))
        limit = STATE_WORK if self._spent < LAB_WORK else LITTLE_WORK
        with suppress(TooMuchWork), counted(limit) as work:
            self._reply(trial, work.restart)
        # A sample costs an engine about as much as a line does.
        samples = (trial.reply or {}).get("samples") or ()
        self._spent += work.done + sum(map(len, samples))
        self._misses = self._misses + 1 if limit == LITTLE_WORK and not trial.reply else 0
        self._note_calls(work)
        return trial

    def _note_calls(self, work: Work) -> None:
        self._called |= {(code.co_filename, code.co_firstlineno) for code in work.called}

    def _reply(self, trial: Trial, on_start: Callable[[], object] = bool) -> Reply:
        """Return Python's reply, or raise what the lab raises where that is the author's fault."""
        if trial.reply:
            return trial.reply
        current_page().builder.fresh_time()
        start = time.perf_counter()
        with noting_files(self.files):
            reply = self._live(trial.request, on_start)
        self.patience += SLOWDOWN * (time.perf_counter() - start)
        if "html" not in reply and Exception not in trial.state.fair:
            try:
                self._live.insist(trial.request)
            except trial.state.fair:
                pass
            except Exception as error:
                error.add_note(f"This is with {trial.state.description}.")
                raise
        trial.reply = reply
        return reply

    def _again(self, trial: Trial) -> list[Reply]:
        replies = [self._live(trial.request)]
        for way in other_roundings():
            current_page().builder.fresh_time()
            with suppress(TooMuchWork), rounding() as set_rounding, counted(LONG_WORK):
                replies.append(self._live(trial.request, partial(set_rounding, way)))
        return replies
