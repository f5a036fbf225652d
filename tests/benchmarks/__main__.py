"""Measure gdviz beside the alternatives, and print Markdown tables. Run it with `make bench`."""

import os
import platform
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import click
import psutil

from tests.benchmarks import (
    builds,
    engines,
    labs,
    leaks,
    library,
    pages,
    players,
    serving,
    stochastic,
    weight,
)
from tests.benchmarks.bench import Bench
from tests.benchmarks.courses import PEERS, peer_script
from tests.benchmarks.report import table

#: Each takes the Bench and yields rows. The first line of its docstring is its table's title.
SECTIONS = {
    "cold": builds.cold,
    "large": builds.large,
    "edit": builds.edit,
    "references": builds.references,
    "serve": serving.save_to_served,
    "weight": weight.weights,
    "load": players.load,
    "step": players.step,
    "labs": labs.contour,
    "python": engines.python,
    "precomputed": engines.precomputed,
    "stochastic": stochastic.lab,
    "course": builds.course,
    "import": library.first_use,
    "methods": library.methods,
    "tables": library.tables,
    "paste": labs.paste,
    "pages": pages.heavy,
    "code": pages.editable,
    "scale": builds.scale,
    "leaks": leaks.slider_moves,
}


def names_from(known):
    """Return a Click callback that reads a comma-separated list of known names."""

    def read(context, option, text):
        return [click.Choice(known)(name, option, context) for name in text.split(",") if name]

    return read


def machine(bench):
    packages = ["mkdocs", "mkdocs-material", "numpy", "scipy", "plotly", "matplotlib"]
    return (
        f"{platform.system()} {platform.machine()}, {len(psutil.Process().cpu_affinity())} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, load {os.getloadavg()[0]:.1f}; "
        f"Python {platform.python_version()}, Chromium {bench.browser.version}, "
        + ", ".join(f"{name} {version(name)}" for name in packages)
    )


@click.command(help=__doc__)
@click.option("--only", default="", callback=names_from(SECTIONS), help=", ".join(SECTIONS))
@click.option("--without", default="", callback=names_from(PEERS), help=", ".join(PEERS))
@click.option("--quick", is_flag=True, help="Small sizes, once: only shows that a section works.")
def main(only, without, quick):
    if not psutil.LINUX:
        raise click.ClickException("the benchmarks need Linux, which alone reports PSS")
    peers = [peer for peer in PEERS if peer not in without] if peer_script() else []
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    with ExitStack() as resources:
        folder = Path(resources.enter_context(TemporaryDirectory(prefix="gdviz-bench-")))
        bench = Bench(folder, peers, quick, resources)
        click.echo(f"{machine(bench)}.")
        if quick:
            click.echo("\nA quick run: the sizes are not those that the targets are set for.")
        for name in only or SECTIONS:
            section, began = SECTIONS[name], perf_counter()
            title = section.__doc__.splitlines()[0].removesuffix(".")
            click.echo(f"\n## {title}\n\n{table(list(section(bench)))}")
            click.echo(f"\n<!-- ONLY={name} took {perf_counter() - began:.0f} s -->", err=True)


if __name__ == "__main__":
    main()
