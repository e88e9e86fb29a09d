"""A position, perhaps partly unknown, and the moves that lead on from it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any, ClassVar, NamedTuple

from kabal.rules.cards import DECK, KING, Card, Cards, filled, renamed
from kabal.rules.fouls import Foul, IllegalMoveError, Rule
from kabal.rules.game import InAnyTurn
from kabal.rules.notation import names
from kabal.rules.spider.moves import COLUMNS, DEAL, Move
from kabal.rules.spider.settings import STANDARD, SpiderRules

CARDS, STOCK = 104, 50
DEALT_DOWN = (5,) * 4 + (4,) * 6
_EARLY_RUN = 0.02  # cards miscounted, for each run taken off and each card still in the stock


class Column(NamedTuple):
    down: Cards = ()
    up: Cards = ()  # a card that has just been freed is among these, named or not

    def run(self, rules: SpiderRules) -> Cards:
        """The cards at its end that move together."""
        count = 1
        while count < len(self.up) and rules.joins(self.up[-count - 1], self.up[-count]):
            count += 1
        return self.up[-count:]

    def cards_from(self, card: Card | None) -> Cards:
        """The last one of that name, and those on it."""
        return self.up[-1 - self.up[::-1].index(card) :] if card in self.up else ()

    def shortened(self, count: int) -> "Column":
        up = self.up[: len(self.up) - count]
        return Column(self.down, up) if up else Column(self.down[:-1], self.down[-1:])


@dataclass(frozen=True, slots=True)
class Table:
    game: ClassVar[str] = "spider"
    holds_twins: ClassVar[bool] = True
    columns: tuple[Column, ...] = (Column(),) * COLUMNS
    stock: Cards = ()  # the next card first
    removed: tuple[Card, ...] = ()  # as far as they are known

    @classmethod
    def deal(cls, decks: Sequence[Card | None]) -> "Table":
        piles = (tuple(decks[number : CARDS - STOCK : COLUMNS]) for number in range(COLUMNS))
        return cls(tuple(Column(pile[:-1], pile[-1:]) for pile in piles), tuple(decks[CARDS - STOCK :]))

    @property
    def is_won(self) -> bool:
        return not self.stock and not any(column.up for column in self.columns)

    @property
    def is_dealt(self) -> bool:
        """From either side."""
        down, up = (tuple(map(len, piles)) for piles in zip(*self.columns, strict=True))
        return down in (DEALT_DOWN, DEALT_DOWN[::-1]) and set(up) == {1} and len(self.stock) == STOCK

    @property
    def cards_left(self) -> int:
        return min(len(self.loose_cards()), CARDS - len(self.removed))  # backs may have been miscounted

    @property
    def may_deal(self) -> bool:
        is_full = all(column.up for column in self.columns)
        return bool(self.stock) and (is_full or len(self.loose_cards()) - len(self.stock) < COLUMNS)

    def to_json(self) -> dict[str, Any]:
        def hidden(cards: Cards) -> object:
            return names(cards) if any(cards) else len(cards)

        columns = [{"down": hidden(down), "up": names(up)} for down, up in self.columns]
        return {"game": self.game, "columns": columns, "stock": hidden(self.stock), "removed": names(self.removed)}

    def loose_cards(self) -> Cards:
        return (*(card for down, up in self.columns for card in down + up), *self.stock)

    def built_cards(self) -> tuple[Card, ...]:
        return self.removed

    def unread_columns(self) -> list[int]:
        return [number for number, (_, up) in enumerate(self.columns) if up[-1:] == (None,)]

    def as_seen(self) -> "Table":
        """With no name for a card that lies face down."""
        columns = tuple(Column((None,) * len(down), up) for down, up in self.columns)
        return Table(columns, (None,) * len(self.stock), self.removed)

    def unseen_cards(self, rules: SpiderRules) -> list[Card]:
        """Where suits count alike, any of them stands for the others."""
        unseen = list(DECK * 2)
        for seen in filter(None, (*self.loose_cards(), *self.removed)):
            alike = [card for card in unseen if card.rank == seen.rank and rules.suit_of(card) == rules.suit_of(seen)]
            if alike:
                unseen.remove(seen if seen in alike else alike[0])
        return unseen

    def filled(self, names: Iterable[Card]) -> "Table":
        """Its unknown cards take those names, in order."""
        left = iter(names)
        columns = tuple(Column(filled(down, left), filled(up, left)) for down, up in self.columns)
        return Table(columns, filled(self.stock, left), self.removed)

    def gist_of(self, move: Move) -> object:
        """Its card may have been named anew since. One that lay alone may have been played before it showed."""
        column = self.columns[move.source]
        if len(column.up) == 1:
            return InAnyTurn(move.target)
        return move.source, len(column.cards_from(move.card)), move.target

    def admits(self, other: "Table") -> bool:
        """Whether the other is this table, with perhaps more of its cards named."""
        pairs = zip(self.loose_cards(), other.loose_cards(), strict=False)
        return self.shape == other.shape and all(card in (None, named) for card, named in pairs)

    def shows_as(self, other: "Table") -> bool:
        """A doubtful card may have been named anew in the course of the game, and the deal have begun on the right."""
        return self.shape == other.shape or (self.is_dealt and other.is_dealt)

    @property
    def shape(self) -> object:
        return [(len(down), len(up)) for down, up in self.columns], len(self.stock)

    def renamed(self, names: Mapping[Card, Card]) -> "Table":
        columns = tuple(Column(renamed(down, names), renamed(up, names)) for down, up in self.columns)
        return Table(columns, renamed(self.stock, names), tuple(names.get(card, card) for card in self.removed))

    def with_column(self, number: int, column: Column) -> "Table":
        return Table((*self.columns[:number], column, *self.columns[number + 1 :]), self.stock, self.removed)

    def with_up(self, number: int, up: Cards) -> "Table":
        return self.with_column(number, Column(self.columns[number].down, up))

    def moves(self, rules: SpiderRules = STANDARD) -> Iterator[Move]:
        """Every legal move."""
        for source, column in enumerate(self.columns):
            for card in filter(None, column.run(rules)):
                for target, (_, up) in enumerate(self.columns):
                    if not up or (up[-1] and up[-1].rank == card.rank + 1):
                        yield Move(source, card, target)
        if self.may_deal:
            yield DEAL

    def foul(self, move: Move, rules: SpiderRules = STANDARD) -> Foul | None:
        """The rule that the move would break."""
        if move.card is None:
            return None if self.may_deal else Foul(Rule.EMPTY if self.stock else Rule.DEAL)
        if not (cards := self.columns[move.source].cards_from(move.card)):
            return Foul(Rule.BURIED, (move.card,))
        if parted := next(((card, lower) for lower, card in pairwise(cards) if not rules.joins(lower, card)), None):
            return Foul(Rule.RUN, (parted[0], parted[1]) if parted[0] and parted[1] else (move.card,))
        up = self.columns[move.target].up
        if up and not (up[-1] and up[-1].rank == move.card.rank + 1):
            return Foul(Rule.RANK, tuple(filter(None, (move.card, up[-1]))))
        return None

    def play(self, move: Move, rules: SpiderRules = STANDARD) -> "Table":
        """The table after a legal move."""
        if foul := self.foul(move, rules):
            raise IllegalMoveError(foul)
        return self.force(move, rules)

    def force(self, move: Move, rules: SpiderRules = STANDARD) -> "Table":
        """Whether or not it is legal."""
        return self.laid(move).cleared(rules)

    def laid(self, move: Move) -> "Table":
        """Before any run is taken off."""
        if move.card is None:
            columns = (Column(down, up + self.stock[n : n + 1]) for n, (down, up) in enumerate(self.columns))
            return Table(tuple(columns), self.stock[COLUMNS:], self.removed)
        cards = self.columns[move.source].cards_from(move.card)
        lifted = self.with_column(move.source, self.columns[move.source].shortened(len(cards)))
        return lifted.with_up(move.target, lifted.columns[move.target].up + cards)

    def cleared(self, rules: SpiderRules) -> "Table":
        """Without its complete runs."""
        table = self
        for number, column in enumerate(self.columns):
            if len(column.up) >= KING and (last := column.up[-1]) and last.rank == 1 and len(column.run(rules)) == KING:
                table = table.taking_off(number, KING)
        return table

    def taking_off(self, number: int, count: int) -> "Table":
        column = self.columns[number]
        removed = (*self.removed, *filter(None, column.up[-count:]))
        return replace(self.with_column(number, column.shortened(count)), removed=removed)


def stock_beside(cards: int, cost: Callable[[int, int], float] = lambda stock, runs: 0.0) -> tuple[int, int]:
    """The others are whole rows and whole runs, so so many in the columns leave one answer. Also how far off it is.

    `cost` is what else speaks against an answer, in cards miscounted.
    """
    ways = product(range(STOCK, -1, -COLUMNS), range(CARDS // KING + 1))
    misses = ((stock, runs, abs(CARDS - cards - stock - KING * runs)) for stock, runs in ways)
    stock, _, miss = min(misses, key=lambda way: way[2] + (_EARLY_RUN * way[0] + 0.01) * way[1] + cost(*way[:2]))
    return stock, miss
