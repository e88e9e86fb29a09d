"""The table as the referee holds it: a foundation is a pile at a place, and the talon may be in doubt."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from kabal.referee.klondike.talon import Talon
from kabal.referee.klondike.talon.lines import Line
from kabal.rules import DECK, Card, Suit
from kabal.rules.cards import KING, Build
from kabal.rules.klondike import Column, Table

Stack = tuple[Card, ...]
FOUNDATIONS = len(Suit)


@dataclass(frozen=True, eq=False)
class Belief:
    columns: tuple[Column, ...]
    foundations: tuple[Stack, ...]
    talon: Talon

    @cached_property
    def key(self) -> Hashable:
        return self.columns, self.foundations, self.talon.key

    @cached_property
    def table(self) -> Table:
        return self.table_with(self.talon.best)

    @cached_property
    def known(self) -> frozenset[Card]:
        laid = (card for down, up in self.columns for card in (*(down or ()), *up))
        return self.talon.known.union(filter(None, laid), *self.foundations)

    def table_with(self, line: Line) -> Table:
        tops = tuple(stack[-1] for stack in self.foundations if stack)
        return Table(self.columns, tops, line.waste, self.talon.stock_of(line), line.passes)

    def with_column(self, number: int, column: Column) -> "Belief":
        return Belief((*self.columns[:number], column, *self.columns[number + 1 :]), self.foundations, self.talon)

    def with_stack(self, number: int, stack: Stack) -> "Belief":
        return Belief(self.columns, (*self.foundations[:number], stack, *self.foundations[number + 1 :]), self.talon)

    def with_talon(self, talon: Talon) -> "Belief":
        return replace(self, talon=talon)

    def with_face(self, number: int, depth: int, card: Card) -> "Belief":
        """Names the face-up card at that depth of a column."""
        down, up = self.columns[number]
        return self.with_column(number, Column(down, (*up[:depth], card, *up[depth + 1 :])))

    def renamed(self, names: Mapping[Card, Card]) -> "Belief":
        foundations = tuple(tuple(names.get(card, card) for card in stack) for stack in self.foundations)
        return Belief(tuple(column.renamed(names) for column in self.columns), foundations, self.talon.renamed(names))


def is_open(stack: Stack) -> bool:
    """Whether the foundation is begun, and not finished. Some turn a finished one over, or take it away."""
    return 0 < len(stack) < KING


def may_lack_a_card(upper: Card, lower: Card, placed: Collection[Card | None], build: Build) -> bool:
    """Whether a card that is not `placed` elsewhere could lie unread between the two."""
    return any(upper.fits_on(card, build) and card.fits_on(lower, build) for card in DECK if card not in placed)
