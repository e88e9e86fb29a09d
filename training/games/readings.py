"""Readings of a scripted game without any pixels, with a reader's errors."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kabal.referee import Event, Referee
from kabal.rules import DECK
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Face, Pile
from training.chance import Chance
from training.decks.deck import BACK
from training.games.script import Beat

_HANDS_TAKE = 0.6  # seconds for each thing that they do
_PASSING_ARM = 0.2  # a guess at the share of moves in which an arm crosses the stock without drawing
_SETTLING, _NEXT_LOOK = 0.2, 0.1


@dataclass(frozen=True)
class Errors:
    """Shares of cards, or of columns. All but `flicker` last for as long as the card lies where it does."""

    doubted: float = 0.0  # named rightly, but not surely
    misnamed: float = 0.0  # with the right name as runner-up
    surely_misnamed: float = 0.0
    missed: float = 0.0
    invented: float = 0.0
    miscounted: float = 0.0
    flicker: float = 0.0  # of readings, in which one card is surely misnamed


def sighting(card: int, chance: float = 0.9999, rival: int | None = None) -> Face:
    looks = np.full(52, 1e-6)
    if rival is not None:
        looks[rival] = 1 - chance
    looks[card] = chance
    return Face(DECK[card], looks, looks)


class Simulator:
    def __init__(self, seed: int, errors: Errors, fanned_waste: bool = False) -> None:
        self._seed, self._errors, self._fanned = seed, errors, fanned_waste
        self._chance = Chance(f"readings {seed}")
        self._view = 0
        self._faces: dict[object, list[Face]] = {}

    def follow(self, referee: Referee, beats: Iterable[Beat]) -> Iterator[tuple[Beat, list[Event]]]:
        """Shows the referee each beat for as long as it lasts, as the settler would."""
        time = 0.0
        for beat in beats:
            self._view += beat.disturbed
            busy = _HANDS_TAKE * max(len(beat.moves), 1)
            start = time + busy
            time, events = start + _SETTLING, []
            events += referee.see(self.read(beat), time, busy, self._nears_stock(beat))
            while referee.is_waiting and (time := time + max(_NEXT_LOOK, (time - start) / 3)) < start + beat.seconds:
                events += referee.see(self.read(beat), time, 0.0, may_have_drawn=False)
            time = start + beat.seconds
            yield beat, events

    def _nears_stock(self, beat: Beat) -> bool:
        passing = Chance(f"{self._seed} {beat.piles}").odds(_PASSING_ARM)
        return passing or beat.disturbed or not beat.piles.stock or any(move.card is None for move in beat.moves)

    def read(self, beat: Beat) -> Reading:
        piles = beat.piles
        columns = [
            Pile() if n == beat.resting_on else self._column(n, column[-1:] if n in beat.squared else column)
            for n, column in enumerate(piles.columns)
        ]
        tops = (self._seen(("foundation", n), pile[-1], top=True) for n, pile in enumerate(piles.foundations) if pile)
        shown = piles.waste[-3 if self._fanned else -1 :]
        waste = [face for card in shown for face in self._seen(("waste", len(piles.waste)), card, card == shown[-1])]
        if self._chance.odds(self._errors.flicker) and (number := self._chance.randrange(7)) and columns[number].faces:
            wrong = sighting(self._chance.randrange(52))
            columns[number] = Pile((*columns[number].faces[:-1], wrong), columns[number].down)
        faces = [*waste, *(face for pile in columns for face in pile.faces)]
        return Reading(
            tuple(columns),
            tuple(Pile(tuple(top)) for top in tops if top),
            Pile(tuple(waste)),
            Pile(down=None) if piles.stock else None,
            sure=not beat.hand_stays and all(face.sure for face in faces),
            partial=beat.hand_stays,
        )

    def _column(self, number: int, cards: Sequence[int]) -> Pile:
        faces = [
            face
            for depth, card in enumerate(cards)
            if card != BACK
            for face in self._seen((number, depth), card, top=depth == len(cards) - 1)
        ]
        down = cards.count(BACK)
        chance = Chance(f"{self._seed} {self._view} {number} {cards[: down + 1]}")
        miscounted = down > 0 and chance.odds(self._errors.miscounted)
        return Pile(
            tuple(faces), max(down + miscounted * chance.choice([-1, 1]), not faces and down > 0), not miscounted
        )

    def _seen(self, place: object, card: int, top: bool) -> list[Face]:
        key = (self._seed, self._view, place, card, top)
        if key not in self._faces:
            self._faces[key] = self._look(Chance(str(key)), card, top)
        return self._faces[key]

    def _look(self, chance: Chance, card: int, top: bool) -> list[Face]:
        errors, (suit, rank) = self._errors, divmod(card, 13)
        rival = 13 * (3 - suit) + rank if chance.odds(0.7) else 13 * suit + (rank + chance.randint(1, 12)) % 13
        if not top and chance.odds(errors.missed):
            return []
        if chance.odds(errors.surely_misnamed):
            return [sighting(rival, 0.998, card)]
        if chance.odds(errors.misnamed):
            return [sighting(rival, chance.uniform(0.5, 0.95), card)]
        face = sighting(card, chance.uniform(0.5, 0.98), rival) if chance.odds(errors.doubted) else sighting(card)
        if not top and chance.odds(errors.invented):
            return [face, sighting(chance.randrange(52), chance.uniform(0.4, 0.97), chance.randrange(52))]
        return [face]
