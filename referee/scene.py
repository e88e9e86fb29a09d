"""How badly a table fits a reading, in nats. A card that is seen weighs much, and one that is absent little."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from kabal.rules import DECK, Card
from kabal.rules.cards import Cards
from kabal.rules.klondike import Column, Table
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Face, Pile

MISREAD = 8.0  # the most that one sighting can weigh
ABSENT_TOP, ABSENT_COVERED, ABSENT_PILE = 4.5, 0.4, 5.0
LIFTED = 2.0  # a pile's top card is in the hand, and the one beneath shows
_CLEAR = 0.995
BEYOND_DOUBT = 0.9995  # for a foul that nobody saw being made


class Seen:
    """A sighting, with the cost of each name that it might be given."""

    def __init__(self, sighting: Face) -> None:
        looks = sighting.looks
        self.costs: list[float] = (-np.log(np.maximum(looks / looks.max(), math.exp(-MISREAD)))).tolist()
        named = sighting.card is not None
        self.names = [DECK[n] for n in (-looks).argsort()[:3].tolist() if named and self.costs[n] < 5]
        self.weight = min(MISREAD, 1 - math.log(1.0001 - sighting.presence)) if named else 1.0
        self.clear = is_clear(sighting)

    def cost(self, card: Card | None) -> float:
        return self.weight if card is None else min(self.costs[card.number], self.weight)

    def resembles(self, card: Card | None) -> bool:
        """Whether that card could be misread as this."""
        return card is not None and any(confusable(name, card) for name in self.names[:1])


def is_clear(sighting: Face, least: float = _CLEAR) -> bool:
    """By its looks alone, with no help from what ought to lie there."""
    return bool(sighting.card and sighting.looks[sighting.card.number] > least and sighting.presence > 0.98)


def without_doubles(reading: Reading) -> Reading:
    """Where a name shows twice, the less certain card is taken for its runner-up, unless it is beyond doubt."""
    surest: dict[int, Face] = {}
    for face in sorted(reading.faces, key=lambda face: face.looks.max()):
        surest[int(face.looks.argmax())] = face

    def demoted(face: Face) -> Face:
        name = int(face.looks.argmax())
        if surest[name] is face or face.card is None or is_clear(face, BEYOND_DOUBT):
            return face
        looks = face.looks.copy()
        looks[name] = 0.1 * np.partition(looks, -2)[-2]
        looks *= 0.9 / looks.sum()
        return replace(face, card=DECK[looks.argmax()], looks=looks, chances=looks)

    return reading.with_faces(demoted) if len(surest) < len(reading.faces) else reading


def confusable(first: Card, second: Card) -> bool:
    return first.is_red == second.is_red and (first.rank == second.rank or first.suit == second.suit)


class Scene:
    """A reading whose piles have been matched with the table's columns."""

    def __init__(
        self, columns: Sequence[Pile], order: Sequence[int], foundations: Sequence[Pile], waste: Pile, partial: bool
    ) -> None:
        """`order` says which of the table's columns each of `columns` is."""
        self.order, self.partial = order, partial
        self.piles = [columns[order.index(number)] for number in range(len(columns))]
        self.columns = [[Seen(face) for face in pile.faces] for pile in self.piles]
        self.foundations = [Seen(pile.faces[-1]) for pile in foundations]
        self.waste = [Seen(face) for face in waste.faces]
        self._absence = 0.3 if partial else 1.0
        self.column_fit = cache(self._column_fit)
        self.foundation_fit = cache(self._foundation_fit)

    @property
    def everything(self) -> list[Seen]:
        return [*(seen for column in self.columns for seen in column), *self.foundations, *self.waste]

    def misfit(self, table: Table) -> float:
        columns = sum(self.column_fit(number, column)[0] for number, column in enumerate(table.columns))
        return columns + self.foundation_fit(table.foundations)[0] + self._waste_fit(table.waste)[0]

    def matches(self, table: Table) -> Iterator[tuple[Seen, Card | None]]:
        """Each deciding sighting, with the card that the table has in its place."""
        for number, column in enumerate(table.columns):
            yield from zip(self.columns[number], self.column_fit(number, column)[1], strict=True)
        yield from zip(self.foundations, self.foundation_fit(table.foundations)[1], strict=True)
        yield from zip(self.waste[-1:], self._waste_fit(table.waste)[1], strict=True)

    def unexplained(self, table: Table) -> list[Seen]:
        """The clear sightings that are not even a misreading of the table."""
        return [seen for seen, card in self.matches(table) if seen.clear and not seen.resembles(card)]

    def still_to_build(self, table: Table) -> int:
        return sum(max(s.names[0].rank - table.height(s.names[0].suit), 0) for s in self.foundations if s.names)

    def _column_fit(self, number: int, column: Column) -> tuple[float, Cards]:
        seen, pile, up = self.columns[number], self.piles[number], column.up
        if len(seen) == len(up) and not any(sighting.cost(card) for sighting, card in zip(seen, up, strict=True)):
            return self._miscount(column, pile), up
        absent = [0.0 if card is None else ABSENT_COVERED * self._absence for card in up]
        if up and up[-1]:
            absent[-1] = ABSENT_TOP * self._absence
        # The cheapest way to line the sightings up with the cards, in order.
        row: list[tuple[float, Cards]] = [(sum(absent[:count]), ()) for count in range(len(up) + 1)]
        for sighting in seen:
            last, row = row, [(row[0][0] + sighting.weight, (*row[0][1], None))]
            for depth, card in enumerate(up):
                options = (
                    (last[depth][0] + sighting.cost(card), (*last[depth][1], card)),
                    (last[depth + 1][0] + sighting.weight, (*last[depth + 1][1], None)),
                    (row[depth][0] + absent[depth], row[depth][1]),
                )
                row.append(min(options, key=lambda option: option[0]))
        return row[-1][0] + self._miscount(column, pile), row[-1][1]

    def _miscount(self, column: Column, pile: Pile) -> float:
        if column.down is None or pile.down is None or self.partial:
            return 0.0
        unturned = column.up == (None,) and not pile.faces
        return min(abs(len(column.down) + unturned - pile.down), 2) * (1.0 if pile.counted else 0.35)

    def _foundation_fit(self, tops: tuple[Card, ...]) -> tuple[float, Cards]:
        free = list(tops)
        cards: list[Card | None] = [None] * len(self.foundations)
        costs = [seen.weight for seen in self.foundations]
        options = [
            (seen.cost(card) + extra - 0.01 * seen.resembles(card), number, top, card)
            for number, seen in enumerate(self.foundations)
            for top in tops
            for card, extra in [(top, 0.0), (Card(max(top.rank - 1, 1), top.suit), LIFTED + 1)]
        ]
        for cost, number, top, card in sorted(options):
            if top in free and cards[number] is None:
                free.remove(top)
                cards[number], costs[number] = card, cost
        return sum(costs) + ABSENT_PILE * self._absence * len(free), tuple(cards)

    def _waste_fit(self, waste: Cards) -> tuple[float, Cards]:
        if not self.waste:
            return (min(len(waste), 2) * LIFTED * self._absence, ())
        seen, top = self.waste[-1], waste[-1] if waste else None
        if len(waste) > 1 and seen.cost(waste[-2]) + LIFTED < seen.cost(top):
            return seen.cost(waste[-2]) + LIFTED, (waste[-2],)
        return seen.cost(top), (top,)
