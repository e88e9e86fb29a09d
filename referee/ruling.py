"""Chooses between the honest story and the one that accuses: legal, a foul, or a question."""

from enum import Enum, auto
from typing import Any, NamedTuple

from kabal.referee.stories import FOUL, WORTH_ASKING, Deed, Step, Story
from kabal.referee.umpire import Account, Finding

_BEYOND_DOUBT = 2.0  # nats by which a foul must beat every honest story
_PLAY = (Deed.MOVE, Deed.STOCK)
_FAR_FETCHED = 7.0  # beside a nat for each step
_FANCIFUL = 16.0  # a story that has to suppose this much accuses nobody
# Seconds for which each must last, in a film.
FOUL_LASTS, _QUESTION_LASTS = 0.4, 0.4
_HALF_DONE_LASTS = 2.5  # it may be the first of two grabs, or a hand is still at the cards
_FAR_FETCHED_LASTS = 1.0  # the hands may be in the middle of something simpler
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


def is_played_past(suspected: Call, finding: Finding, now: Call) -> bool:
    """Whether a foul that waited, in case it was half of something else, has instead been left lying or built upon."""
    earlier, accusing = suspected.account.story, finding.accusing
    if not (earlier.charge and earlier.charge.foul and accusing and accusing.story.charge):
        return False
    first, charge, foul = earlier.charge, accusing.story.charge, earlier.charge.foul
    if accusing.strangers or accusing.is_swept or accusing.departed > 1 or accusing.story.has(Deed.HOLD):
        return False
    if charge.foul != foul:
        carried = charge.foul and charge.foul.cards == foul.cards and charge.onto != first.onto
        return now.outcome == Outcome.FOUL and bool(carried)
    if accusing.story.misfit > min(finding.honest.story.misfit, earlier.misfit) + WORTH_ASKING:
        return False
    honest = finding.honest
    if first.deed == Deed.MOVE and not honest.strangers and _moves(honest.story) == _moves(accusing.story):
        return False  # the second grab came, and the run's end was played on at once
    told = [(step.deed, step.move) for step in earlier.steps]
    since = [step for step in accusing.story.steps if step.deed in _PLAY and (step.deed, step.move) not in told]
    return bool(since) and all(step.onto != first.onto for step in since if step.deed == Deed.MOVE)


def _moves(story: Story[Any]) -> set[Any]:
    return {step.move for step in story.steps if step.deed == Deed.MOVE}


def ruling(finding: Finding, hidden: bool, residue: float, has_waited: float = 0.0) -> Call:
    """`residue` is the misfit that was there before, and `has_waited` the seconds for which the table has lain so."""
    honest, accusing = finding
    steps = honest.story.steps
    guessed = hidden and any(step.deed in (Deed.STOCK, Deed.UNDO, Deed.MEND) for step in steps)
    halves = [_HALF_DONE_LASTS if step.deed == Deed.MOVE else _PUT_BACK_LASTS for step in steps if step.half_done]
    seconds = max(halves, default=_BESIDE_A_HAND * guessed)
    if honest.story.price > _FAR_FETCHED / (1 + honest.story.has(Deed.RENAME)) + len(steps):
        seconds = max(seconds, _FAR_FETCHED_LASTS)
    legal = Call(Outcome.LEGAL, honest, seconds)
    charge = accusing.story.charge if accusing else None
    if not accusing or not charge or accusing.story.has(Deed.HOLD) or accusing.story.price > _FANCIFUL:
        return legal
    margin = honest.story.cost - accusing.story.cost
    if accusing.strangers or accusing.departed > 1 or margin < -WORTH_ASKING:
        return legal
    if accusing.is_swept:  # the cards are being pushed together, or a pile is in the hand
        return legal if margin < 0 else Call(Outcome.LEGAL, honest, float("inf"))
    slow = charge.half_done or hidden or accusing.departed or accusing.story.price > FOUL + _FAR_FETCHED
    slow = (
        slow or accusing.story.misfit > min(residue, FOUL) + _BEYOND_DOUBT
    )  # other cards are gone too, as in sweeping
    quick = 0.0 if charge.deed == Deed.STOCK else FOUL_LASTS  # a draw cannot be merely tried
    # A card that may only be held is beyond doubt put back once the one beneath it is played.
    is_settled = charge.deed == Deed.UNDO and accusing.story.has(Deed.STOCK) and accusing.story.has(Deed.MOVE)
    if margin >= (_BEYOND_DOUBT / 2 if is_settled else _BEYOND_DOUBT) and (is_settled or not charge.doubtful):
        return Call(Outcome.FOUL, accusing, max(_HALF_DONE_LASTS - has_waited, 0) if slow else quick)
    explains = honest.story.has(Deed.MOVE) or (charge.deed == Deed.STOCK and honest.story.has(Deed.STOCK))
    explains &= not honest.strangers and not honest.story.has(Deed.HOLD)
    seconds = max(seconds, _HALF_DONE_LASTS * (charge.half_done and charge.deed == Deed.MOVE))
    if explains and not (charge.deed in (Deed.TURN, Deed.OTHER) and margin > 0):
        return Call(Outcome.QUESTION, honest, max(seconds, _QUESTION_LASTS + _BESIDE_A_HAND * hidden), charge)
    if (
        charge.doubtful and charge.deed == Deed.UNDO and not steps and not honest.strangers
    ):  # what is played next may settle it
        return Call(Outcome.QUESTION, honest, _HALF_DONE_LASTS, charge)
    if explains or honest.strangers or (charge.doubtful and not steps):
        return Call(Outcome.QUESTION, accusing, _HALF_DONE_LASTS, charge)
    return legal
