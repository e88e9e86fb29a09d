"""What a face says for each name, and how well a fan of faces fits a row of cards. Costs are in nats."""

import math
from collections.abc import Mapping, Sequence

from kabal.rules import DECK, Card
from kabal.rules.cards import Cards
from kabal.vision.observation import Face

MISREAD = 10.0  # the most that one look can weigh
_OTHER_SUIT = 8.5  # the most that it can weigh against the other suit of its colour
_RIVAL = 7.0  # a name that costs less is worth a story
_UNNAMED = 1.0
LIFTED = 2.5  # a pile's top card is in the hand
_COVERED = 0.4  # a covered card does not show


class Evidence:
    """One face, by its looks alone. `corrected` holds the names that the player says the camera gets wrong."""

    __slots__ = ("costs", "names", "rest", "weight")

    def __init__(self, face: Face, corrected: Mapping[Card, Card]) -> None:
        self.costs: dict[Card, float] = {}
        self.names: list[Card] = []
        self.rest = self.weight = _UNNAMED  # the cost of any other name, and of there being no card here
        if face.card is None:
            return
        *first, other = (-face.looks).argsort()[:4].tolist()
        best = float(face.looks[first[0]])
        self.weight = min(MISREAD, 3.0 - math.log(1.0001 - face.presence)) if face.presence > 0.9 else 4 * face.presence
        self.rest = min(self.weight, math.log(best / (face.looks[other] + 1e-12)))
        for number in first:
            if (cost := math.log(best / (face.looks[number] + 1e-12))) < self.rest:
                self.costs[DECK[number]] = cost
        name = DECK[first[0]]
        twin = DECK[(3 - first[0] // 13) * 13 + first[0] % 13]
        self.costs |= {name: 0.0, twin: min(self.costs.get(twin, self.rest), _OTHER_SUIT)}
        if name in corrected:
            self.costs = {corrected[name]: 0.0} | self.costs | {corrected[name]: 0.0}
        self.names = [card for card, cost in self.costs.items() if cost < _RIVAL]

    @property
    def is_legible(self) -> bool:
        """Whether it is surely one of a few cards."""
        return bool(self.names) and self.rest > 6

    @property
    def is_clear(self) -> bool:
        return self.is_legible and all(self.costs[name] > 5 for name in self.names[1:])

    @property
    def is_beyond_doubt(self) -> bool:
        return self.is_clear and len(self.names) == 1

    def cost(self, card: Card | None) -> float:
        return self.weight if card is None else self.costs.get(card, self.rest)


def line_up(faces: Sequence[Evidence], cards: Cards) -> tuple[float, Cards]:
    """The cost of the cheapest way to pair them in order, and the card that each face is then."""
    if len(faces) == len(cards) and not any(face.cost(card) for face, card in zip(faces, cards, strict=True)):
        return 0.0, cards
    absent = [0.0 if card is None else _COVERED for card in cards]
    if cards and cards[-1]:
        absent[-1] = LIFTED
    row: list[tuple[float, Cards]] = [(sum(absent[:count]), ()) for count in range(len(cards) + 1)]
    for face in faces:
        last, row = row, [(row[0][0] + face.weight, (*row[0][1], None))]
        for depth, card in enumerate(cards):
            paired, unpaired = last[depth][0] + face.cost(card), last[depth + 1][0] + face.weight
            best = (paired, (*last[depth][1], card)) if paired <= unpaired else (unpaired, (*last[depth + 1][1], None))
            skipped = row[depth][0] + absent[depth]
            row.append((skipped, row[depth][1]) if skipped < best[0] else best)
    return row[-1]
