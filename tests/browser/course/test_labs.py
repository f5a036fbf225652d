"""Each lab's presets and settings reach the numbers that its lesson teaches."""

import re
from statistics import median

import pytest
from playwright.sync_api import expect

from tests.browser.layout import LAPTOP, assert_fits_a_laptop, idle_controls
from tests.browser.overlaps import overlaps

#: For each lab, by lesson and place on the page: what every preset's last status line says.
ENDINGS = {
    ("index", 0): {"Another valley": "converged to (x, y) = (3.58", "Too bold": "diverged"},
    ("one-variable", 0): {
        "With a sine": "x = 1.0298",
        "A corner": "x = 0.9999",
        "Short bracket": "an end of the bracket",
        "Two dips": "holds 2 minima",
        "Quartic": "x = 2.25002 after 22 updates",
    },
    ("contour-maps", 0): {
        "Best rate": "converged",
        "On the limit": "cycling",
        "Over the limit": "2/λmax = 0.2,",
        "Two valleys": "after 182 updates",
        "Banana": "−0.758998",
        "Newton's leap": "(1, 1) after 6 updates",
        "Saddle": "this is a saddle",
    },
    ("momentum", 0): {
        "Heavier": "after 70 updates",
        "Heaviest": "after 249 updates",
        "Past descent's limit": "after 42 updates",
        "Light": "after 41 updates",
    },
    ("momentum", 2): {
        "Descent crawls": "Descent: stopped by the limit",
        "Momentum swings": "Momentum: converged at update 179.\nDescent: converged at update 88.",
        "Nesterov diverges": "Nesterov: diverged",
        "AdaGrad stalls": "AdaGrad: stopped by the limit",
        "RMSProp jitters": "RMSProp: cycling",
        "Adam dawdles": "Adam: converged at update 157",
    },
    ("momentum", 3): {
        "Almost no friction": "Momentum: The run stopped at its limit",
        "Heavy": "Brakes: The run converged",
    },
    ("step-size", 0): {
        "Halve the step": "limit of 300 updates",
        "Tumble": "converged to (x, y) = (1, 1)",
        "Stuck on a crease": "−1.029",
        "Along the crease": "converged to (x, y) = (1, 1)",
        "Learn the bend": "converged to (x, y) = (1, 1)",
    },
    ("constraints", 0): {
        "Corner": "At rest",
        "Wall": "At rest",
        "Slack": "At rest",
        "Trapped": "7.29",
        "Cable": "1.52786",
    },
    ("neural-network", 0): {"Ring": "500", "Race": "500", "Overfit": "500"},
    ("linear-regression", 0): {
        "Raw, a little faster": "diverged",
        "Standardised": "converged to (a, b) = (0.719",
        "One step": "after 1 update:",
        "Raw": "converged to (a, b) = (0.77",
    },
    ("curve-fitting", 0): {
        "Poorer guess": "not settled",
        "Damped": "(10.0064, 2.01985)",
        "Cooling tea": "(68.1769, 19.9794)",
        "Good guess": "(10.0064, 2.01985)",
    },
    ("logistic-regression", 0): {
        "Too bold": "cycling",
        "Newton": "(1.35341, −3.72188)",
        "No overlap": "perfectly separated",
        "Steady": "−3.72139",
    },
}
#: The mean entropy of σ(1.35x − 3.72) on [0, 5): the lowest loss, give or take the sample's luck.
LOWEST = 0.433


@pytest.mark.parametrize(("name", "index"), ENDINGS)
def test_presets(lab, name, index):
    experiment, endings = lab(name, index), ENDINGS[name, index]
    assert sorted(experiment.root.locator("[data-action=preset]").all_inner_texts()) == sorted(
        endings
    )
    experiment.root.page.set_viewport_size(LAPTOP)
    assert idle_controls(experiment.root) == []
    for preset, ending in endings.items():
        assert ending in experiment.press(preset).finish(), preset
        assert overlaps(experiment.root) == [], preset
        assert_fits_a_laptop(experiment.root)


def test_a_typed_landscape_takes_the_steps_worked_by_hand(lab):
    contours = lab("contour-maps").set("f(x, y)", "(x - 1)^2 + 4(y + 2)^2").set("Start", "0, 0")
    contours.press("Step", 2)
    assert [row[1:3] for row in contours.rows()[1:]] == [["0.2", "−1.6"], ["0.36", "−1.92"]]


def test_a_typed_model_fits_pasted_data(lab):
    fit = lab("curve-fitting").set("Data", "t\tsize\n0\t1\n1\t4\n2\t13").set("Model", "a*x^2 + b")
    assert "(a, b) = (3, 1) after 1 update" in fit.finish()


def test_bayes_rule(lab):
    alarm = lab("conditional-probability")
    alarm.root.page.set_viewport_size(LAPTOP)
    assert_fits_a_laptop(alarm.root)
    assert idle_controls(alarm.root) == []
    for preset, share in [
        ("Never misses", "16.8%"),
        ("Fewer false alarms", "47.6%"),
        ("Worn-out fleet", "88.5%"),
        ("Rare fault", "15.4%"),
    ]:
        expect(alarm.press(preset).root).to_contain_text(f"An alarm is right {share}")
    expect(alarm.root.get_by_role("img")).to_have_accessible_name(re.compile("9 true.* 50 false"))


def race(lab):
    """Return the updates of SGD and the full batch, and how far above the lowest loss they are.

    SGD's height is the median of its last frames, since one frame of a noisy run is luck.
    """
    updates = re.findall(r"after ([\d,]+) update", lab.finish())
    sampled, full = median(lab.column(1)[-20:]), lab.column(2)[-1]
    return [int(count.replace(",", "")) for count in updates], sampled - LOWEST, full - LOWEST


def test_the_full_batch_starves_as_the_class_grows_and_sgd_does_not(lab):
    budget = lab("stochastic-gradient-descent")
    opening = [budget.box(name) for name in ("Students N", "Batch size B", "Learning rate")]
    assert [box.input_value().replace(",", "") for box in opening] == ["100000", "32", "0.2"]
    updates, sampled, full = race(budget.press("Large class"))
    assert updates == [31_250, 10] and sampled < 0.005 and full > 0.1
    updates, sampled, full = race(budget.press("Small class"))
    assert updates == [31_250, 1000] and sampled < 0.01 and full < 0.01
    updates, sampled, full = race(budget.press("A million"))
    assert updates == [31_250, 1] and sampled < 0.005 and full > 0.1
    assert race(budget.set("Batch size B", 1))[0] == [1_000_000, 1]


def test_the_noise_floor_and_its_cures(lab):
    budget = lab("stochastic-gradient-descent")
    updates, floor, _ = race(budget.press("One at a time"))
    assert updates[0] == 1_000_000 and floor > 0.01
    assert race(budget.set("Learning rate", 0.5))[1] > floor
    lower = race(budget.press("Lower rate"))[1]
    assert lower < floor / 3
    assert race(budget.press("Slow down"))[1] < min(lower, 0.0015)
    assert race(budget.press("Too soon"))[1] > 0.1


def test_a_huge_batch_is_smooth_but_does_not_arrive(lab):
    budget = lab("stochastic-gradient-descent")
    updates, sampled, _ = race(budget.press("Huge batch"))
    losses = budget.column(1)
    assert updates[0] == 244 and sampled > 0.01 and losses == sorted(losses, reverse=True)
    assert race(budget.set("Batch size B", 512))[1] < 0.002


def test_golden_section_takes_any_bracket(lab):
    trap = lab("one-variable").set("f(x)", "(x - 100)^2").set("Right end", 150).set("Left end", 60)
    assert "converged to x = 100 " in trap.finish()


def test_momentum_arrives_in_a_bowl_and_names_a_saddle(lab):
    contours = lab("contour-maps").set("f(x, y)", "x^2 + y^2").set("Start", "3, 4")
    assert "a local minimum" in contours.set("Method", "Momentum").finish()
    assert "this is a saddle" in contours.set("f(x, y)", "x^2 - y^2").set("Start", "3, 0").finish()
