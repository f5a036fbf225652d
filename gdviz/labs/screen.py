"""What one run of a lab prints, shows and returns, gathered in order. It runs on every engine."""

from typing import Any

from gdviz.kit.figures.stage import Stage
from gdviz.kit.playback.display import Tabular, listed, render
from gdviz.kit.text.labels import say
from gdviz.kit.text.markup import escape

MOST_PRINTED = 100_000


class Screen:
    """The output so far. `tables` keeps what can be saved, as CSV, unless it is None."""

    def __init__(self, stage: Stage, tables: list[str] | None) -> None:
        self.stage, self.tables = stage, tables
        self.markup, self.printed, self.room = "", "", MOST_PRINTED

    def show(self, things: Any) -> None:
        """Draw now, since the lab may go on to change what it has shown."""
        if self.printed.strip():
            self.markup += f'<pre class="gd-printed" tabindex="0">\n{escape(self.printed)}</pre>'
        self.printed = ""
        for thing in listed(things):
            self.markup += "" if thing is None else render(thing, self.stage)
        self.keep(things)

    def keep(self, thing: Any) -> None:
        """Add the tables in what has been shown to those that can be saved."""
        if isinstance(thing, (list, tuple)):
            for each in thing:
                self.keep(each)
        elif self.tables is not None and isinstance(thing, Tabular):
            self.tables.append(thing._as_csv_())

    def write(self, text: str) -> None:
        """Add to what is printed."""
        self.room -= len(text)
        if self.room < 0:
            raise ValueError(say("This prints too much to show."))
        self.printed += text


#: The screen of the lab that is running.
SCREENS: list[Screen] = []


def show_in_lab(thing: Any) -> None:
    """Stands in for `gd.show`."""
    SCREENS[-1].show(thing)


def print_in_lab(*values: Any, sep: str = " ", end: str = "\n") -> None:
    """Stands in for `print`."""
    SCREENS[-1].write(sep.join([str(value) for value in values]) + end)
