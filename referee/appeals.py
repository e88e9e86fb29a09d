"""The player's answers to the referee: a card was misread, a foul was none, or it is a house rule."""

from kabal.referee.events import Event, Kind
from kabal.referee.record import Record
from kabal.referee.steps.edits import renamed
from kabal.rules import Card, Foul


def correcting(record: Record, card: Card, really: Card) -> list[Event]:
    """The two names change places. A foul that rested on the wrong name becomes the move that it was."""
    if record.table is None or card == really:
        return []
    names = {card: really, really: card}
    table = renamed(record.table, names)
    correction = Event(Kind.CORRECTION, table, misread=(card, really))
    for entry in record.standing:
        if not entry.foul or names.keys().isdisjoint(entry.foul.cards) or not entry.move or not entry.move.card:
            continue
        before, move = (
            renamed(entry.before, names),
            entry.move._replace(card=names.get(entry.move.card, entry.move.card)),
        )
        if before.foul(move, record.rules):
            continue
        if entry.after != record.table:  # play has gone on since
            return [Event(Kind.RETRACTED, foul=entry.foul), correction]
        back = Event(Kind.CORRECTION, before, misread=(card, really))
        return [Event(Kind.RETRACTED, foul=entry.foul), back, Event(Kind.MOVE, before.force(move, record.rules), move)]
    return [correction]


def retracting(record: Record, foul: Foul) -> list[Event]:
    """What really happened was not seen, so the game can no longer be verified."""
    return [Event(Kind.RETRACTED, foul=foul, unseen=True)] * _stands(record, foul)


def allowing(record: Record, foul: Foul) -> list[Event]:
    return [Event(Kind.ALLOWED, foul=foul)] * _stands(record, foul)


def _stands(record: Record, foul: Foul) -> bool:
    return any(entry.foul == foul for entry in record.standing)
