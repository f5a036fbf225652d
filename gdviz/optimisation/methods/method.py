"""`gd.method` and `gd.step`: how a generator becomes a method."""

import functools
import inspect
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Concatenate, Literal, ParamSpec, get_args, get_origin, overload

from gdviz.kit.text.arguments import check_fraction, check_not_negative, check_positive
from gdviz.kit.text.labels import say
from gdviz.optimisation.methods.bracket import Bracket
from gdviz.optimisation.methods.digits import digits_hold
from gdviz.optimisation.methods.poles import pole_near
from gdviz.optimisation.vectors import Point

Updates = Generator[Any, None, str | None]
Settings = ParamSpec("Settings")
Rule = Callable[Concatenate[Any, Any, Settings], Iterator[Any]]
Test = Callable[[Any, Point], bool]
Region = Literal["bracket", "simplex"]

Fraction = Annotated[float, check_fraction]
NotNegative = Annotated[float, check_not_negative]


@dataclass
class Update:
    """A new point, with what the method has to say about it."""

    x: Point
    error: float | None
    columns: dict[str, Any]
    marks: list[Any]
    zoom: tuple[float, float] | None


def step(
    x: Point,
    error: float | None = None,
    columns: dict[str, Any] | None = None,
    marks: Sequence[Any] = (),
    window: tuple[float, float] | None = None,
) -> Update:
    """Describe an update, for a method to yield in place of the bare point.

    `error` is what the tolerance bounds instead of the gradient's norm, `columns` are added to the
    table, and `marks` to that step's figure. In one variable, `window=(low, high)` is the range of
    x that the figure shows, unless the author gives `x=` or `y=`.
    """
    return Update(x, error, dict(columns or {}), list(marks), window)


@dataclass
class Method:
    """An update rule with its settings, ready for `minimize`."""

    rule: Callable[..., Iterator[Any]]
    settings: dict[str, Any]
    title: str
    uses_gradient: bool
    # One reads the start of a method that takes a bracket, and two check where a simplex stopped.
    # They are held here so that only such methods bring that code into a page.
    read_bracket: Callable[..., Bracket] | None
    pole: Callable[..., str] | None
    has_digits: Callable[..., bool] | None
    converged: Test | None

    @property
    def name(self) -> str:
        """The name that learners see."""
        return say(self.title)

    @property
    def rate(self) -> float | None:
        """The learning rate, if the method has one."""
        return self.settings.get("rate")


@overload
def method(rule: Rule[Settings], /) -> Callable[Settings, Method]: ...
@overload
def method(
    *, name: str | None = None, region: Region | None = None, converged: Test | None = None
) -> Callable[[Rule[Settings]], Callable[Settings, Method]]: ...
def method(
    rule: Any = None,
    /,
    *,
    name: str | None = None,
    region: Region | None = None,
    converged: Test | None = None,
) -> Any:
    """Turn a generator `rule(f, x, ...settings)` that yields each new x into a method.

        @gd.method
        def descent(f, x, rate):
            while True:
                x = x - rate * f.gradient(x)
                yield x

        gd.minimize("x^2", 2, descent(rate=0.25))

    `f` has `f(x)`, `gradient(x)`, `hessian(x)`, `size` and `variables`; on data also
    `gradient(x, rows)`, and for least squares `residuals(x)` and `jacobian(x)`. Yield
    `gd.step(x, ...)` to say more about an update. `return "why"` ends the run as "finished", with
    that verdict.

    A setting called `rate` must be positive. Any other is checked if it is annotated, as in
    `beta: Annotated[float, check]`: `check(name, value)` raises a ValueError for what will not do.

    Args:
        name: What learners see.
        region: For a method that uses no gradient: `"bracket"` takes the start as a bracket, and
            `"simplex"` as a point. The first yield is then a `gd.step` that describes the start,
            and only the method's `error` can meet the tolerance.
        converged: `test(f, x)`, the method's own test of when to stop, for runs that are given no
            tolerance.
    """
    if rule is None:
        return lambda rule: _maker(rule, name, region, converged)
    return _maker(rule, name, region, converged)


def _checks(setting: inspect.Parameter) -> list[Callable[[str, Any], None]]:
    notes = get_args(setting.annotation)[1:] if get_origin(setting.annotation) is Annotated else ()
    return [*[check_positive] * (setting.name == "rate"), *filter(inspect.isfunction, notes)]


def _bare(setting: inspect.Parameter) -> inspect.Parameter:
    """Return a setting as `help` should show it: without its checks."""
    is_checked = get_origin(setting.annotation) is Annotated
    return setting.replace(annotation=get_args(setting.annotation)[0]) if is_checked else setting


def _maker(
    rule: Rule[...], name: str | None, region: Region | None, converged: Test | None
) -> Callable[..., Method]:
    parameters = list(inspect.signature(rule).parameters.values())
    if not inspect.isgeneratorfunction(rule) or len(parameters) < 2:
        raise TypeError("a method is a function of (f, x, ...) that yields each new x")
    if region not in (None, *get_args(Region)):
        raise ValueError(f'region must be "bracket" or "simplex", not {region!r}')
    names = [setting.name for setting in parameters[2:]]
    defaults = {
        each.name: each.default for each in parameters[2:] if each.default is not each.empty
    }
    checks = {setting.name: _checks(setting) for setting in parameters[2:]}
    title = name or rule.__name__.replace("_", " ").capitalize()
    usage = f"{rule.__name__}({', '.join(names)})"
    read_bracket = Bracket if region == "bracket" else None
    pole = pole_near if region == "simplex" else None
    digits = digits_hold if region == "simplex" else None

    def make(*values: Any, **named: Any) -> Method:
        settings = dict(defaults)
        if len(values) > len(names):
            raise TypeError(f"{usage} was given too many settings")
        for key in named:
            if key not in names[len(values) :]:
                raise TypeError(f"{usage} has no place for {key}")
        for key, value in [*zip(names, values), *named.items()]:
            for check in checks[key]:
                check(key, value)
            settings[key] = value
        for key in names:
            if key not in settings:
                raise TypeError(f"{usage} needs a value for {key}")
        return Method(rule, settings, title, region is None, read_bracket, pole, digits, converged)

    functools.update_wrapper(make, rule)
    make.__doc__ = f"{inspect.getdoc(rule) or title}\n\nUse it as gd.minimize(f, start, {usage})."
    vars(make)["__signature__"] = inspect.Signature(list(map(_bare, parameters[2:])))
    return make
