"""The places in the picture between which a hint's arrow may run."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from kabal.page.spots import Spotted
from kabal.rules import Card
from kabal.vision.arrays import Floats
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import COLUMN, FOUNDATION, Role, Spot


class Overlay:
    """Each answer is None where the place is out of view."""

    def __init__(self, reading: AnyReading, spots: Mapping[Spot, Spotted]) -> None:
        self._piles, self._towards_player = reading.piles, np.array(reading.towards_player)
        self._outlines = {card: outline for card, outline, _ in spots.values() if outline is not None}
        self._spots = spots
        laid = ((role, pile) for role, pile in self._piles.items() if role.kind == COLUMN and pile.faces)
        self._columns = {role.number: pile.place for role, pile in laid if pile.place}

    def centre(self, card: Card | None) -> Floats | None:
        return np.asarray(self._outlines[card].mean(axis=0)) if card in self._outlines else None

    def at(self, spot: Spot) -> Floats | None:
        outline = self._spots[spot].outline
        return None if outline is None else np.asarray(outline.mean(axis=0))

    def place(self, role: Role) -> Floats | None:
        pile = self._piles.get(role)
        return np.array(pile.place) if pile and pile.place else None

    def column(self, number: int, cards: Sequence[Card | None], count: int) -> Floats | None:
        """Its last card, or the nearest of the `count` places that is empty."""
        if cards or not (row := self._row()):
            return self.centre(cards[-1]) if cards else None
        empty = [slot for slot in range(count) if slot not in self._columns] or [count]
        return np.asarray(row[0] + row[1] * min(empty, key=lambda slot: abs(slot - number)))

    def foundation(self, card: Card, first_slot: int = 3) -> Floats | None:
        if card.rank > 1:
            return self.centre(Card(card.rank - 1, card.suit))
        return self.beside(FOUNDATION, (*range(first_slot, first_slot + 4), first_slot - 1))

    def beside(self, kind: str, slots: Iterable[int]) -> Floats | None:
        """A free place by the others of that kind, or else beyond the far end of one of those columns."""
        if not (row := self._row()):
            return None
        (first, step), placed = row, {role: np.array(pile.place) for role, pile in self._piles.items() if pile.place}
        pitch, taken = np.linalg.norm(step), np.array(list(placed.values()))
        spots = [place + side * step for role, place in placed.items() if role.kind == kind for side in (1, -1)]
        spots += [first + slot * step - 1.5 * pitch * self._towards_player for slot in slots]
        free = (spot for spot in spots if np.linalg.norm(taken - spot, axis=1).min() > 0.7 * pitch)
        return np.asarray(next(free, spots[-1]))

    def _row(self) -> tuple[Floats, Floats] | None:
        """Where the first column begins, and the step to the next."""
        if len(self._columns) < 2:
            return None
        step, first = np.polyfit(list(self._columns), np.array(list(self._columns.values())), 1)
        return first, step
