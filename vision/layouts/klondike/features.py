"""What the layout network is told of each pile, and what its answers mean. Training and reading share this."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kabal.rules import Suit
from kabal.rules.cards import ACE, KING
from kabal.rules.klondike.moves import COLUMNS
from kabal.vision.arrays import Floats, inside, project
from kabal.vision.cards.faces import is_run, likely_cards
from kabal.vision.cards.piles import Heap
from kabal.vision.observation import IN_ROW

MOST_PILES = 26
_NO_NEIGHBOUR, _USUAL_PITCH = 6.0, 1.35


class Part(IntEnum):
    """Lower numbers are the columns'."""

    FOUNDATION = COLUMNS
    WASTE = COLUMNS + 1
    STOCK = COLUMNS + 2
    STRAY = COLUMNS + 3


class Whole(IntEnum):
    NO_GAME = 0
    MISJUDGED = 1  # a game, seen from the wrong side or with two piles run together
    GAME = 2


PARTS = Part.STRAY + 1


class Looks(NamedTuple):
    """Of one pile, by itself."""

    wide: float
    long: float
    has_faces: float
    has_backs: float
    backs: float
    backs_over_one: float
    backs_reach: float  # from the first back to the first face
    faces: float
    fanned: float
    is_single: float
    unnamed: float  # share of the faces
    presence: float
    clarity: float  # of the top card, like the next seven; a clear card with no rank is a joker
    shown: float
    both_ends: float
    askew: float
    rank: float
    is_ace: float
    is_low: float
    is_king: float
    first_rank: float
    first_is_king: float
    fitting: float  # share of the neighbours that make a run
    rising: float  # and that rise in one suit
    unrelated: float
    facing: float  # of the covered cards, whether their far ends show, as in a column


# A row holds these, which the network only compares between piles, and then what it takes as it is.
HEAD, TAIL, TOP_SUIT, TOP_RANK, LOWEST = slice(0, 2), slice(2, 4), slice(4, 8), slice(8, 9), slice(9, 13)
OWN = slice(13, 13 + len(Looks._fields) + 19)


def features(heaps: Sequence[Heap], to_frame: Floats, size: tuple[int, int], towards_player: Floats) -> Floats:
    """A row for each pile."""
    heads, tails = np.array([h.head for h in heaps]), np.array([(h.faces or h.backs)[-1].centre for h in heaps])
    middle, (identities, looks) = np.median(heads, axis=0), zip(*map(_described, heaps), strict=True)
    own = [looks, (heads - middle) / 4, _neighbours(heads), _room(tails, to_frame, size)]
    everywhere = np.tile([towards_player[1], len(heaps) / 10], (len(heaps), 1))
    return np.hstack([heads - middle, tails - middle, identities, *own, everywhere], dtype=np.float32)


def _described(heap: Heap) -> tuple[list[float], Looks]:
    cards, everything, (wide, long) = likely_cards(heap), heap.backs + heap.faces, heap.spread.tolist()
    top, rank, first = everything[-1], cards[-1].rank if cards else 0, cards[0].rank if cards else 0
    pairs = list(pairwise(cards))
    fitting = sum(is_run([a, b]) for a, b in pairs)
    rising = sum(a.suit == b.suit and 0 < b.rank - a.rank <= 2 for a, b in pairs)
    covered = [float(card.axis[1]) for card in everything if not card.both_ends and card.shown < 0.7]
    looks = Looks(
        wide=min(wide, 3),
        long=min(long, 6) / 2,
        has_faces=bool(heap.faces),
        has_backs=bool(heap.backs),
        backs=min(len(heap.backs), 8) / 3,
        backs_over_one=len(heap.backs) > 1,
        backs_reach=min(heap.faces[0].centre[1] - heap.backs[0].centre[1], 3) if heap.faces and heap.backs else 0,
        faces=len(heap.faces) / 5,
        fanned=len(heap.fanned) / 5,
        is_single=len(heap.faces) == 1,
        unnamed=1 - len(cards) / len(heap.fanned) if heap.faces else 0,
        presence=min(max(card.presence for card in everything), 0.97) * 4 - 3,
        clarity=min(top.presence if top.is_joker else top.clarity, 0.95),
        shown=min(top.shown, 0.85),
        both_ends=top.both_ends,
        askew=min(float(abs(top.axis).min()) * 3, 2),  # a pile that lies crosswise is tidy too
        rank=rank / 6,
        is_ace=rank == ACE,
        is_low=ACE < rank <= 3,
        is_king=rank == KING,
        first_rank=first / 6,
        first_is_king=first == KING,
        fitting=fitting / max(len(pairs), 1),
        rising=rising / max(len(pairs), 1),
        unrelated=min(len(pairs) - fitting - rising, 4) / 2,
        facing=min(max(sum(covered), -3), 3) / 2,
    )
    suits = [float(bool(cards) and cards[-1].suit == suit) for suit in Suit]
    lowest = [min((card.rank for card in cards if card.suit == suit), default=KING + 1) for suit in Suit]
    return [*suits, rank, *lowest], looks


def _neighbours(heads: Floats) -> Floats:
    """Of the piles that lie level with each: how many on either side, how far off, and how many places they span."""
    across, along = (heads - heads[:, None]).transpose(2, 0, 1)
    sides = [(abs(along) < IN_ROW) & (across * way > 0.5) for way in (-1, 1)]
    nearest = [np.where(side, abs(across), _NO_NEIGHBOUR).min(axis=1) for side in sides]
    steps = np.sort(nearest[1][nearest[1] < 2.2])
    pitch = steps[len(steps) // 2] if len(steps) else _USUAL_PITCH
    spans = [np.where(side, abs(across), 0).max(axis=1) / pitch for side in sides]
    counts = [side.sum(axis=1) for side in sides]
    gaps = [gap / pitch for gap in nearest]
    return np.asarray(np.column_stack([*counts, *nearest, *spans, *gaps, np.full(len(heads), 3 * pitch)]) / 3)


def _room(tails: Floats, to_frame: Floats, size: tuple[int, int]) -> Floats:
    """Whether the picture holds each top card whole, and a further place on either side; and how many places more."""
    around = np.array([(-1.3, 0), (1.3, 0), (-0.3, -0.4), (0.3, 0.4)])
    beyond = around[:2, None] * np.arange(2, COLUMNS)[:, None]
    more = inside(project(to_frame, tails[:, None, None] + beyond), size).sum(axis=2) / 3
    return np.hstack([inside(project(to_frame, tails[:, None] + around), size), more])
