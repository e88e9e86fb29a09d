"""All the cards that one picture shows, before anything is known of the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kabal.vision.arrays import Floats
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.observation import Flaw, Point


class Beneath(NamedTuple):
    """A row for each column."""

    backs: Floats  # the chance of each number of them
    covered: Floats  # the chance that a face lies there too, of which too little shows for it to be found


@dataclass(frozen=True, eq=False)
class Spread:
    """The cards lie on a plane whose unit is a card's width. Its y runs along the cards, to the player or away."""

    cards: list[FoundCard]  # all that may be there, however faint
    to_frame: Floats  # from that plane to the picture's pixels
    size: tuple[int, int]  # of the picture
    find_flaws: Callable[[], Sequence[Flaw]] = tuple  # of the view; it takes time, and is seldom wanted
    find_glare: Callable[[], Sequence[Point]] = tuple  # the middles of the cards that it washes out
    # Takes a plane's `to_frame`, and columns on it. It is None where there are no pixels to ask.
    find_beneath: Callable[[Floats, Sequence[Heap]], Beneath] | None = None
