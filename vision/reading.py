"""What one picture shows, with its doubt. It holds no pixels."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from kabal.rules import DECK, STANDARD, Card, Column, Foul, Rule, Rules, Table
from kabal.rules.moves import COLUMNS
from kabal.vision.arrays import Floats

SURE = 0.98
Point = tuple[float, float]  # in the picture's pixels


class Flaw(StrEnum):
    """What is poor about the view."""

    FAR = auto()
    BLURRED = auto()
    DARK = auto()
    GLARE = auto()
    CUT_OFF = auto()
    UNCLEAR_PILES = auto()


class Guess(NamedTuple):
    card: Card
    chance: float


@dataclass(frozen=True, eq=False)
class Sighting:
    """A face-up card."""

    card: Card | None  # None where it cannot be named
    chances: Floats = field(repr=False)  # (52,) in the order of DECK, given the rest of the table
    looks: Floats = field(repr=False)  # the same, by this card's looks alone
    presence: float = 1.0  # the chance that there is a card here at all
    corners: tuple[Point, ...] = field(default=(), repr=False)  # from its top left, clockwise

    def __post_init__(self) -> None:
        if self.chances.shape != (52,) or self.looks.shape != (52,):
            raise ValueError(f"chances: wanted (52,), got {self.chances.shape} and {self.looks.shape}")

    @property
    def chance(self) -> float:
        return float(self.chances[self.card.number]) * self.presence if self.card else 0.0

    @property
    def sure(self) -> bool:
        return self.chance >= SURE

    @property
    def runners_up(self) -> list[Guess]:
        others = (Guess(DECK[n], float(self.chances[n])) for n in np.argsort(-self.chances)[:4])
        return [guess for guess in others if guess.card != self.card and guess.chance >= 0.005][:3]


@dataclass(frozen=True)
class Pile:
    faces: tuple[Sighting, ...] = ()  # the playable card last
    down: int | None = 0  # face-down cards beneath them; None where they cannot be counted
    counted: bool = False  # whether that count is beyond doubt
    place: Point | None = None  # the centre of its first card

    @property
    def cards(self) -> tuple[Card | None, ...]:
        return tuple(face.card for face in self.faces)


@dataclass(frozen=True)
class Reading:
    """What lies there, legal or not."""

    columns: tuple[Pile, ...]
    foundations: tuple[Pile, ...] = ()
    waste: Pile = Pile()
    stock: Pile | None = None  # None where it is not in view
    sure: bool = False  # of every face-up card, and of its pile
    flaws: tuple[Flaw, ...] = ()
    partial: bool = False  # a hand hid some of the table
    towards_player: Point = (0.0, 1.0)

    def __post_init__(self) -> None:
        if len(self.columns) != COLUMNS:
            raise ValueError(f"columns: wanted {COLUMNS}, got {len(self.columns)}")

    @property
    def table(self) -> Table:
        columns = (Column(None if p.down is None else (None,) * p.down, p.cards) for p in self.columns)
        tops = (pile.cards[-1] for pile in self.foundations)
        return Table(tuple(columns), tuple(filter(None, tops)), self.waste.cards, True if self.stock else None)

    @property
    def sightings(self) -> list[Sighting]:
        return [face for pile in (*self.columns, *self.foundations, self.waste) for face in pile.faces]

    @property
    def doubts(self) -> list[Sighting]:
        return [face for face in self.sightings if not face.sure]

    def with_faces(self, change: Callable[[Sighting], Sighting]) -> "Reading":
        def changed(pile: Pile) -> Pile:
            return replace(pile, faces=tuple(map(change, pile.faces)))

        columns, foundations = (tuple(map(changed, piles)) for piles in (self.columns, self.foundations))
        return replace(self, columns=columns, foundations=foundations, waste=changed(self.waste))

    def corrected(self, card: Card, really: Card) -> "Reading":
        """By the player's word. A card that was read as the true name takes the wrong one, and is in doubt."""

        def named(face: Sighting) -> Sighting:
            if face.card == card:
                certain = np.eye(len(DECK))[really.number]
                return replace(face, card=really, chances=certain, looks=certain, presence=1.0)
            return replace(face, card=card) if face.card == really else face

        return self.with_faces(named)

    def fouls(self, rules: Rules = STANDARD) -> list[Foul]:
        """The faults of the position that rest on no doubtful card."""
        doubtful = {face.card for face in self.doubts}
        fouls = [foul for foul in self.table.fouls(rules) if doubtful.isdisjoint(foul.cards)]
        return fouls if self.sure else [foul for foul in fouls if not _may_skip_a_card(foul)]


def _may_skip_a_card(foul: Foul) -> bool:
    """Whether a card that was overlooked between the two would make their run legal."""
    if foul.rule != Rule.RANK:
        return False
    upper, lower = foul.cards
    return abs(upper.rank - lower.rank) == 2 and upper.is_red == lower.is_red
