"""How well each card has been seen, and how well the stock's order is known."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from kabal.referee.passes import Passes
from kabal.referee.places import Places
from kabal.referee.scene import MISREAD, Scene, Seen
from kabal.rules import DECK, Card
from kabal.rules.klondike import Table
from kabal.rules.klondike.moves import COLUMNS
from kabal.vision.arrays import Floats
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Face

_PLAYERS_WORD = 100.0


@dataclass
class Memory:
    # support[a, b] is the evidence, in nats, that the card called a is not really b.
    support: Floats = field(default_factory=lambda: np.zeros((52, 52)))
    on_waste: list[Card] = field(default_factory=list)  # seen lying in that order, in the waste's fan
    passes: Passes = field(default_factory=Passes)
    places: Places = field(default_factory=Places)
    order: Sequence[int] = tuple(range(COLUMNS))  # the columns as they last lay, from the left
    _misread: dict[Card, Card] = field(default_factory=dict)  # by the player's word

    def learn(self, scene: Scene, table: Table) -> None:
        self.order = self.order if scene.partial else scene.order
        pairs = [(card.number, seen.costs) for seen, card in scene.matches(table) if card and seen.names]
        if pairs:
            cards, costs = map(np.array, zip(*pairs, strict=True))
            margins = costs - costs[np.arange(len(cards)), cards, None]
            # A fixed camera repeats its errors, so many looks count for little more than the best one.
            grown = np.minimum(self.support[cards] + 0.25 * margins, 1.5 * margins)
            self.support[cards] = np.maximum(np.maximum(self.support[cards], margins), grown)
        fan = [seen.names[0] for seen in scene.waste[-3:] if seen.clear]
        self.on_waste = fan if tuple(fan) == table.waste[-len(fan) :] else []

    def trust(self, card: Card) -> None:
        """For a card that a saved game names."""
        self.support[card.number] = MISREAD

    def take_word(self, card: Card, really: Card) -> None:
        self.support[really.number] = _PLAYERS_WORD
        self._misread[card] = really

    def with_players_word(self, reading: Reading) -> Reading:
        """The camera goes on misreading a card that the player has corrected, so its name stands for both."""

        def corrected(face: Face) -> Face:
            if face.card is None or face.card not in self._misread:
                return face
            looks = face.looks.copy()
            looks[[face.card.number, self._misread[face.card].number]] = looks[face.card.number] / 2
            return replace(face, looks=looks)

        return reading.with_faces(corrected) if self._misread else reading

    def has_seen(self, card: Card) -> bool:
        return bool(self.support[card.number].any())

    def recognises(self, seen: Seen, card: Card) -> bool:
        """Whether that is the card beyond doubt: by its looks now, or with the help of a clear look before."""
        return seen.names[:1] == [card] and (seen.clear or (self.firmness(card) > 6 and seen.weight > 4))

    def is_pinned(self, card: Card) -> bool:
        return bool(self.support[card.number].min() >= _PLAYERS_WORD)

    def against(self, card: Card, other: Card) -> float:
        return float(self.support[card.number, other.number])

    def doubts(self, card: Card) -> list[Card]:
        """What else a card that has been seen might be."""
        support = self.support[card.number]
        if not self.has_seen(card):
            return []
        return [DECK[n] for n in np.argsort(support)[:3] if n != card.number and support[n] < 0.7 * MISREAD]

    def firmness(self, card: Card) -> float:
        return float(np.partition(self.support[card.number], 1)[1])
