"""Face-up cards that are spread out to be read in their order, whatever game they are for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kabal.rules import Card
from kabal.vision.arrays import Floats, cross, groups_of, length, project, unit
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.cards.spread import Spread

_ROW_STEP, _ROW_LEVEL = 0.92, 0.45  # card widths to the next card, across and along
_COLUMN_LINE, _COLUMN_STEP = 0.5, 0.7 * CARD_HEIGHT
_IN_LINE = 0.7  # card widths
_MAY_BE = 0.001


class Fan(NamedTuple):
    cards: tuple[FoundCard, ...]  # the top card last

    @property
    def reach(self) -> Floats:
        return np.asarray(self.cards[-1].centre - self.cards[0].centre)

    @property
    def middle(self) -> Floats:
        return np.asarray(np.mean([card.centre for card in self.cards], axis=0))


def fans_in(spread: Spread) -> list[Fan]:
    """From the player's left. They fan cards towards themselves or to their right, which tells where they sit."""
    cards = [card for card in spread.cards if card.is_there and card.chances is not None]
    if not cards:
        return []
    centres, axes = np.array([card.centre for card in cards]), np.array([card.axis for card in cards])
    apart = centres - centres[:, None]
    across, along = abs(cross(apart, axes[:, None])), abs((apart * axes[:, None]).sum(axis=2))
    linked = ((across < _ROW_STEP) & (along < _ROW_LEVEL)) | ((across < _COLUMN_LINE) & (along < _COLUMN_STEP))
    fans = [_fan([cards[n] for n in group]) for group in groups_of(linked)]
    side = sum(fan.reach[abs(fan.reach).argmax()] for fan in fans) or _downward(spread, centres[0])
    fans = [Fan(tuple(card.turned() for card in fan.cards)) if side < 0 else fan for fan in fans]
    return sorted(fans, key=lambda fan: fan.middle[0])


def in_reading_order(fans: Sequence[Fan]) -> list[FoundCard]:
    """Rows from the far one, or columns from the left. Fans that lie in line are one that has come apart."""
    way = int(sum((abs(fan.reach) for fan in fans), np.zeros(2)).argmax())
    middles = np.array([fan.middle[1 - way] for fan in fans])
    lines = sorted(groups_of(abs(middles - middles[:, None]) < _IN_LINE), key=lambda line: middles[line].mean())
    laid = ([card for number in line for card in fans[number].cards] for line in lines)
    return [card for line in laid for card in sorted(line, key=lambda card: card.centre[way])]


def as_cards_of(faces: Sequence[FoundCard], deck: Sequence[Card]) -> list[Card | None]:
    """The clearest are named first, and each card of the deck is used once. None is a face that fits none."""
    left, names = list(deck), dict[int, Card]()
    for number in sorted(range(len(faces)), key=lambda number: -faces[number].clarity):
        chances = faces[number].chances
        assert chances is not None
        if left and chances[(best := max(left, key=lambda card: chances[card.number])).number] > _MAY_BE:
            names[number] = left.pop(left.index(best))
    return [names.get(number) for number in range(len(faces))]


def _fan(cards: list[FoundCard]) -> Fan:
    centres = np.array([card.centre for card in cards])
    first, last = np.unravel_index(length(centres - centres[:, None]).argmax(), (len(cards), len(cards)))
    cards = sorted(cards, key=lambda card: card.centre @ unit(centres[last] - centres[first]))
    return Fan(tuple(cards[:: 1 if cards[-1].topmost >= cards[0].topmost else -1]))


def _downward(spread: Spread, place: Floats) -> float:
    """Above zero if the plane's y runs down the picture."""
    here, nearer = project(spread.to_frame, np.array([place, place + np.array([0, 1])]))
    return float(nearer[1] - here[1])
