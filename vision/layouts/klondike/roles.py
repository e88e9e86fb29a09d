"""How unlikely a pile is in each part of the game, by its looks alone. Costs are in nats."""

from dataclasses import dataclass
from itertools import pairwise

from kabal.rules.cards import KING
from kabal.vision.cards.faces import is_run, likely_cards
from kabal.vision.cards.piles import Heap

NEVER = 50.0
_FOUNDATION_RANKS = {1: 0.0, 2: 0.4, 3: 0.7, KING: 0.5}  # low foundations are the commonest, and finished ones


@dataclass
class Costs:
    column: float
    stock: float
    waste: float
    foundation: float
    stray: float


def costs_by_looks(heap: Heap, outlying: bool) -> Costs:
    """`outlying` piles lie far from the rest, or at the frame's edge."""
    wide, long = heap.spread
    cards = likely_cards(heap)
    if not heap.faces:
        fanned = long > 0.22 and long > wide
        stray = 1.5 if outlying or max(card.presence for card in heap.backs) < 0.7 else 3.5
        return Costs(1.0 if fanned else 2.5, 2.5 if fanned else 0.0, NEVER, NEVER, stray)
    if not cards and not heap.backs:
        return Costs(2.5, NEVER, 2.5, NEVER, 1.5)  # a joker, or a card that cannot be read
    faint = all(card.presence < 0.8 for card in heap.faces + heap.backs)
    stray = 0.5 if faint else 2.5 if outlying else 5.0
    if heap.backs and heap.faces[0].centre[1] - heap.backs[0].centre[1] > 0.07:
        return Costs(0.0, NEVER, 5.0, 5.0 if cards else NEVER, stray + 2)
    if not cards:
        return Costs(2.5, 1.0, 2.5, NEVER, stray)
    foundation = _FOUNDATION_RANKS.get(cards[-1].rank, 1.0)
    if len(cards) == 1:
        untidy = len(heap.faces) > 1
        return Costs((0.3 if cards[0].rank == KING else 0.7) + untidy, NEVER, 1.2 - 0.7 * untidy, foundation, stray)
    rising = sum(b.suit == a.suit and 0 < b.rank - a.rank <= 2 for a, b in pairwise(cards))
    fitting = sum(is_run([a, b]) for a, b in pairwise(cards))
    pairs = len(cards) - 1
    foundation += 1.5 * (pairs - rising) - rising + fitting
    if wide > long:
        return Costs(3.0 + rising, NEVER, 0.5 * rising, foundation, stray)
    return Costs(2 * rising + 0.8 * (pairs - fitting), NEVER, 1.5 + fitting + rising, foundation, stray + pairs)
