"""What a reader would find in one pile, worked out from its geometry, with a reader's errors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kabal.vision.arrays import Floats
from kabal.vision.cards.grouping import FoundCard
from training.chance import Chance
from training.decks.deck import BACK, JOKER
from training.games.arm import covers
from training.games.beats import Point
from training.scenes.layout import Laid

_END_INSET, _INDEX_INSET = 0.07, (0.16, 0.22)  # card widths that must show
_WHOLE = 0.9  # of a card that nothing covers
_FLOOR = 4e-6  # the chance that the reader leaves to every other name
_EDGE_FAULTS = 0.66  # chance of a faulty edge for each miscounted column, fitted through `count_down`


@dataclass(frozen=True)
class Errors:
    """Shares of cards, or of columns. All but `flicker` last for as long as the card lies where it does."""

    doubted: float = 0.0  # named rightly, but not surely
    misnamed: float = 0.0  # with the right name as runner-up
    surely_misnamed: float = 0.0
    missed: float = 0.0  # of covered faces
    invented: float = 0.0
    miscounted: float = 0.0  # roughly
    flicker: float = 0.0  # of looks, in which one card is surely misnamed


# No lower than what `benchmarks.photos` measures on real photos.
REAL_ERRORS = Errors(
    doubted=0.015, misnamed=0.003, surely_misnamed=0.0003, missed=0.004, invented=0.003, miscounted=0.1, flicker=0.005
)


class Exposure(NamedTuple):
    """How much of a card shows."""

    share: float
    indices: int
    ends: tuple[bool, bool]  # of its top and its bottom, whether the edge shows
    halves: tuple[bool, bool]  # and whether an index there does


class Sighting(NamedTuple):
    """A FoundCard on the true table."""

    x: float
    y: float
    angle: float  # of the line from its best seen end
    shown: float
    presence: float
    face_up: bool
    chances: Floats | None = None
    indices: int = 0
    both_ends: bool = False
    is_joker: bool = False

    def found(self, centre: Floats, axis: Floats) -> FoundCard:
        """On the reader's plane."""
        rows = (0,) * self.indices
        return FoundCard(
            centre, axis, self.shown, self.presence, self.face_up, self.chances, rows, self.both_ends, self.is_joker
        )


def exposures(pile: Sequence[Laid], aspect: float, four_indices: bool, hand: Point | None = None) -> list[Exposure]:
    half, (across, along) = aspect / 2, np.subtract((0.5, aspect / 2), _INDEX_INSET)
    marks = [(0, _END_INSET - half), (0, half - _END_INSET), (-across, -along), (across, along)]
    marks += [(across, -along), (-across, along)]
    marks += [(x, half * (n / 5 - 0.9)) for x in (-0.35, 0, 0.35) for n in range(10)]
    centres = np.array([complex(laid.x, laid.y) for laid in pile])
    turns = np.exp(1j * np.array([laid.angle for laid in pile]))
    points = centres[:, None] + turns[:, None] * (np.array(marks) @ (1, 1j))
    on_others = (points[:, :, None] - centres) / turns
    is_above = np.arange(len(pile)) > np.arange(len(pile))[:, None, None]
    free = ~((abs(on_others.real) < 0.5) & (abs(on_others.imag) < half) & is_above).any(axis=2)
    if hand:
        free &= ~covers(hand, np.stack([points.real, points.imag], axis=-1))
    free[:, 4:6] &= four_indices
    return [
        Exposure(sum(row[6:]) / 30, sum(row[2:6]), (row[0], row[1]), (row[2] or row[4], row[3] or row[5]))
        for row in free.tolist()
    ]


def naming(card: int, chance: float, rival: int | None = None) -> Floats:
    chances = np.full(52, min((1 - chance) / 52, _FLOOR))
    if rival is not None:
        chances[rival] = 1 - chance
    chances[card] = chance
    return np.asarray(chances / chances.sum())


class Eyesight:
    def __init__(self, chance: Chance, errors: Errors, aspect: float, four_indices: bool) -> None:
        self._chance, self._errors, self._aspect, self._four_indices = chance, errors, aspect, four_indices
        self._piles: dict[tuple[Laid, ...], list[Sighting]] = {}
        self._cards: dict[tuple[Laid, int, tuple[bool, bool]], list[Sighting]] = {}

    def blink(self) -> None:
        """In another light, or from another angle, other cards are misread."""
        self._piles, self._cards = {}, {}

    def see(self, pile: tuple[Laid, ...], hand: Point | None = None) -> list[Sighting]:
        if hand or (found := self._piles.get(pile)) is None:
            found = []
            for laid, exposure in zip(pile, exposures(pile, self._aspect, self._four_indices, hand), strict=True):
                if any(exposure.ends) or (exposure.indices and laid.card != BACK):
                    key = laid, exposure.indices, exposure.ends
                    may_be_missed = exposure.share < _WHOLE or laid.card == BACK
                    if key not in self._cards or not (self._cards[key] or may_be_missed):
                        self._cards[key] = self._look(laid, exposure)
                    found += self._cards[key]
            if not hand:
                self._piles[pile] = found
        return found

    def _look(self, laid: Laid, exposure: Exposure) -> list[Sighting]:
        chance = self._chance
        ends = exposure.halves if laid.card != BACK and exposure.indices else exposure.ends
        from_bottom = chance.odds(0.5) if all(ends) else ends[1]
        seen = Sighting(
            laid.x + chance.gauss(0, 0.02),
            laid.y + chance.gauss(0, 0.02),
            laid.angle + math.pi * from_bottom + chance.gauss(0, 0.03),
            min(max(exposure.share + 0.04, 0.2) + chance.gauss(0, 0.015), 1),
            1 - chance.spread(1e-5, 1e-3 if exposure.share > 0.9 else 0.015),
            laid.card != BACK,
            both_ends=all(exposure.ends) or all(ends),
        )
        if laid.card == BACK:
            return [seen] if seen.both_ends else self._edges(seen)
        if not exposure.indices:
            return [seen._replace(presence=chance.uniform(0.3, 0.95))]
        if laid.card == JOKER:
            return [seen._replace(indices=min(exposure.indices, 2), is_joker=True)]
        return self._faces(seen._replace(indices=exposure.indices), laid.card, is_covered=exposure.share < _WHOLE)

    def _edges(self, edge: Sighting) -> list[Sighting]:
        """A back's edge may not show, and its frame or lettering may pass for another."""
        chance = self._chance
        if not chance.odds(self._errors.miscounted * _EDGE_FAULTS):
            return [edge]
        if chance.odds(0.5):
            return []
        return [edge, edge._replace(y=edge.y + chance.uniform(0.06, 0.18), presence=chance.uniform(0.6, 0.995))]

    def _faces(self, seen: Sighting, card: int, is_covered: bool) -> list[Sighting]:
        chance, errors, (suit, rank) = self._chance, self._errors, divmod(card, 13)
        rival = 13 * (3 - suit) + rank if chance.odds(0.7) else 13 * suit + (rank + chance.randint(1, 12)) % 13
        if is_covered and chance.odds(errors.missed):
            return []
        if chance.odds(errors.surely_misnamed):
            chances = naming(rival, 0.998, card)
        elif chance.odds(errors.misnamed):
            chances = naming(rival, chance.uniform(0.5, 0.95), card)
        elif chance.odds(errors.doubted):
            chances = naming(card, chance.uniform(0.5, 0.98), rival)
        else:
            chances = naming(
                card, 1 - (chance.spread(1e-7, 2e-5) if seen.indices > 1 else chance.spread(2e-5, 3e-3)), rival
            )
        found = [seen._replace(chances=chances)]
        if is_covered and chance.odds(errors.invented):
            name, other = chance.sample(range(52), 2)
            echo = seen._replace(y=seen.y + chance.uniform(0.08, 0.25), presence=chance.uniform(0.4, 0.97), indices=1)
            found.append(echo._replace(chances=naming(name, chance.uniform(0.4, 0.97), other)))
        return found
