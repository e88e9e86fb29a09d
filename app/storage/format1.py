"""Brings the events of a format-1 game up to date. It named no renamed cards, and held no proof."""

from dataclasses import replace

from kabal.referee.events import Corrected, Won
from kabal.referee.klondike import KlondikeEvent, KlondikeRecord
from kabal.referee.klondike.memory import talon_in
from kabal.referee.klondike.proving import prove
from kabal.rules import Card
from kabal.rules.klondike import Table


def upgraded(event: KlondikeEvent, record: KlondikeRecord) -> KlondikeEvent:
    """`record` holds the events before it."""
    if isinstance(event, Corrected) and not event.misread and record.table:
        return replace(event, swapped=_renamed(record.table, event.table))
    if isinstance(event, Won) and record.table:
        return replace(event, proof=prove(record, talon_in(record)))
    return event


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
