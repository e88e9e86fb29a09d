"""Cards that were left lying together by a game, and have no part in it."""

import numpy as np

from kabal.vision.layouts.klondike.features import Part
from training.arrangements.blocks import Placed, stack
from training.chance import Chance

_CLEAR, _FROM_THE_TALON, _FARTHEST = 2.0, 4.0, 6.5  # card widths


def spare_cards(chance: Chance, piles: list[Placed]) -> list[Placed]:
    """Fanned or heaped. Close to the stock they would be the waste, so they never lie there."""
    cards, step = chance.sample(range(52), chance.randint(2, 9)), chance.uniform(0.2, 0.55)
    fan = chance.choices([(step, 0), (-step, 0), (0, step), (0, 0)], [4, 1, 2, 3])[0]
    mess = chance.spread(0.01, 0.06) if any(fan) else chance.spread(0.03, 0.25)
    block = stack(chance, Part.STRAY, cards, [fan] * len(cards), mess, chance.gauss(0, chance.choice([0.03, 0.4])))
    places = [(pile.part, at) for pile in piles for at in (pile.head, *((card.x, card.y) for card in pile.cards))]
    taken = np.array([at for _, at in places])
    room = [_FROM_THE_TALON if part in (Part.STOCK, Part.WASTE) else _CLEAR for part, _ in places]
    for _ in range(10):
        x, y = map(chance.uniform, taken.min(axis=0) - _FARTHEST, taken.max(axis=0) + _FARTHEST)
        [spare] = block.shifted(x, y).piles
        if all((np.hypot(*(taken - (card.x, card.y)).T) > room).all() for card in spare.cards):
            return [spare]
    return []
