"""A partner that was only guessed at gives way to one that is seen to go. Prices are in nats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kabal.referee.events import Event, Moved
from kabal.referee.plain.scene import step
from kabal.referee.pyramid.look import Look
from kabal.referee.pyramid.talon import PyramidWay
from kabal.referee.record import Record
from kabal.referee.stories import Deed
from kabal.rules import Card
from kabal.rules.pyramid import COVERS, Move, PyramidRules, Table

_WHILE_ASKED, _OTHERWISE = 1.2, 4.0  # the first is less than another guess would cost
_LATELY = 4  # removals


class Guess(NamedTuple):
    card: Card  # of the pyramid
    place: int
    partner: Card
    price: float  # of giving it up


def guesses_in(record: Record[Table, Move, PyramidRules], doubted: set[Card]) -> Iterator[Guess]:
    asked = {question.number for question in record.open_questions}
    times = {record.events[entry.place].time for entry in record.played if entry.number in asked}
    for entry in [entry for entry in record.played if entry.move and entry.move.cards][-_LATELY:]:
        event = record.events[entry.place]
        if isinstance(event, Moved) and event.guessed and entry.move and len(entry.move.cards) == 2:
            for card, partner in (entry.move.cards, entry.move.cards[::-1]):
                if (place := entry.before.place_of(card)) is not None and partner in doubted:
                    yield Guess(card, place, partner, _WHILE_ASKED if event.time in times else _OTHERWISE)


def true_partners(look: Look, table: Table, guesses: Sequence[Guess]) -> Iterator[PyramidWay]:
    """The guess goes back among the cards that have never shown."""
    gone = [match.card for match in look.pyramid(table) if match.card and match.is_amiss] if guesses else []
    for card, place, partner, price in guesses:
        beneath = (held for held, covers in zip(table.places, COVERS, strict=True) if place in covers)
        if partner not in table.removed or card not in table.removed or not all(beneath):
            continue
        removed = tuple(other for other in table.removed if other not in (card, partner))
        before = replace(table.with_place(place, (card,)), removed=removed, stock=(*table.stock, None))
        for move in (Move.removing(card, other) for other in gone if other.rank == partner.rank):
            if not before.foul(move):
                undoing = step(Deed.UNDO, before, Move.removing(card, partner))
                yield price, (undoing, step(Deed.MOVE, before.force(move), move))


def with_guesses_marked(events: Sequence[Event[Table, Move]], guessed: set[Card]) -> list[Event[Table, Move]]:
    return [
        replace(one, guessed=tuple(sorted(guessed.intersection(one.move.cards or one.table.turned))))
        if isinstance(one, Moved)
        else one
        for one in events
    ]
