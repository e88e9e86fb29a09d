"""A position, and the moves that lead on from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import le
from typing import Any, ClassVar

from kabal.rules.cards import DECK, KING, Card, Suit, stack_under
from kabal.rules.errors import NotationError, Problem
from kabal.rules.fouls import Foul, IllegalMoveError, Rule, foul_between
from kabal.rules.freecell.moves import CELL, COLUMNS, FOUNDATION, Move
from kabal.rules.freecell.settings import STANDARD, FreeCellRules
from kabal.rules.notation import names

Pile = tuple[Card, ...]
DEALT = (7, 7, 7, 7, 6, 6, 6, 6)  # cards in each column


@dataclass(frozen=True, slots=True)
class Table:
    game: ClassVar[str] = "freecell"
    holds_twins: ClassVar[bool] = False
    columns: tuple[Pile, ...] = ((),) * COLUMNS  # the playable card last
    cells: Pile = ()
    foundations: Pile = ()  # the top cards

    def __post_init__(self) -> None:
        if len(self.columns) != COLUMNS:
            raise NotationError(Problem.COLUMNS, len(self.columns))
        object.__setattr__(self, "cells", tuple(sorted(self.cells)))
        object.__setattr__(self, "foundations", tuple(sorted(self.foundations, key=lambda top: top[::-1])))

    @classmethod
    def deal(cls, deck: Sequence[Card]) -> "Table":
        """Row by row, from the left."""
        return cls(tuple(tuple(deck[column::COLUMNS]) for column in range(COLUMNS)))

    @property
    def is_won(self) -> bool:
        return all(self.height(suit) == KING for suit in Suit) and not self.loose_cards()

    @property
    def is_dealt(self) -> bool:
        """Some deal from the right."""
        is_bare = not self.cells and not self.foundations
        return is_bare and tuple(map(len, self.columns)) in (DEALT, DEALT[::-1]) and self.is_whole

    @property
    def is_misdealt(self) -> bool:
        """Whether more cards lie out of order than the deal gave their columns, from whichever side it began."""
        unmoved = [len(column) - len(last_run(column)) + 1 for column in self.columns]
        ways = (zip(unmoved, dealt, strict=True) for dealt in (DEALT, DEALT[::-1]))
        return self.is_whole and all(any(count > most for count, most in way) for way in ways)

    @property
    def is_half_dealt(self) -> bool:
        """Whether more cards would make it a deal."""
        lengths = [len(column) for column in self.columns]
        fits = any(all(map(le, lengths, dealt)) for dealt in (DEALT, DEALT[::-1]))
        return fits and sum(lengths) < len(DECK) and not self.cells and not self.foundations

    @property
    def is_whole(self) -> bool:
        """Whether each card of the deck is there, once."""
        return sorted(self.loose_cards() + self.built_cards()) == sorted(DECK)

    def admits(self, other: "Table") -> bool:
        """Nothing is hidden, so no other table can be the same."""
        return self == other

    shows_as = admits

    def renamed(self, names: Mapping[Card, Card]) -> "Table":
        *columns, cells, tops = (
            tuple(names.get(card, card) for card in pile) for pile in (*self.columns, self.cells, self.foundations)
        )
        return Table(tuple(columns), cells, tops)

    def gist_of(self, move: Move) -> object:
        return move, self.source_of(move)

    def source_of(self, move: Move) -> int | None:
        return self.column_of(move.card)

    def to_json(self) -> dict[str, Any]:
        columns = [{"down": 0, "up": names(column)} for column in self.columns]
        return {
            "game": self.game,
            "columns": columns,
            "cells": names(self.cells),
            "foundations": names(self.foundations),
        }

    def height(self, suit: Suit) -> int:
        """The rank that the suit's foundation has reached."""
        return max([0] + [rank for rank, other in self.foundations if other == suit])

    def column_of(self, card: Card) -> int | None:
        return next((number for number, column in enumerate(self.columns) if card in column), None)

    def beneath(self, card: Card) -> Card | None:
        """In its column."""
        return next((lower for column in self.columns for lower, upper in pairwise(column) if upper == card), None)

    def loose_cards(self) -> Pile:
        return (*(card for column in self.columns for card in column), *self.cells)

    def built_cards(self) -> Pile:
        return tuple(card for top in self.foundations for card in stack_under(top))

    def missing_cards(self) -> Pile:
        there = {*self.loose_cards(), *self.built_cards()}
        return tuple(card for card in DECK if card not in there)

    def longest_run(self, rules: FreeCellRules, place: int) -> int:
        """That could be moved to that column card by card."""
        empty = sum(not column for number, column in enumerate(self.columns) if number != place)
        return (max(rules.cells - len(self.cells), 0) + 1) << empty

    def moves(self, rules: FreeCellRules = STANDARD) -> Iterator[Move]:
        """Every legal move."""
        for card in (*self.cells, *(card for column in self.columns for card in last_run(column))):
            fitting = (n for n, column in enumerate(self.columns) if not column or card.fits_on(column[-1]))
            yield from (
                move for place in (*fitting, CELL, FOUNDATION) if not self.foul(move := Move(card, place), rules)
            )

    def foul(self, move: Move, rules: FreeCellRules = STANDARD) -> Foul | None:
        """The rule that the move would break."""
        (card, place), run = move, self.run_from(move.card)
        if not run and card not in self.foundations:
            return Foul(Rule.BURIED, (card,))
        if not run:
            return Foul(Rule.TAKE_BACK, (card,))
        if len(run) > 1 and place >= CELL:
            return Foul(Rule.BURIED, run[:2])
        if misfit := next(((upper, lower) for lower, upper in pairwise(run) if not upper.fits_on(lower)), None):
            return Foul(Rule.RUN, misfit)
        if place == FOUNDATION:
            below = (top for top in self.foundations if top.suit == card.suit)
            return None if card.rank == self.height(card.suit) + 1 else Foul(Rule.FOUNDATION, (card, *below))
        if place == CELL:
            return Foul(Rule.CELLS, (card,)) if len(self.cells) >= rules.cells or card in self.cells else None
        if self.columns[place] and (foul := foul_between(card, self.columns[place][-1], "down")):
            return foul
        return Foul(Rule.CELLS, run[:2]) if len(run) > self.longest_run(rules, place) else None

    def play(self, move: Move, rules: FreeCellRules = STANDARD) -> "Table":
        """The table after a legal move."""
        if foul := self.foul(move, rules):
            raise IllegalMoveError(foul)
        return self.force(move, rules)

    def force(self, move: Move, rules: FreeCellRules = STANDARD) -> "Table":
        """Whether or not it is legal. Only to a column do the cards on it come along."""
        cards = (move.place < CELL and self.run_from(move.card)) or (move.card,)
        return self.without(cards).laying(cards, move.place)

    def without(self, cards: Pile) -> "Table":
        """They lie together, in that order."""
        first, number = cards[0], self.column_of(cards[0])
        if number is not None:
            column = self.columns[number]
            start = column.index(first)
            return self.with_column(number, column[:start] + column[start + len(cards) :])
        if first in self.cells:
            return replace(self, cells=tuple(card for card in self.cells if card != first))
        beneath = stack_under(first)[-2:-1] * (first in self.foundations)
        return replace(self, foundations=(*(top for top in self.foundations if top != first), *beneath))

    def laying(self, cards: Pile, place: int, onto: Card | None = None) -> "Table":
        """A card that is built covers its own suit's foundation, unless it is laid `onto` another's."""
        if place < CELL:
            return self.with_column(place, self.columns[place] + cards)
        if place == CELL:
            return replace(self, cells=self.cells + cards)
        onto = onto or max((top for top in self.foundations if top.suit == cards[0].suit), default=None)
        return replace(self, foundations=(*(top for top in self.foundations if top != onto), *cards))

    def with_column(self, number: int, column: Pile) -> "Table":
        return Table((*self.columns[:number], column, *self.columns[number + 1 :]), self.cells, self.foundations)

    def run_from(self, card: Card) -> Pile:
        """The card and those on it. Empty where it lies in no column or cell."""
        column = next((column for column in self.columns if card in column), (card,) * (card in self.cells))
        return column[column.index(card) :] if column else ()


def last_run(column: Pile) -> Pile:
    start = max(len(column) - 1, 0)
    while start and column[start].fits_on(column[start - 1]):
        start -= 1
    return column[start:]
