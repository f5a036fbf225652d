"""The `gdviz` command."""

import logging
import sys
from pathlib import Path

import click

STARTER = Path(__file__).parent / "starter"
CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(None, "-V", "--version", package_name="gdviz", message="gdviz %(version)s")
def main() -> None:
    """Start a course, and hand it out. To preview or build one, use `mkdocs serve` or `build`."""


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Write a small working course in FOLDER. Nothing is ever overwritten."""
    sources = sorted(filter(Path.is_file, STARTER.rglob("*")))
    copies = {folder / source.relative_to(STARTER): source for source in sources}
    if taken := [str(path) for path in copies if path.exists() or path.is_symlink()]:
        raise click.ClickException(
            f"nothing was written, since it would replace {', '.join(taken)}; choose a new folder"
        )
    try:
        for path in copies:
            path.parent.mkdir(parents=True, exist_ok=True)
        for path, source in copies.items():
            with path.open("xb") as file:
                file.write(source.read_bytes())
    except OSError as error:
        raise click.FileError(str(error.filename), error.strerror) from None
    click.echo(f'Wrote a course in {folder}. To see it:\n\n  cd "{folder}"\n  mkdocs serve')


@main.command()
def labels() -> None:
    """Print all interface text as YAML, to reword or translate in mkdocs.yml."""
    import yaml

    from gdviz.lesson.catalogue import catalogue

    template = {"plugins": [{"gdviz": {"labels": {english: english for english in catalogue()}}}]}
    text = yaml.safe_dump(template, allow_unicode=True, sort_keys=False, width=sys.maxsize)
    click.echo(text.encode(), nl=False)  # as bytes, so that a redirected file is UTF-8 anywhere


@main.command()
@click.argument(
    "lesson", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .html file for one lesson, a .zip for the course or a package, or .xml for Moodle.",
)
@click.option(
    "-f",
    "--config-file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The course's mkdocs.yml. By default, the nearest one above the lesson or this folder.",
)
@click.option(
    "--with-python",
    is_flag=True,
    help="Let a lesson's editable blocks, and labs that need Python, run. It adds about 14 MB.",
)
@click.option(
    "--scorm",
    is_flag=True,
    help="Write a SCORM 1.2 package, which reports a score to a learning platform.",
)
def export(
    lesson: Path | None, output: Path, config_file: Path | None, with_python: bool, scorm: bool
) -> None:
    """Write LESSON as one self-contained page or, with no LESSON, the course as a zip archive.

    To a .xml file, write the questions of either as a Moodle question bank.
    """
    is_bank = output.suffix.lower() == ".xml" and not scorm
    suffixes = (".html", ".htm") if lesson and not scorm else (".zip",)
    if not is_bank and output.suffix.lower() not in suffixes:
        raise click.UsageError(
            "use `gdviz export LESSON.md -o FILE.html` for one lesson, "
            "`gdviz export -o FILE.zip` for the course, "
            "`gdviz export [LESSON.md] -o FILE.xml` for a Moodle question bank, "
            "or `gdviz export [LESSON.md] --scorm -o FILE.zip` for a learning platform"
        )
    config_file = config_file or _nearest_config(lesson.parent if lesson else Path())
    from gdviz.export import export_lesson, export_scorm, export_site

    logging.basicConfig(format="%(levelname)s - %(message)s", level=logging.WARNING)
    if is_bank:
        data = _question_bank(config_file, lesson)
    elif scorm:
        data = export_scorm(config_file, lesson)
    elif lesson:
        data = export_lesson(config_file, lesson, with_python)
    else:
        data = export_site(config_file)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(data)
    except OSError as error:
        raise click.FileError(str(output), error.strerror) from None
    click.echo(f"Wrote {output} ({len(data) / 1000:,.0f} kB)")


@main.command()
@click.argument("site", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-f",
    "--config-file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The course's configuration. By default, the course is the nearest one above SITE.",
)
def add_python(site: Path, config_file: Path | None) -> None:
    """Copy what widgets load on demand into a SITE that Zensical built."""
    from gdviz.export.parts import add_parts

    parts = add_parts(site, config_file)
    click.echo(f"Added {len(parts)} files to {site}" if parts else f"{site} needs nothing more")


def _question_bank(config_file: Path, lesson: Path | None) -> bytes:
    from gdviz.export.moodle import export_bank

    bank = export_bank(config_file, lesson)
    if bank.left_out:
        heading = "Left out, since Moodle's own question types would mark them differently:"
        click.echo("\n  ".join([heading, *bank.left_out]), err=True)
    if not bank.count:
        raise click.ClickException("nothing was written: there is no question that Moodle can mark")
    click.echo(f"Questions in the bank: {bank.count}")
    return bank.xml()


def _nearest_config(start: Path) -> Path:
    start = start.resolve()
    for folder in (start, *start.parents):
        for name in CONFIG_NAMES:
            if (folder / name).is_file():
                return folder / name
    raise click.ClickException(
        f"found no mkdocs.yml in or above {start}; "
        "name one with --config-file, or start a course with `gdviz new FOLDER`"
    )
