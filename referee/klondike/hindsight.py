"""What later play says of earlier looks and doubts."""

from kabal.referee.events import Asked, Retracted
from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.names import FIRM, Names
from kabal.referee.klondike.steps.clues import Clues
from kabal.referee.klondike.types import KlondikeEvent, KlondikeRecord
from kabal.referee.record import Question
from kabal.referee.stories import Deed, Story
from kabal.rules import Foul, Rule
from kabal.rules.klondike import Move


def covered_up(story: Story[Belief], clues: Clues) -> list[KlondikeEvent]:
    """A card lay on another suit's foundation, and the story has it go straight to its own."""
    trail, played = clues.hands.trail, {step.move.card for step in story.steps if step.deed == Deed.MOVE}
    stacks = zip(clues.scene.foundations, clues.memory.belief.foundations, story.state.foundations, strict=True)
    asked: list[KlondikeEvent] = [
        Asked(Foul(Rule.FOUNDATION, (card, *before[-1:])), Move.of(card))
        for view, before, after in stacks
        for card in trail.covered(view.role)
        if card in played and card not in after and not story.charge
        if any(not trail.showed(view.role, implied) for implied in after[len(before) : -1])
    ]
    return asked[:1]


def cleared(record: KlondikeRecord, names: Names) -> list[KlondikeEvent]:
    """Questions that play has answered in the player's favour."""
    return [Retracted(asked.foul) for asked in record.open_questions if _is_cleared(asked, record, names)]


def _is_cleared(question: Question[Move], record: KlondikeRecord, names: Names) -> bool:
    assert record.table
    if question.foul.rule == Rule.DEAL:  # every column ran out just when it should
        is_alone = len(record.questions) == 1 and question.number == 1 and record.is_whole
        return is_alone and not any(column.down or column.awaits_card for column in record.table.columns)
    move = question.move
    if question.foul.rule not in (Rule.COLOUR, Rule.RANK) or not move or not move.card or move.column is None:
        return False
    # The move was told as a legal one, and both its cards have since been read well under those names.
    entry = next((entry for entry in record.played if entry.move == move and entry.number >= question.number), None)
    if entry is None or entry.before.foul(move, record.rules):
        return False
    cards = (move.card, *entry.before.columns[move.column].up[-1:])
    return all(card and names.firmness(card) >= FIRM for card in cards)
