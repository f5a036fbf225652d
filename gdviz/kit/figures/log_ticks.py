"""Round values along a logarithmic axis."""

import math

from gdviz.kit.figures.scales import Ticks, multiples, round_step, spaced
from gdviz.kit.text.numbers import BASELINES, SUPERSCRIPTS, number, respell


def log_ticks(low: float, high: float, most: int) -> Ticks:
    """Return the roundest values of which there are three, over at least half of the axis."""
    first, last = math.log10(low), math.log10(high)
    plain = first > -3.5 and last < 4.5
    for step in range(math.ceil((last - first) / most), 0, -1):
        powers = multiples(step, first, last)
        if len(powers) > 2:
            return [
                (10.0**power, number(10.0**power) if plain or power == 0 else _power_of_ten(power))
                for power in powers
            ]
    decades = [10.0**power for power in multiples(1, first - 1, last)]
    choices = [[lead * at for at in decades for lead in leads] for leads in ((1, 3), (1, 2, 5))]
    choices.append(multiples(round_step((high - low) / 5), low, high))
    for choice in choices:
        values = [at for at in choice if low * 0.999999 <= at <= high * 1.000001]
        if len(values) > 2 and (values[-1] / values[0]) ** 2 >= high / low:
            return [(at, number(at, 12)) for at in values]
    values = [float(spaced((low, high), share, True)) for share in (0.12, 0.5, 0.88)]
    steps = [round_step(at * (last - first) / 5) for at in values]
    values = [round(at / step) * step for at, step in zip(values, steps)]
    return [(at, number(at, 12)) for at in values]


def _power_of_ten(power: float) -> str:
    return "10" + respell(str(round(power)), BASELINES, SUPERSCRIPTS)
