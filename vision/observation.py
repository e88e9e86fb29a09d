"""What a picture shows of cards and piles, with its doubt. It holds no pixels, and knows no game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from kabal.rules import DECK, Card
from kabal.vision.arrays import Floats

SURE, LEGIBLE = 0.98, 0.9  # chances of a name
CLEAR = 0.995  # a card seen this clearly is never overruled, since that would hide a foul
Point = tuple[float, float]  # in the picture's pixels


def as_point(pixels: Floats) -> Point:
    return float(pixels[0]), float(pixels[1])


class Flaw(StrEnum):
    """What is poor about the view."""

    FAR = auto()
    BLURRED = auto()
    DARK = auto()
    GLARE = auto()
    CUT_OFF = auto()
    UNCLEAR_PILES = auto()
    TIGHT = auto()
    JOKER = auto()
    NUMBERING = auto()
    COVERED = auto()
    WHICH_GAME = auto()
    GREY = auto()
    COUNTS = auto()


class Obstacle(StrEnum):
    """Why a film cannot be read just now."""

    MOVING = auto()
    HAND = auto()
    DARK = auto()
    GLARE = auto()
    BLURRED = auto()
    FAR = auto()
    CUT_OFF = auto()
    COVERED = auto()
    LOOSE_CARDS = auto()
    NO_TABLE = auto()


class Guess(NamedTuple):
    card: Card
    chance: float


@dataclass(frozen=True, eq=False)
class Face:
    """A face-up card."""

    card: Card | None  # None where it cannot be named
    chances: Floats = field(repr=False)  # (52,) in the order of DECK, given the rest of the table
    looks: Floats = field(repr=False)  # the same, by this card's looks alone
    presence: float = 1.0  # the chance that there is a card here at all
    corners: tuple[Point, ...] = field(default=(), repr=False)  # from its top left, clockwise
    is_joker: bool = False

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
    faces: tuple[Face, ...] = ()  # the playable card last
    down: int | None = 0  # face-down cards beneath them; None where they cannot be counted
    counted: bool = False  # whether that count is beyond doubt
    place: Point | None = None  # the centre of its first card
    fan: Point | None = None  # how near the player that card lies, and its first face or last back, in card widths
    has_its_kind: bool = True  # beyond doubt: it is a column, say, and no foundation

    @property
    def cards(self) -> tuple[Card | None, ...]:
        return tuple(face.card for face in self.faces)


class Role(NamedTuple):
    """A pile's part in the game, such as column 3. It lasts while the pile is nudged, squared or slid."""

    kind: str
    number: int = 0


class Spot(NamedTuple):
    """One face-up card's place."""

    role: Role
    depth: int  # from the pile's first face, or, if negative, from its top

    def __str__(self) -> str:
        return f"{self.role.kind} {self.role.number} {self.depth}"


COLUMN, FOUNDATION = "column", "foundation"
WASTE, STOCK = Role("waste"), Role("stock")
IN_ROW = 0.85  # card widths from the line of the columns' heads; the layout network was trained with it
NEW = -1  # the number of a pile that is one more of its kind
ASIDE = Role("aside", NEW)  # no pile of the game. Those that have a number have lain there all along


class Blind(NamedTuple):
    cause: Obstacle
    pile: Role | None = None  # that it is at


class Attention(NamedTuple):
    """What hands have had to do with a place."""

    hidden: bool = False
    touch: float = 1.0  # the share of it that they have passed over since the last observation


class ObservedPile(NamedTuple):
    pile: Pile
    roles: Mapping[Role, float]  # those that it may have, with the nats against each

    @property
    def role(self) -> Role:
        """The likeliest."""
        return min(self.roles, key=self.roles.__getitem__, default=ASIDE)


Casting = Mapping[Role, int]  # which of an observation's piles has each role


@dataclass(frozen=True)
class Observation:
    """One look at a table that is on the map."""

    piles: tuple[ObservedPile, ...]  # those that no hand covers
    places: Mapping[Role, Attention] = field(default_factory=dict)  # all on the map, the empty ones too
    busy: float = float("inf")  # seconds of motion since the last observation
    sight: Callable[[], "FirstSight | None"] = lambda: None  # it takes time; None where no whole game shows
    has_a_hand: bool = False  # at the cards, though it may hide none of them

    def afresh(self) -> "FirstSight | None":
        """The table at first sight, if no pile can be hidden."""
        return None if self.has_a_hand else self.sight()

    @property
    def is_legible(self) -> bool:
        return _are_legible(pile for pile, _ in self.piles)

    @property
    def gist(self) -> object:
        """Equal for two looks that show the same cards in the same piles."""
        piles = [(one.pile.cards, one.role) for one in self.piles]
        return piles, [role for role, place in self.places.items() if place.hidden]

    @property
    def shades(self) -> object:
        """And equal for two that also count them alike, and are as sure of them."""
        return [(pile.down, [face.sure for face in pile.faces]) for pile, _ in self.piles]


@dataclass(frozen=True)
class FirstSight:
    """The table as it is taken by someone who has not seen it before."""

    piles: tuple[Pile, ...]
    casting: Casting
    sure: bool  # of every face-up card, and of its pile
    is_blurred: bool = False  # most names may be clear all the same, and one of them wrong

    @property
    def is_legible(self) -> bool:
        return not self.is_blurred and _are_legible(self.piles)


def _are_legible(piles: Iterable[Pile]) -> bool:
    """Whether most of the top cards can be named."""
    tops = [pile.faces[-1] for pile in piles if pile.faces]
    return 3 * sum(face.looks.max() < LEGIBLE for face in tops) <= len(tops)
