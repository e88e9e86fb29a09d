"""Cards that show for the first time, with no move to bring them."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.events import Event, Kind
from kabal.referee.steps.clues import OVERLOOKED, RENAME, TWIN, Aim, Clues, Position, Way
from kabal.referee.steps.edits import renamed, with_face
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.klondike import Column, Table

_TURN = 0.1
_MISCOUNT, _MISCOUNT_SINCE_DEAL = 2.5, 5.5  # of the face-down cards


def turnings(clues: Clues, at: Position) -> Iterator[Way]:
    table = at.table
    miscount = _MISCOUNT_SINCE_DEAL if clues.record.is_whole else _MISCOUNT
    for aim in clues.aims:
        if aim.column is None or aim.seen is None:
            continue
        card, number, (down, up) = aim.card, aim.column, table.columns[aim.column]
        unknown_there = up[aim.depth : aim.depth + 1] == (None,)
        if aim.depth == 0 and card.rank == KING and up == (None,) and not clues.scene.piles[number].down:
            yield miscount, (Event(Kind.CORRECTION, table.with_column(number, Column())),)
        if card in at.talon and unknown_there:  # so the one in the stock was another
            freed = renamed(table, {card: None})
            events = Event(Kind.CORRECTION, freed), Event(Kind.TURNED, with_face(freed, number, aim.depth, card))
            yield min(clues.memory.firmness(card), TWIN) + RENAME, events
        elif card in at.known:
            continue
        elif unknown_there or (down is None and not up and not aim.depth):
            yield _TURN, (Event(Kind.TURNED, with_face(table, number, aim.depth, card)),)
        elif aim.depth == 0 and not up:
            yield miscount, (Event(Kind.CORRECTION, with_face(table, number, 0, card), unseen=True),)
        elif aim.seen.clear:
            yield from _beneath(clues, table, aim, number)


def skipped(clues: Clues, at: Position) -> Iterator[Way]:
    """A card that was taken to have gone unseen to its foundation turns up in the waste after all."""
    table, memory = at.table, clues.memory
    for card in (seen.names[0] for seen in clues.scene.waste[-1:] if seen.clear):
        if card in at.built and card not in table.foundations and not memory.has_seen(card):
            above, beneath = Card(card.rank + 1, card.suit), Card(card.rank - 1, card.suit)
            if clues.record.from_deal and memory.has_seen(above):
                foul = Foul(Rule.FOUNDATION, (above, beneath) if beneath.rank else (above,))
                yield 0.0, (Event(Kind.FOUL, replace(table, waste=(*table.waste, card)), foul=foul),)


def _beneath(clues: Clues, table: Table, aim: Aim, number: int) -> Iterator[Way]:
    """A new card under cards that are known: overlooked until now, or turned too early."""
    down, up = table.columns[number]
    following = clues.scene.columns[number][aim.depth + 1 : aim.depth + 2]
    for depth, card in enumerate(up):
        if not card or not following or following[0].cost(card) > 1:
            continue
        grown = (*up[:depth], aim.card, *up[depth:])
        if card.fits_on(aim.card, clues.rules.build) and not clues.record.is_whole:
            yield OVERLOOKED, (Event(Kind.CORRECTION, table.with_column(number, Column(down, grown))),)
        elif depth == 0 and down != ():
            peeked = table.with_column(number, Column(down and down[:-1], grown))
            yield 0.0, (Event(Kind.FOUL, peeked, foul=Foul(Rule.PEEK, (aim.card, card))),)
