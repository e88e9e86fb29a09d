"""Builds the proof of a won game: the whole deal, and every move from it."""

from collections.abc import Sequence

from kabal.referee.klondike.talon import Note, Talon
from kabal.referee.klondike.types import Entry, KlondikeRecord
from kabal.referee.proof import Proof
from kabal.rules import DECK, Card
from kabal.rules.klondike import COLUMNS, DRAW, REDEAL, Column, Move, Rules, Table

_LONGEST_ROUND = 50  # draws and redeals, to come by every card twice
_STAIRS = (list(range(COLUMNS)), list(reversed(range(COLUMNS))))  # some deal from the right


def prove(record: KlondikeRecord, talon: Talon) -> Proof[Table, Move] | None:
    """None where no legal game agrees with what was seen."""
    if not record.is_whole or record.standing:
        return None
    entries = [entry for entry in record.played if entry.move and entry.move.card]
    stock, shown = talon.history()
    deal = Table(_dealt_columns(entries), stock=stock)
    if len(cards := deal.loose_cards()) != len(DECK) or set(cards) != set(DECK):
        return None
    if [len(column.down or ()) for column in deal.columns] not in _STAIRS:
        return None
    moves = _spelled(deal, entries, shown, record.rules)
    proof = Proof(deal, tuple(moves))
    return proof if proof.wins(record.rules) else None


def _dealt_columns(entries: Sequence[Entry]) -> tuple[Column, ...]:
    """A card's first move is from where it was dealt, and a column is emptied from the top."""
    piles: list[list[Card]] = [[] for _ in range(COLUMNS)]
    moved = set()
    for entry in entries:
        assert entry.move and entry.move.card
        card = entry.move.card
        if card not in moved and (number := entry.before.column_of(card)) is not None:
            piles[number].insert(0, card)
        moved.add(card)
    return tuple(Column(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles)


def _spelled(table: Table, entries: Sequence[Entry], shown: list[Note], rules: Rules) -> list[Move]:
    """The card moves, with the fewest draws that bring up each card that was seen on the waste, when it was."""
    moves: list[Move] = []

    def bring(card: Card | None) -> bool:
        nonlocal table
        for _ in range(_LONGEST_ROUND):
            if table.waste[-1:] == ((card,) if card else ()) or (card and not _in_talon(table, card)):
                return True
            if table.foul(move := DRAW if table.has_stock else REDEAL, rules):
                return False
            moves.append(move)
            table = table.force(move, rules)
        return False

    for entry in entries:
        assert entry.move and entry.move.card
        # A draw that came too early, and was put right, waits for the card that was owed.
        while shown and shown[0].at <= entry.place and bring(shown[0].card):
            del shown[0]
        if _in_talon(table, entry.move.card) and ((shown and shown[0].at <= entry.place) or not bring(entry.move.card)):
            break
        moves.append(entry.move)
        if table.foul(entry.move, rules):
            break
        table = table.force(entry.move, rules)
    return moves


def _in_talon(table: Table, card: Card) -> bool:
    return card in table.waste or (isinstance(table.stock, tuple) and card in table.stock)
