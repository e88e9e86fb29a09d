"""How well each card has been seen, and how well the stock's order is known."""

from dataclasses import dataclass, field

import numpy as np

from kabal.referee.events import Event, Kind
from kabal.referee.scene import MISREAD, Scene
from kabal.rules import DECK, DRAW, REDEAL, Card, Table
from kabal.vision.arrays import Floats

_PLAYERS_WORD = 100.0


@dataclass
class Memory:
    # support[a, b] is the evidence, in nats, that the card called a is not really b.
    support: Floats = field(default_factory=lambda: np.zeros((52, 52)))
    on_waste: list[Card] = field(default_factory=list)  # seen there lately, with no doubt about the order
    order_is_sure: bool = False  # a whole pass was followed draw by draw
    _pass_is_clean: bool = True

    def learn(self, scene: Scene, table: Table) -> None:
        for seen, card in scene.matches(table):
            if card and seen.names:
                # A fixed camera repeats its errors, so many looks count for little more than the best one.
                margin = np.array(seen.costs) - seen.costs[card.number]
                known = self.support[card.number]
                grown = np.minimum(known + 0.25 * margin, 1.5 * margin)
                self.support[card.number] = np.maximum.reduce([known, margin, grown])
        shown = [seen.names[0] for seen in scene.waste if seen.clear]
        self.on_waste = [card for card in table.waste[-3:] if card and card in self.on_waste + shown]

    def follow(self, events: list[Event]) -> None:
        draws = sum(event.move == DRAW for event in events)
        if draws > 1 or any(event.kind in (Kind.CORRECTION, Kind.GAP) for event in events):
            self._pass_is_clean = self.order_is_sure and not any(e.unseen or e.kind == Kind.GAP for e in events)
            self.order_is_sure = self._pass_is_clean
            self.on_waste = []
        if any(event.move == REDEAL for event in events):
            self.order_is_sure, self._pass_is_clean = self._pass_is_clean, True

    def trust(self, card: Card) -> None:
        """For a card that a saved game names."""
        self.support[card.number] = MISREAD

    def take_word(self, card: Card) -> None:
        self.support[card.number] = _PLAYERS_WORD

    def is_pinned(self, card: Card) -> bool:
        return bool(self.support[card.number].min() >= _PLAYERS_WORD)

    def against(self, card: Card, other: Card) -> float:
        return float(self.support[card.number, other.number])

    def doubts(self, card: Card) -> list[Card]:
        """What else a card that has been seen might be."""
        support = self.support[card.number]
        if not support.any():
            return []
        return [DECK[n] for n in np.argsort(support)[:3] if n != card.number and support[n] < 0.7 * MISREAD]

    def firmness(self, card: Card) -> float:
        return float(np.partition(self.support[card.number], 1)[1])
