"""The player's word on one card or one count, where a name alone does not say which card is meant."""

from dataclasses import replace

from kabal.referee.events import Corrected, Retracted, Turned
from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.memory import Memory
from kabal.referee.klondike.talon import Act, Note, Talon
from kabal.referee.klondike.types import KlondikeEvent, KlondikeRecord
from kabal.rules import Card, Rule
from kabal.rules.cards import stack_under
from kabal.rules.klondike import STOCK_CARDS, Column
from kabal.vision.observation import COLUMN, FOUNDATION, Spot


def name(memory: Memory, record: KlondikeRecord, spot: Spot, card: Card | None, really: Card) -> list[KlondikeEvent]:
    """The `card` at that spot is unread, or has a twin that keeps the name."""
    memory.belief = _named(memory.belief, spot, card, really)
    memory.names.trust(really)
    table = memory.belief.table
    if card is None:
        return [Turned(table) if record.table and record.table.admits(table) else Corrected(table)]
    memory.names.corrected[card] = really
    lying = table.fouls(record.rules)
    fouls = (entry.foul for entry in record.standing if entry.foul and card in entry.foul.cards and not entry.move)
    return [Corrected(table), *(Retracted(foul) for foul in fouls if foul not in lying)]


def count(memory: Memory, record: KlondikeRecord, number: int, down: int) -> list[KlondikeEvent]:
    """A wrong word verifies no game, since the proof must replay from a right deal."""
    before, up = memory.belief.columns[number].down or (), memory.belief.columns[number].up
    kept = before[max(len(before) - down, 0) :]
    column = Column((None,) * (down - len(kept)) + kept, up)
    memory.miscounts[number] += len(before) - down
    memory.belief = memory.belief.with_column(number, column if up else column.keeping(0))
    table = memory.belief.table
    if record.has_begun or not table.is_dealt:
        return [Corrected(table)]
    table = replace(table, stock=(None,) * STOCK_CARDS)
    memory.belief = memory.belief.with_talon(Talon.of(table, record.rules))
    fouls = [entry.foul for entry in record.standing] + [question.foul for question in record.open_questions]
    return [*(Retracted(foul) for foul in fouls if foul and foul.rule == Rule.DEAL), Corrected(table)]


def _named(belief: Belief, spot: Spot, card: Card | None, really: Card) -> Belief:
    if spot.role.kind == COLUMN:
        return belief.with_face(spot.role.number, spot.depth, really)
    if spot.role.kind == FOUNDATION:
        number = next(number for number, stack in enumerate(belief.foundations) if card in stack[-1:])
        return belief.with_stack(number, stack_under(really))
    talon = belief.talon
    shown = Note(Act.SHOWN, really)
    return belief.with_talon(talon.renamed({card: really}) if card else talon.rewritten([*talon.notes, shown]))
