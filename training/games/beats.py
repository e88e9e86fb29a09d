"""A script's unit: the hands do something, and then the table lies still."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from kabal.rules import Card, Rule
from kabal.rules.game import AnyMove
from training.scenes.layout import Laid

Point = tuple[float, float]
Lying = tuple[tuple[Laid, ...], ...]  # the piles on the table, each from its bottom card
FOUNDATION, CELL, GAP, REMOVED = "F", "C", "gap", "removed"


class Waypoint(NamedTuple):
    place: Point
    piles: Lying  # once the hand has been there


class Bump(NamedTuple):
    """How far the camera now stands from its first aim, in radians and card widths."""

    angle: float
    x: float
    y: float


class Phase(StrEnum):
    DEALING = auto()
    PLAY = auto()
    OVER = auto()


class Landing(NamedTuple):
    """Where a move took a card. Column numbers will not do, since a watcher may count them otherwise."""

    card: Card
    on: str  # the card beneath it, FOUNDATION, CELL, GAP or REMOVED
    shows: bool = True  # false if the card moved on before the hands left


class Slipped(NamedTuple):
    kind: str
    rules: tuple[Rule, ...]  # any of these is a right name for it
    stands: bool
    apart: bool = False  # it looks exactly like honest play, and leaves a legal game


@dataclass(frozen=True)
class Beat:
    # What a camera can see:
    piles: Lying
    seconds: float  # from the hands leaving, or coming to rest, until they do the next thing
    busy: float = 0.0  # seconds for which they moved
    path: tuple[Waypoint, ...] = ()
    rest: Point | None = None  # where a hand stays
    bump: Bump | None = None
    relit: bool = False
    dark: float = 0.0  # seconds for which the camera was out, in which all of this beat's doings fall
    # The truth:
    phase: Phase = Phase.PLAY
    doings: tuple[str, ...] = ()  # in words, for a trace
    moves: tuple[AnyMove, ...] = ()  # the legal ones
    landings: tuple[Landing, ...] = ()
    undone: AnyMove | None = None
    slip: Slipped | None = None
    mends: bool = False  # the latest slip that is not yet mended

    @property
    def cards(self) -> list[Laid]:
        return flat(self.piles)


class Timed(NamedTuple):
    beat: Beat
    start: float
    still: float  # when the hands have left, or come to rest
    end: float


def flat(piles: Lying) -> list[Laid]:
    return [laid for pile in piles for laid in pile]


def timed(beats: Iterable[Beat]) -> Iterator[Timed]:
    start = 0.0
    for beat in beats:
        still = start + (beat.dark or beat.busy)
        yield Timed(beat, start, still, still + beat.seconds)
        start = still + beat.seconds


def extent(beats: Iterable[Beat]) -> list[Laid]:
    """Two cards that are enough to aim a camera at everything."""
    cards = [laid for pile in {id(pile): pile for beat in beats for pile in beat.piles}.values() for laid in pile]
    return [Laid(0, end(laid.x for laid in cards), end(laid.y for laid in cards)) for end in (min, max)]
