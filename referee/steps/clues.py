"""What the steps are aimed at, and what they need to know about the table that they start from."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from kabal.referee.events import Event
from kabal.referee.memory import Memory
from kabal.referee.record import Record
from kabal.referee.scene import Scene, Seen
from kabal.rules import Card
from kabal.rules.klondike import Table

Way = tuple[float, tuple[Event, ...]]  # a step's cost, and its events

RENAME = 1.0
TWIN = 4.0  # the most that speaks against two look-alike cards having been mixed up
OVERLOOKED = 3.5  # something that should have been seen was not


class Hands(NamedTuple):
    """What they have done since the table was last understood."""

    busy: float = 0.0  # seconds of motion
    may_have_drawn: bool = False  # they came near the stock, or it was not in view


@dataclass(frozen=True)
class Aim:
    """A place where the reading puts a card."""

    card: Card
    column: int | None  # None for its foundation
    seen: Seen | None  # None for a card that a foundation's top only implies
    depth: int = 0  # of the sighting in its column


class Clues:
    def __init__(self, scene: Scene, record: Record, memory: Memory, hands: Hands) -> None:
        self.scene, self.record, self.rules, self.memory = scene, record, record.rules, memory
        self.busy, self.may_have_drawn = hands
        self.doubts = cache(memory.doubts)
        self.aims = [
            Aim(name, number, seen, depth)
            for number, column in enumerate(scene.columns)
            for depth, seen in enumerate(column)
            for name in seen.names
        ]
        tops = {name: seen for seen in scene.foundations for name in seen.names}
        implied = {Card(rank, top.suit) for top in tops for rank in range(1, top.rank + 1)}
        self.aims += [Aim(card, None, tops.get(card)) for card in sorted(implied)]


class Position:
    def __init__(self, table: Table, scene: Scene) -> None:
        self.table = table
        self.matches = list(scene.matches(table))
        self.talon = {*table.waste, *(table.stock if isinstance(table.stock, tuple) else ())}
        loose = set(filter(None, table.loose_cards()))
        self.built = set(table.built_cards()) - loose
        self.known = loose | self.built

    def may_be_drawn(self, card: Card) -> bool:
        return card in self.talon or card not in self.known
