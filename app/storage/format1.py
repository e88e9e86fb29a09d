"""Brings the events of a format-1 game up to date. It named no renamed cards, and held no proof."""

from dataclasses import replace

from kabal.referee.events import Corrected, Won, table_of
from kabal.referee.klondike import KlondikeEvent, KlondikeRecord
from kabal.referee.klondike.memory import talon_in
from kabal.referee.klondike.proving import prove
from kabal.referee.klondike.talon import Act
from kabal.referee.proof import Proof
from kabal.rules import Card
from kabal.rules.klondike import Move, Table


def upgraded(event: KlondikeEvent, record: KlondikeRecord) -> KlondikeEvent:
    """`record` holds the events before it."""
    if isinstance(event, Corrected) and not event.misread and record.table:
        return replace(event, swapped=_renamed(record.table, event.table))
    if isinstance(event, Won) and record.table:
        return replace(event, proof=_proof(record))
    return event


def _proof(record: KlondikeRecord) -> Proof[Table, Move] | None:
    """A sighting on the waste that a later correction took back is left out. Those after it all count."""
    talon = talon_in(record)
    if (proof := prove(record, talon)) or not record.is_whole or record.standing:
        return proof
    revised = {card: place for place in range(len(record.events)) for card in _reordered(record, place)}
    notes = (note for note in talon.notes if note.act != Act.SHOWN or note.at > revised.get(note.card, -1))
    return prove(record, talon.rewritten(note._replace(broke=None) for note in notes))


def _reordered(record: KlondikeRecord, place: int) -> set[Card | None]:
    """The known cards that the event, if it is a correction, gives another place in the talon."""
    event = record.events[place]
    before = next((table for earlier in record.events[:place][::-1] if (table := table_of(earlier))), None)
    if not isinstance(event, Corrected) or event.names or before is None:
        return set()
    old, new = (
        table.waste + (table.stock if isinstance(table.stock, tuple) else ()) for table in (before, event.table)
    )
    return {was for was, now in zip(old, new, strict=False) if was and was != now}


def _renamed(before: Table, after: Table) -> tuple[Card, ...]:
    """The two names whose changing places is all that happened, if there are such."""
    if len(before.loose_cards()) != len(after.loose_cards()):
        return ()
    pairs = ((old, new) for old, new in zip(before.loose_cards(), after.loose_cards(), strict=True) if old != new)
    old, new = next(pairs, (None, None))
    if not old or not new or before.renamed({old: new, new: old}) != after:
        return ()
    in_columns = any(before.column_of(card) is not None for card in (old, new))
    return (old, new) if in_columns or new not in before.loose_cards() else ()  # else the stock was only reordered
