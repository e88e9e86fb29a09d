"""Each way to look at a spread, as the layout network takes it."""

from collections.abc import Iterator
from typing import NamedTuple

from kabal.vision.arrays import Floats
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.klondike.features import MOST_PILES, features
from kabal.vision.layouts.sides import downward, sides


class View(NamedTuple):
    """A `Side`, with its features."""

    is_turned: bool
    cards: list[FoundCard]
    heaps: list[Heap]
    to_frame: Floats
    features: Floats


def views(spread: Spread) -> Iterator[View]:
    for side in sides(spread):
        if len(side.heaps) <= MOST_PILES:
            yield View(*side, features(side.heaps, side.to_frame, spread.size, downward(side.to_frame)))
