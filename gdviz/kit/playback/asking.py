"""A player that asks what each next frame will show, before it shows it."""

from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from gdviz.kit.playback.player import Player


@dataclass
class Slip:
    """A wrong answer that is foreseen, and the number of the hint that it earns."""

    hint: int
    values: list[float]


@dataclass
class Turn:
    """The question that leads from one frame to the next, and what is said once it is answered."""

    prompt: str
    #: The values before the turn, which give the scale of its step and of its rounding errors.
    start: list[float]
    values: list[float]
    outcome: str
    slips: list[Slip]


@runtime_checkable
class AskingPlayer(Protocol):
    """A player with a turn for each of its first frames. After those it runs freely."""

    #: What the values of an answer are called.
    names: list[str]

    def player(self) -> Player:
        """Return the frames, with nothing in them that looks ahead."""

    def turns(self) -> list[Turn]:
        """Return the questions, of which there is at least one."""

    def hints(self) -> list[str]:
        """Return what to say about each kind of slip."""

    def opening(self) -> Any:
        """Return what a handout shows in the player's place, which must not hint at any answer."""
