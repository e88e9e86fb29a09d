"""A position, perhaps partly unknown, and the moves that lead on from it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import combinations, pairwise
from typing import Any, ClassVar, NamedTuple

from kabal.rules.cards import ACE, DECK, KING, Build, Card, Cards, Suit, renamed, stack_under
from kabal.rules.errors import NotationError, Problem
from kabal.rules.fouls import Foul, IllegalMoveError, Rule, foul_between
from kabal.rules.klondike.moves import COLUMNS, DRAW, REDEAL, Move
from kabal.rules.klondike.settings import STANDARD, Rules
from kabal.rules.notation import names


class Uncounted(Enum):
    """A stock whose cards are not counted."""

    SEEN = auto()
    OUT_OF_VIEW = auto()


Stock = Cards | Uncounted  # the next card first


class Column(NamedTuple):
    down: Cards | None = ()  # bottom first; None where they cannot be counted
    up: Cards = ()

    @property
    def may_be_empty(self) -> bool:
        return not self.down and not self.up

    @property
    def awaits_card(self) -> bool:
        """Whether its last card has been freed, but not seen yet."""
        return len(self.up) == 1 and self.up[0] is None

    def renamed(self, names: Mapping[Card, Card]) -> "Column":
        return Column(self.down and renamed(self.down, names), renamed(self.up, names))

    def keeping(self, count: int) -> "Column":
        """With only its first `count` face-up cards. A card that is freed is turned."""
        if count or not self.down:
            return Column(self.down, self.up[:count])
        return Column(self.down[:-1], self.down[-1:])


@dataclass(frozen=True, slots=True)
class Table:
    game: ClassVar[str] = "klondike"
    holds_twins: ClassVar[bool] = True
    columns: tuple[Column, ...] = (Column(),) * COLUMNS
    foundations: tuple[Card, ...] = ()  # the top cards
    waste: Cards = ()  # the playable card last
    stock: Stock = ()
    pass_number: int = 1

    def __post_init__(self) -> None:
        if len(self.columns) != COLUMNS:
            raise NotationError(Problem.COLUMNS, len(self.columns))
        object.__setattr__(self, "foundations", tuple(sorted(self.foundations, key=lambda top: top[::-1])))

    @classmethod
    def deal(cls, deck: Sequence[Card]) -> "Table":
        """The first card is column 1, the next two column 2, and so on; the last 24 are the stock."""
        piles = [tuple(deck[n * (n + 1) // 2 :][: n + 1]) for n in range(COLUMNS)]
        return cls(tuple(Column(pile[:-1], pile[-1:]) for pile in piles), stock=tuple(deck[28:]))

    @property
    def is_won(self) -> bool:
        return self.foundations == _KINGS and not self.waste and all(c.may_be_empty for c in self.columns)

    @property
    def has_stock(self) -> bool:
        """Whether cards are known to be left in it."""
        return self.stock not in ((), Uncounted.OUT_OF_VIEW)

    @property
    def is_dealt(self) -> bool:
        """Whether it is a fresh deal, from which nothing has been drawn."""
        shapes = [(len(down or ()), len(up)) for down, up in self.columns]
        return sorted(shapes) == [(n, 1) for n in range(COLUMNS)] and not self.foundations and not self.waste

    def to_json(self) -> dict[str, Any]:
        stock = self.stock
        return {
            "columns": [
                {"down": None if down is None else _counted(down), "up": names(up)} for down, up in self.columns
            ],
            "foundations": names(self.foundations),
            "waste": names(self.waste),
            "stock": (_counted(stock) or False) if isinstance(stock, tuple) else stock == Uncounted.SEEN or None,
            "pass": self.pass_number,
        }

    def shows_as(self, other: "Table") -> bool:
        """Whether the face-up cards that are known here lie so in the other's columns."""
        return all(_admits(a.up, b.up) for a, b in zip(self.columns, other.columns, strict=True))

    def admits(self, other: "Table") -> bool:
        """Whether the other is this position, though it may name cards that are unknown here."""
        pairs = zip(self.columns, other.columns, strict=True)
        return (
            (self.foundations, self.pass_number) == (other.foundations, other.pass_number)
            and (isinstance(other.stock, Uncounted) or _admits(self.waste, other.waste))
            and _admits(self.stock, other.stock)
            and all(a == Column(None) or (_admits(a.down, b.down) and _admits(a.up, b.up)) for a, b in pairs)
        )

    def renamed(self, names: Mapping[Card, Card]) -> "Table":
        return Table(
            tuple(column.renamed(names) for column in self.columns),
            tuple(names.get(top, top) for top in self.foundations),
            renamed(self.waste, names),
            renamed(self.stock, names) if isinstance(self.stock, tuple) else self.stock,
            self.pass_number,
        )

    def height(self, suit: Suit) -> int:
        """The rank that the suit's foundation has reached."""
        return max([0] + [rank for rank, other in self.foundations if other == suit])

    def column_of(self, card: Card) -> int | None:
        """The column in which the card lies face up."""
        return next((n for n, column in enumerate(self.columns) if card in column.up), None)

    def gist_of(self, move: Move) -> object:
        return move, self.source_of(move)

    def source_of(self, move: Move) -> int | None:
        """The column that the move takes its card from."""
        return move.card and self.column_of(move.card)

    def loose_cards(self) -> Cards:
        """Every card that is counted and not on a foundation."""
        in_columns = (card for column in self.columns for card in (*(column.down or ()), *column.up))
        return (*in_columns, *self.waste, *(self.stock if isinstance(self.stock, tuple) else ()))

    def built_cards(self) -> tuple[Card, ...]:
        """Every card that the foundations' tops imply."""
        return tuple(card for top in self.foundations for card in stack_under(top))

    def with_column(self, number: int, column: Column) -> "Table":
        columns = (*self.columns[:number], column, *self.columns[number + 1 :])
        return Table(columns, self.foundations, self.waste, self.stock, self.pass_number)

    def moves(self, rules: Rules = STANDARD) -> list[Move]:
        """Every legal move."""
        return [*self.card_moves(rules), *(move for move in (DRAW, REDEAL) if not self.foul(move, rules))]

    def card_moves(self, rules: Rules = STANDARD) -> Iterator[Move]:
        for card in (*self.waste[-1:], *(card for c in self.columns for card in c.up), *self.foundations):
            if card:
                yield from (move for move in self.places_for(card, rules) if not self.foul(move, rules))

    def places_for(self, card: Card, rules: Rules) -> Iterator[Move]:
        """Where the card would fit, if it were free."""
        if self.height(card.suit) == card.rank - 1:
            yield Move.of(card)
        holders = _holders(card, rules.build)
        for number, (down, up) in enumerate(self.columns):
            if up[-1] in holders if up else card.rank == KING and not down:
                yield Move.of(card, number)

    def foul(self, move: Move, rules: Rules = STANDARD) -> Foul | None:
        """The rule that the move would break. Cards that are not known break none."""
        if move.card is None:
            return self._stock_foul(move, rules)
        return self.lifting_foul(move, rules) or self._laying_foul(move.card, move.column, rules)

    def play(self, move: Move, rules: Rules = STANDARD) -> "Table":
        """The table after a legal move."""
        if foul := self.foul(move, rules):
            raise IllegalMoveError(foul)
        return self.force(move, rules)

    def force(self, move: Move, rules: Rules = STANDARD) -> "Table":
        """The table after a move, legal or not."""
        if move == REDEAL:
            stock: Stock = self.waste + self.stock if isinstance(self.stock, tuple) else Uncounted.SEEN
            return Table(self.columns, self.foundations, (), stock, self.pass_number + 1)
        if move.card is None:
            if not isinstance(self.stock, tuple):
                return replace(self, waste=(*self.waste, None))
            drawn, left = self.stock[: rules.draw], self.stock[rules.draw :]
            return Table(self.columns, self.foundations, self.waste + drawn, left, self.pass_number)
        table, lifted = self.without(move.card, alone=move.column is None)
        if move.column is None:
            tops = list(table.foundations)
            if move.card.rank != ACE and table.height(move.card.suit):
                tops.remove(Card(table.height(move.card.suit), move.card.suit))
            return replace(table, foundations=(*tops, move.card))
        down, up = table.columns[move.column]
        return table.with_column(move.column, Column(down if up else down or (), up + lifted))

    def without(self, card: Card, alone: bool = False) -> tuple["Table", Cards]:
        """The table with the card lifted, and what came up: the card and, unless `alone`, those on it."""
        if (number := self.column_of(card)) is not None:
            column = self.columns[number]
            depth = column.up.index(card)
            if alone and card != column.up[-1]:
                return self.with_column(number, Column(column.down, _less(column.up, card))), (card,)
            return self.with_column(number, column.keeping(depth)), column.up[depth:]
        if card in self.foundations:
            beneath = [Card(card.rank - 1, card.suit)] * (card.rank > ACE)
            return replace(self, foundations=(*(t for t in self.foundations if t != card), *beneath)), (card,)
        stock = _less(self.stock, card) if isinstance(self.stock, tuple) else self.stock
        return replace(self, waste=_less(self.waste, card), stock=stock), (card,)

    def fouls(self, rules: Rules = STANDARD) -> list[Foul]:
        """What is wrong with the position itself, however it came about."""
        runs = (pair for column in self.columns for pair in pairwise(column.up))
        fouls = [foul for lower, upper in runs if lower and upper and (foul := foul_between(upper, lower, rules.build))]
        fouls += [Foul(Rule.FOUNDATION, (b, a)) for a, b in combinations(self.foundations, 2) if a.suit == b.suit]
        for card, count in Counter(filter(None, self.loose_cards())).items():
            if count > 1 or card in self.foundations:
                fouls.append(Foul(Rule.DUPLICATE, (card,)))
            elif card.rank < self.height(card.suit):
                fouls.append(Foul(Rule.FOUNDATION, (Card(self.height(card.suit), card.suit), card)))
        return fouls

    def _stock_foul(self, move: Move, rules: Rules) -> Foul | None:
        if move == REDEAL:
            if self.has_stock or not self.waste:
                return Foul(Rule.DRAW)
            if rules.passes is not None and self.pass_number >= rules.passes:
                return Foul(Rule.PASSES)
        elif self.stock == ():
            return Foul(Rule.DRAW)
        elif rules.table_first and (owed := self._owed_card(rules)):
            return Foul(Rule.TABLE_FIRST, (owed,))
        return None

    def _owed_card(self, rules: Rules) -> Card | None:
        """A card that must be played before drawing, under table-first."""
        for move in self.card_moves(rules):
            if move.card and (number := self.column_of(move.card)) is not None:
                down, up = self.columns[number]
                if move.column is None or (move.card == up[0] and (down or self.columns[move.column].up)):
                    return move.card
        return None

    def lifting_foul(self, move: Move, rules: Rules) -> Foul | None:
        """Why the move's card may not be taken from where it lies."""
        card, column = move.card, move.column
        assert card
        if (number := self.column_of(card)) is not None:
            up = self.columns[number].up
            run = up[up.index(card) :]
            if column is None:
                return Foul(Rule.BURIED, (card, *filter(None, run[-1:]))) if len(run) > 1 else None
            for lower, upper in pairwise(run):
                if lower and upper and not upper.fits_on(lower, rules.build):
                    return Foul(Rule.RUN, (upper, lower))
            return Foul(Rule.RUN, (card,)) if number == column or (rules.whole_runs and run != up) else None
        if card in self.foundations:
            return None if rules.take_back else Foul(Rule.TAKE_BACK, (card,))
        if self.waste[-1:] == (card,):
            return None
        return Foul(Rule.BURIED, (card, *filter(None, self.waste[-1:] if card in self.waste else ())))

    def _laying_foul(self, card: Card, column: int | None, rules: Rules) -> Foul | None:
        if column is None:
            height = self.height(card.suit)
            if height == card.rank - 1:
                return None
            return Foul(Rule.FOUNDATION, (card, Card(height, card.suit)) if height else (card,))
        down, up = self.columns[column]
        if up:
            return foul_between(card, up[-1], rules.build) if up[-1] else None
        return None if card.rank == KING and not down else Foul(Rule.KING, (card,))


_KINGS = tuple(Card(KING, suit) for suit in sorted(Suit))


@cache
def _holders(card: Card, build: Build) -> frozenset[Card]:
    return frozenset(other for other in DECK if card.fits_on(other, build))


def _counted(cards: Cards) -> list[str] | int:
    return names(cards) if any(cards) else len(cards)


def _admits(expected: object, told: object) -> bool:
    if not isinstance(expected, tuple) or not isinstance(told, tuple):
        return True
    return len(expected) == len(told) and all(a in (None, b) for a, b in zip(expected, told, strict=True))


def _less(cards: Cards, card: Card) -> Cards:
    return tuple(other for other in cards if other != card)
