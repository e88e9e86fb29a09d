"""Where a hint's arrow runs in the picture."""

from collections.abc import Iterable

import numpy as np

from kabal.page.spots import Spotted
from kabal.rules import Card
from kabal.rules.klondike import DRAW, Move, Table
from kabal.vision.arrays import Floats
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Pile

Outline = list[list[float]]


class Overlay:
    def __init__(self, reading: Reading, spots: Iterable[Spotted]) -> None:
        self._reading = reading
        self._outlines = {card: outline for card, outline, _ in spots if outline is not None}

    def arrow(self, move: Move, table: Table) -> Outline | None:
        """From the card to its place. None where either is out of view."""
        stock, waste = self._reading.stock, self._reading.waste
        if move.card is None:
            ends = [_place(stock), _place(waste)][:: 1 if move == DRAW else -1]
        else:
            ends = [self._centre(move.card), self._target(move.card, move.column, table)]
        return (
            None
            if ends[0] is None or ends[1] is None
            else [np.round(end, 1).tolist() for end in ends if end is not None]
        )

    def _centre(self, card: Card | None) -> Floats | None:
        return np.asarray(self._outlines[card].mean(axis=0)) if card in self._outlines else None

    def _target(self, card: Card, column: int | None, table: Table) -> Floats | None:
        if column is not None and table.columns[column].up:
            return self._centre(table.columns[column].up[-1])
        if column is None and card.rank > 1:
            return self._centre(Card(card.rank - 1, card.suit))
        placed = {slot: pile.place for slot, pile in enumerate(self._reading.columns) if pile.place and pile.faces}
        if len(placed) < 2:
            return None
        step, first = np.polyfit(list(placed), np.array(list(placed.values())), 1)
        if column is None:
            return self._free_foundation(first, step)
        empty = [slot for slot in range(len(table.columns)) if slot not in placed] or [len(table.columns)]
        return np.asarray(first + step * min(empty, key=lambda slot: abs(slot - column)))

    def _free_foundation(self, first: Floats, step: Floats) -> Floats:
        """Beside the others, or else beyond the columns' far ends."""
        reading = self._reading
        piles = (*reading.columns, *reading.foundations, reading.waste, reading.stock)
        taken = np.array([pile.place for pile in piles if pile and pile.place])
        away = -1.5 * np.linalg.norm(step) * np.array(reading.towards_player)
        spots = [np.array(pile.place) + side * step for pile in reading.foundations if pile.place for side in (1, -1)]
        spots += [first + slot * step + away for slot in (3, 4, 5, 6, 2)]
        free = (spot for spot in spots if np.linalg.norm(taken - spot, axis=1).min() > 0.7 * np.linalg.norm(step))
        return np.asarray(next(free, spots[-1]))


def _place(pile: Pile | None) -> Floats | None:
    return np.array(pile.place) if pile and pile.place else None
