"""`mkdocs build` and `gdviz export`: wall time of the whole process, as medians of turns."""

from functools import partial

from tests.benchmarks import courses, processes
from tests.benchmarks.report import Row, amount, faster, within


def cold(bench):
    """Cold build of a small course.

    Each build starts with no site and no cache. Matplotlib's is so slow that it runs once.
    """
    pages = bench.size(12)
    kinds = bench.kinds(*courses.PEERS)
    seconds = bench.medians({kind: bench.course(kind, pages).cold_build for kind in kinds})
    yield faster(f"{pages} pages", seconds, "plotly", 2)
    yield faster(f"{pages} pages", seconds, "matplotlib", 25)
    yield within(f"{pages} pages", seconds, "empty")


def large(bench):
    """Cold build of a large course.

    Memory is the peak sum of PSS over the process tree. Sampling it takes CPU, so it comes from
    one more build, which is not timed.
    """
    pages = bench.size(120)
    written = {kind: bench.course(kind, pages) for kind in bench.kinds("empty", "plotly")}
    seconds = bench.medians({kind: each.cold_build for kind, each in written.items()}, 3)
    memory = {kind: written[kind].cold_cost().memory for kind in bench.kinds("plotly")}
    yield faster(f"{pages} pages", seconds, "plotly", 3)
    yield within(f"{pages} pages", seconds, "empty")
    yield within(f"{pages} pages, memory", memory, "plotly", 1.5, "MB")


def edit(bench):
    """Build after a one-word edit.

    The word is new each time. Plotly is left out: it has no cache, so this is its cold build.
    """
    pages = bench.size(120)
    written = {kind: bench.course(kind, pages) for kind in bench.kinds("empty")}
    yield within(f"{pages} pages", _rebuilds(bench, written), "empty", 1.3)


def references(bench):
    """Build after a one-word edit, with references.

    Each page gains a theorem, an equation, a caption and ten references, eight of them to other
    pages. The floor has the same words, with numbers and links written by hand, and no previews.
    """
    pages = bench.size(120)
    written = {
        kind: courses.with_references(bench.course(kind, pages), pages, by_hand=kind == "empty")
        for kind in bench.kinds("empty")
    }
    work = f"{pages} pages, {10 * pages:,} references"
    yield within(work, _rebuilds(bench, written), "empty", 1.3)


def _rebuilds(bench, written):
    def rebuild(course):
        course.edit_prose("Indeed")
        return course.build()

    for each in written.values():
        each.build()
    return bench.medians({kind: partial(rebuild, each) for kind, each in written.items()})


def scale(bench):
    """Ten times the usual size.

    One cold build of each size, both timed while their memory is sampled. Every page lists all the
    others in its navigation, so the floor's own work grows faster than the number of pages.
    """
    pages = bench.size(120)
    usual = bench.course("gdviz", pages).cold_cost()
    tenfold = bench.course("gdviz", 10 * pages).cold_cost()
    for work, unit, before, after in zip(["time", "memory"], ["s", "MB"], usual, tenfold):
        figures = {"gdviz": after, f"{pages} pages": before}
        yield within(f"{10 * pages:,} pages, {work}", figures, f"{pages} pages", 10, unit)
    if "empty" in bench.kinds("empty"):
        before, after = (bench.course("empty", size).cold_cost()[0] for size in (pages, 10 * pages))
        figures = {"gdviz": tenfold[0], "empty": after}
        row = within(f"{10 * pages:,} pages, time", figures, "empty")
        yield row._replace(beside=f"{row.beside}; the floor grew {after / before:.1f}×")


def course(bench):
    """The project's own course.

    The warm build and the exports find the cache that the cold build left.
    """
    real = courses.real_copy(bench.new_folder())
    lesson = "lessons_src/gradient-descent.md"
    exports = {
        "Export one lesson": (real.root / "lesson.html", [lesson]),
        "Export the course": (real.root / "course.zip", []),
    }
    jobs = {"Cold build": real.cold_build, "Warm build": real.build}
    for work, (file, arguments) in exports.items():
        command = [processes.tool("gdviz"), "export", *arguments, "-o", file]
        jobs[work] = partial(processes.run, command, real.root)
    for work, seconds in bench.medians(jobs, 3).items():
        size = f", {amount(exports[work][0].stat().st_size, 'kB')}" if work in exports else ""
        yield Row(work, amount(seconds, "s") + size)
