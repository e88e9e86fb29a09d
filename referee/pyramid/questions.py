"""What becomes of a question about a removal when some of its cards are put back."""

from collections.abc import Sequence

from kabal.referee.events import Asked, Event, Mended, Moved, Undone
from kabal.referee.record import Record
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.pyramid import Move, PyramidRules, Table

PyramidEvent = Event[Table, Move]


def with_questions_settled(
    events: Sequence[PyramidEvent], record: Record[Table, Move, PyramidRules], table: Table, doubted: set[Card]
) -> list[PyramidEvent]:
    """`events` are about to be told, and lead to that `table`. Half a pair that stays away is a question of its own."""
    undone = [event.move for event in events if isinstance(event, Undone)]
    back = {card for move in undone for card in move.cards}
    asked = {one.foul: set(one.move.cards) for one in record.open_questions if one.move and back & {*one.move.cards}}
    pairs = (cards for foul, cards in asked.items() if foul.rule == Rule.SUM and len(cards) == 2)
    halves = {card for cards in pairs for card in cards if card.rank != KING}
    made = [event.move for event in events if isinstance(event, Moved)]
    made += [entry.move for entry in record.played if entry.move and entry.move not in undone]
    alone = [move for move in made if len(move.cards) == 1 and halves.issuperset(move.cards)]
    seen = [move for move in made if sum(card.rank for card in move.cards) == KING and doubted.isdisjoint(move.cards)]
    settled = {*table.loose_cards(), *(card for move in alone + seen for card in move.cards)}
    told: list[PyramidEvent] = [
        Asked(Foul(Rule.SUM, one.move.cards), one.move, one.table)
        if isinstance(one, Moved) and one.move in alone
        else one
        for one in events
    ]
    after_undoing = max((n + 1 for n, event in enumerate(events) if isinstance(event, Undone)), default=0)
    told[after_undoing:after_undoing] = [Mended(foul) for foul, cards in asked.items() if cards <= settled]
    return told
