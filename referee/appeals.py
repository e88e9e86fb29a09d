"""The player's word: a card was misread, a foul was none or is a house rule, and the answer to a question."""

from kabal.referee.events import Allowed, Answered, Corrected, Fouled, Retracted
from kabal.referee.scribe import Scribe
from kabal.rules import Card, Foul
from kabal.rules.game import M, R, T
from kabal.vision.observation import Role, Spot


def correct(scribe: Scribe[T, M, R], card: Card, really: Card) -> None:
    """The two names change places."""
    if (table := scribe.record.table) and card != really:
        scribe.umpire.take_word(card, really)
        scribe.tell(Corrected(table.renamed({card: really, really: card}), misread=(card, really)))
        scribe.conclude(renamed=True)


def name(scribe: Scribe[T, M, R], spot: Spot, card: Card | None, really: Card) -> None:
    """That card alone, which is unread or was read like another."""
    scribe.tell(*scribe.umpire.take_name(spot, card, really))
    scribe.conclude()


def count(scribe: Scribe[T, M, R], pile: Role, down: int) -> None:
    scribe.tell(*scribe.umpire.take_count(pile, down))
    scribe.conclude()


def retract(scribe: Scribe[T, M, R], foul: Foul) -> None:
    """What really happened was not seen, so the game can no longer be verified."""
    if _stands(scribe, foul):
        scribe.tell(Retracted(foul, unseen=True))


def allow(scribe: Scribe[T, M, R], foul: Foul) -> None:
    """For the rest of the game."""
    if _stands(scribe, foul):
        scribe.tell(Allowed(foul))
        scribe.umpire.rules_changed()
        scribe.conclude()


def answer(scribe: Scribe[T, M, R], foul: Foul, honest: bool) -> None:
    if question := next((question for question in scribe.record.open_questions if question.foul == foul), None):
        scribe.tell(Answered(foul, honest))
        if not honest:
            scribe.tell(Fouled(foul, question.move))


def _stands(scribe: Scribe[T, M, R], foul: Foul) -> bool:
    return any(entry.foul == foul for entry in scribe.record.standing)
