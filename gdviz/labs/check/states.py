"""The settings that the check tries, in order of importance."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from gdviz.labs.experiment import Settings
from gdviz.labs.panel import Panel

#: A slider with no more positions than this has few, and each is tried.
FEW = 300
FIRST_MIXTURES, MORE_MIXTURES = 3, 24


@dataclass
class State:
    description: str
    settings: Settings
    #: The exceptions that are a fair answer to it. Any other is the author's mistake.
    fair: tuple[type[BaseException], ...] = (Exception,)


def offered(panel: Panel) -> Iterator[State]:
    """Yield what is one press away: the presets, and the options of choices and toggles."""
    for title, settings in panel.presets.items():
        yield State(f"the preset {title!r}", panel.sent(settings), ())
    for name, control in panel.controls.items():
        for option in control.extremes if control.has_options else ():
            settings = panel.sent(panel.revealing(name) | {name: option})
            yield State(f"{name} set to {option!r}", settings, (ValueError,))


def extremes(panel: Panel) -> Iterator[State]:
    """Yield the ends of each control alone, of all together, and a few mixtures."""
    ranges = {name: each for name, each in panel.controls.items() if not each.has_options}
    for name, control in ranges.items():
        for end in control.extremes:
            yield _changed(panel, panel.revealing(name) | {name: end})
    for side in (0, -1):
        yield _changed(panel, {name: c.extremes[side] for name, c in ranges.items() if c.extremes})
    yield from _mixtures(panel, FIRST_MIXTURES, seed=1)


def others(panel: Panel) -> Iterator[State]:
    """Yield every position of each slider that has few, and more mixtures, all shuffled."""
    states = list(_mixtures(panel, MORE_MIXTURES, seed=2))
    for name, control in panel.controls.items():
        if control.track and control.track.count <= FEW:
            changes = [panel.revealing(name) | {name: at} for at in control.track.positions()]
            states += [_changed(panel, each) for each in changes]
    # Of `random`'s methods, only this one is promised to stay the same between Python versions.
    chance = random.Random(0).random
    yield from sorted(states, key=lambda _: chance())


def _mixtures(panel: Panel, count: int, seed: int) -> Iterator[State]:
    chance = random.Random(seed).random
    for _ in range(count):
        changes = {}
        for name, control in panel.controls.items():
            if control.has_options:
                changes[name] = control.extremes[int(chance() * len(control.extremes))]
            elif control.draw:
                changes[name] = control.draw(chance)
        yield _changed(panel, changes)


def _changed(panel: Panel, changes: Settings) -> State:
    settings = panel.sent(changes)
    moved = [f"{name} = {at}" for name, at in settings.items() if at != panel.opening[name]]
    return State("; ".join(moved).replace("\n", "; ")[:200] or "its opening settings", settings)
