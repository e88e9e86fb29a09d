"""The slips that a player might make at a table whose cards are all known. Only near misses, as people make them."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from kabal.rules import Card, Rule, Suit
from kabal.rules.cards import KING
from kabal.rules.klondike import DRAW, REDEAL, Column, Move, Rules, Table
from kabal.rules.klondike.outlook import uncovers
from training.games.script import named, stock_of


class Kind(StrEnum):
    COLOUR = auto()
    RANK = auto()
    KING = auto()
    WRONG_SUIT = auto()
    SKIPPED_CARD = auto()
    NO_ACE = auto()
    DUG_COLUMN = auto()
    DUG_BACKS = auto()
    DUG_WASTE = auto()
    BROKEN_RUN = auto()
    PART_OF_RUN = auto()
    PEEK = auto()
    PASSES = auto()
    TAKE_BACK = auto()
    UNDO = auto()
    TABLE_FIRST = auto()
    DEAL = auto()
    DUPLICATE = auto()

    @property
    def rule(self) -> Rule:
        return _SHARED_RULES.get(self) or Rule[self.name]

    def breaks(self, rules: Rules) -> bool:
        return {
            Kind.PART_OF_RUN: rules.whole_runs,
            Kind.PASSES: rules.passes is not None,
            Kind.TAKE_BACK: not rules.take_back,
            Kind.UNDO: not rules.undo,
            Kind.TABLE_FIRST: rules.table_first,
        }.get(self, True)


ON_FOUNDATION = (Kind.WRONG_SUIT, Kind.SKIPPED_CARD, Kind.NO_ACE)
DUG = (Kind.DUG_COLUMN, Kind.DUG_BACKS, Kind.DUG_WASTE)
_SHARED_RULES = {
    **dict.fromkeys(ON_FOUNDATION, Rule.FOUNDATION),
    **dict.fromkeys(DUG, Rule.BURIED),
    **dict.fromkeys((Kind.BROKEN_RUN, Kind.PART_OF_RUN), Rule.RUN),
}


class Slip(NamedTuple):
    kind: Kind
    table: Table  # to play on from; a card that is wrongly built is left out of it
    move: Move  # of a peek, only the card counts
    onto: Suit | None = None  # the foundation that it is laid on, if not its own
    after: "Slip | None" = None  # the slip that must come first
    then: Move | None = None  # the legal move for whose sake it is made


def slips(kind: Kind, table: Table, rules: Rules, planned: Move | None, stands: bool) -> Iterator[Slip]:
    """`planned` is the next honest move. A slip that `stands` is not one that the next move would put right."""
    match kind:
        case Kind.COLOUR | Kind.RANK | Kind.KING:
            for slip in misplacings(table, rules):
                if slip.kind == kind and not (
                    stands and slip.move.card and any(table.places_for(slip.move.card, rules))
                ):
                    yield slip
        case Kind.WRONG_SUIT | Kind.SKIPPED_CARD | Kind.NO_ACE:
            yield from (slip for slip in _misbuildings(table) if slip.kind == kind)
        case Kind.DUG_COLUMN | Kind.DUG_BACKS | Kind.DUG_WASTE:
            yield from _diggings(kind, table, rules)
        case Kind.BROKEN_RUN:
            for first in misplacings(table, rules):
                for move in _runs_refused(first.table, rules) if first.kind != Kind.KING else ():
                    carried = move.card and first.table.column_of(move.card) == first.move.column
                    if carried and move.card != first.move.card:
                        yield Slip(kind, first.table.force(move, rules), move, after=first)
        case Kind.PART_OF_RUN:
            yield from (Slip(kind, table.force(move, rules), move) for move in _runs_refused(table, rules))
        case Kind.PEEK:
            for number, (down, up) in enumerate(table.columns):
                if down and down[-1]:
                    yield Slip(kind, table.with_column(number, Column(down[:-1], down[-1:] + up)), Move.of(down[-1]))
        case Kind.PASSES:
            if _breaks(table, REDEAL, rules) == Rule.PASSES and len(table.waste) > 3 * rules.draw:
                yield Slip(kind, table.force(REDEAL, rules).force(DRAW, rules), REDEAL)
        case Kind.TABLE_FIRST:
            if _breaks(table, DRAW, rules) == Rule.TABLE_FIRST:
                yield Slip(kind, table.force(DRAW, rules), DRAW)
        case Kind.TAKE_BACK:
            yield from (slip for slip in _take_backs(table, rules) if slip.then or not stands)
        case Kind.UNDO:
            is_a_redeal = not table.waste and len(stock_of(table)) <= rules.draw  # to put the only draw back
            for move in regrets(table, rules):
                if not (stands and move == planned) and not (move == DRAW and is_a_redeal):
                    yield Slip(kind, table, move)
        case Kind.DUPLICATE:
            if planned and revealed(table, planned, rules):
                yield Slip(kind, table.force(planned, rules), planned)


def misplacings(table: Table, rules: Rules) -> Iterator[Slip]:
    """Cards laid on a column that nearly takes them."""
    heads = [up[0] for _, up in table.columns if up]
    for card in dict.fromkeys(_free_cards(table) + named(tuple(heads))):
        # A whole column that moves into a gap looks like one that was slid along.
        slid = any(up[:1] == (card,) and not down for down, up in table.columns)
        for number, (_, up) in enumerate(table.columns):
            if abs(up[-1].rank - card.rank) <= 2 if up and up[-1] else not slid:
                move = Move.of(card, number)
                if (rule := _breaks(table, move, rules)) in (Rule.COLOUR, Rule.RANK, Rule.KING):
                    yield Slip(Kind(str(rule)), table.force(move, rules), move)


def regrets(table: Table, rules: Rules) -> Iterator[Move]:
    """Legal moves that only an undo can put back."""
    for move in table.moves(rules):
        after = table.force(move, rules)
        slid = move.column is not None and any(up[:1] == (move.card,) and not down for down, up in table.columns)
        returns = (after.force(back, rules) for back in after.card_moves(rules) if back.card == move.card)
        if move != REDEAL and not slid and table not in returns:
            yield move


def revealed(table: Table, move: Move, rules: Rules) -> Card | None:
    """The card that the move brings to light."""
    if move == DRAW and table.pass_number == 1:
        return stock_of(table)[: rules.draw][-1]
    return next((down[-1] for down, up in table.columns if down and up[0] == move.card), None)


def misdeals(table: Table, stands: bool) -> Iterator[Table]:
    """A column with a card too many or too few. Six columns are a slip only once play begins."""
    stock = stock_of(table)
    for number, (down, up) in enumerate(table.columns):
        yield replace(table.with_column(number, Column((stock[0], *(down or ())), up)), stock=stock[1:])
        if down:
            yield replace(table.with_column(number, Column(down[1:], up)), stock=(down[0], *stock))
    if stands:
        down, up = table.columns[-1]
        yield from [replace(table.with_column(6, Column()), stock=(*(down or ()), *up, *stock))] * 4


def _breaks(table: Table, move: Move, rules: Rules) -> Rule | None:
    foul = table.foul(move, rules)
    return foul.rule if foul else None


def _free_cards(table: Table) -> list[Card]:
    return named((*table.waste[-1:], *(up[-1] for _, up in table.columns if up)))


def _misbuildings(table: Table) -> Iterator[Slip]:
    for card in _free_cards(table):
        lifted, move, height = table.without(card)[0], Move.of(card), table.height(card.suit)
        for top in table.foundations:
            if card.suit != top.suit and card.rank == top.rank + 1:
                yield Slip(Kind.WRONG_SUIT, lifted, move, top.suit)
        if height and card.rank == height + 2:
            yield Slip(Kind.SKIPPED_CARD, lifted, move)
        # The waste's only card, laid in a new place, is a waste that has moved.
        if not height and card.rank in (2, 3) and table.waste != (card,):
            yield Slip(Kind.NO_ACE, lifted, move)


def _diggings(kind: Kind, table: Table, rules: Rules) -> Iterator[Slip]:
    buried: list[tuple[Card, int | None]] = [(card, None) for card in named(table.waste[:-1]) if kind == Kind.DUG_WASTE]
    for number, (down, up) in enumerate(table.columns):
        buried += [(card, number) for card in named({Kind.DUG_COLUMN: up[:-1], Kind.DUG_BACKS: down}.get(kind))]
    for card, source in buried:
        for move in table.places_for(card, rules):
            if source is None:
                yield Slip(kind, table.force(move, rules), move)
            elif move.column != source:
                down, up = (tuple(other for other in named(cards) if other != card) for cards in table.columns[source])
                yield Slip(kind, table.with_column(source, Column(down, up)).force(move, rules), move)


def _runs_refused(table: Table, rules: Rules) -> Iterator[Move]:
    """Runs whose highest card fits on another column, but which may not move as one."""
    for number, (_, up) in enumerate(table.columns):
        for card in named(up):
            for move in table.places_for(card, rules):
                if move.column not in (None, number) and card.rank < KING and _breaks(table, move, rules) == Rule.RUN:
                    yield move


def _take_backs(table: Table, rules: Rules) -> Iterator[Slip]:
    for card in table.foundations:
        for move in table.places_for(card, rules):
            if move.column is not None:
                after = table.force(move, rules)
                onto = (then for then in after.card_moves(rules) if then.column == move.column)
                gains = (then for then in onto if then.card in after.waste or uncovers(after, then))
                yield Slip(Kind.TAKE_BACK, after, move, then=next(gains, None))
