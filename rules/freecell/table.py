"""A position, and the moves that lead on from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from kabal.rules.cards import KING, Card, Suit, stack_under
from kabal.rules.errors import NotationError, Problem
from kabal.rules.fouls import Foul, IllegalMoveError, Rule, foul_between
from kabal.rules.freecell.moves import CELL, COLUMNS, FOUNDATION, Move
from kabal.rules.freecell.settings import STANDARD, FreeCellRules
from kabal.rules.notation import names

Pile = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Table:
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

    def to_json(self) -> dict[str, Any]:
        columns = [{"down": 0, "up": names(column)} for column in self.columns]
        return {
            "game": "freecell",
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

    def longest_run(self, rules: FreeCellRules, place: int) -> int:
        """That could be moved to that column card by card."""
        empty = sum(not column for number, column in enumerate(self.columns) if number != place)
        return (max(rules.cells - len(self.cells), 0) + 1) << empty

    def moves(self, rules: FreeCellRules = STANDARD) -> Iterator[Move]:
        """Every legal move."""
        for card in (*self.cells, *(card for column in self.columns for card in _last_run(column))):
            fitting = (n for n, column in enumerate(self.columns) if not column or card.fits_on(column[-1]))
            yield from (
                move for place in (*fitting, CELL, FOUNDATION) if not self.foul(move := Move(card, place), rules)
            )

    def foul(self, move: Move, rules: FreeCellRules = STANDARD) -> Foul | None:
        """The rule that the move would break."""
        (card, place), run = move, self._run_from(move.card)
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
        (card, place), run = move, self._run_from(move.card)
        columns = [column[: -len(run)] if card in column else column for column in self.columns]
        cells, tops = [held for held in self.cells if held != card], list(self.foundations)
        if place == FOUNDATION:
            tops = [*(top for top in tops if top.suit != card.suit), card]
        elif place == CELL:
            cells.append(card)
        else:
            columns[place] += run
        return Table(tuple(columns), tuple(cells), tuple(tops))

    def _run_from(self, card: Card) -> Pile:
        """The card and those on it. Empty where it lies in no column or cell."""
        column = next((column for column in self.columns if card in column), (card,) * (card in self.cells))
        return column[column.index(card) :] if column else ()


def _last_run(column: Pile) -> Pile:
    start = max(len(column) - 1, 0)
    while start and column[start].fits_on(column[start - 1]):
        start -= 1
    return column[start:]
