"""Chooses between the honest story and the one that accuses: legal, a foul, or a question."""

from enum import Enum, auto
from typing import Any, NamedTuple

from kabal.referee.stories import WORTH_ASKING, Deed, Step
from kabal.referee.umpire import Account, Finding

_BEYOND_DOUBT = 2.0  # nats by which a foul must beat every honest story
_FANCIFUL = 16.0  # a story that has to suppose this much accuses nobody
# Seconds for which each must last, in a film.
FOUL_LASTS, _QUESTION_LASTS = 0.4, 0.4
_HALF_DONE_LASTS = 2.5  # it may be the first of two grabs, or a hand is still at the cards
_PUT_BACK_LASTS = 1.5  # a drawn card has gone, and a hand was on the stock
_BESIDE_A_HAND = 0.8  # a card has come from where nobody saw it, and part of the table is hidden


class Outcome(Enum):
    LEGAL = auto()
    FOUL = auto()
    QUESTION = auto()


class Call(NamedTuple):
    outcome: Outcome
    account: Account  # by which play goes on
    seconds: float
    question: Step[Any] | None = None


def ruling(finding: Finding, hidden: bool) -> Call:
    honest, accusing = finding
    steps = honest.story.steps
    guessed = hidden and any(step.deed in (Deed.STOCK, Deed.UNDO, Deed.MEND) for step in steps)
    halves = [_HALF_DONE_LASTS if step.deed == Deed.MOVE else _PUT_BACK_LASTS for step in steps if step.half_done]
    seconds = max(halves, default=_BESIDE_A_HAND * guessed)
    legal = Call(Outcome.LEGAL, honest, seconds)
    charge = accusing.story.charge if accusing else None
    if not accusing or not charge or accusing.story.has(Deed.HOLD) or accusing.story.price > _FANCIFUL:
        return legal
    margin = honest.story.cost - accusing.story.cost
    if accusing.strangers or accusing.departed > 1 or margin < -WORTH_ASKING:
        return legal
    if accusing.is_swept:  # the cards are being pushed together, or a pile is in the hand
        return legal if margin < 0 else Call(Outcome.LEGAL, honest, float("inf"))
    slow = charge.half_done or hidden or accusing.departed
    quick = 0.0 if charge.deed == Deed.STOCK else FOUL_LASTS  # a draw cannot be merely tried
    # A card that may only be held is beyond doubt put back once the one beneath it is played.
    is_settled = charge.deed == Deed.UNDO and accusing.story.has(Deed.STOCK) and accusing.story.has(Deed.MOVE)
    if margin >= _BEYOND_DOUBT and (is_settled or not charge.doubtful):
        return Call(Outcome.FOUL, accusing, _HALF_DONE_LASTS if slow else quick)
    explains = honest.story.has(Deed.MOVE) and not honest.strangers and not honest.story.has(Deed.HOLD)
    if explains:
        return Call(Outcome.QUESTION, honest, max(seconds, _QUESTION_LASTS + _BESIDE_A_HAND * hidden), charge)
    if charge.doubtful and charge.deed == Deed.UNDO and not steps:  # what is played next may settle it
        return Call(Outcome.QUESTION, honest, _HALF_DONE_LASTS, charge)
    if honest.strangers or (charge.doubtful and not steps):
        return Call(Outcome.QUESTION, accusing, _HALF_DONE_LASTS, charge)
    return legal
