"""Chooses between the honest story and the one that accuses: legal, a foul, or a question."""

from enum import Enum, auto
from typing import Any, NamedTuple

from kabal.referee.stories import FOUL, WORTH_ASKING, Deed, Step, Story
from kabal.referee.umpire import Account, Finding

BEYOND_DOUBT = 2.0  # nats by which a foul must beat every honest story
_FAR_FETCHED = 7.0  # beside a nat for each step
_FANCIFUL = 16.0  # a story that has to suppose this much accuses nobody
# Seconds for which each must last, in a film.
FOUL_LASTS, _QUESTION_LASTS = 0.4, 0.4
_TRYING_LASTS = 1.0  # a card may only be tried there, under a hand that is not known for one
_HALF_DONE_LASTS = 2.5  # it may be the first of two grabs, or a hand is still at the cards
_FAR_FETCHED_LASTS = 1.0  # the hands may be in the middle of something simpler
_SLID_LASTS = 0.45  # many piles have new places, and all hold what they held
_GONE_LASTS = 0.5  # a drawn card has gone after a hand was on the stock, or a back that was counted is not there
_PUT_BACK_ACCUSES = 1.2
_TWIN_LASTS = 0.8  # the next draw will cover it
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


def ruling(finding: Finding, hidden: bool, residue: float, has_waited: float = 0.0) -> Call:
    """`residue` is the misfit that was there before, and `has_waited` the seconds for which the table has lain so."""
    honest, accusing = finding
    legal = Call(Outcome.LEGAL, honest, _must_last(honest, hidden, residue))
    charge = accusing.story.charge if accusing else None
    if not accusing or not charge or accusing.story.has(Deed.HOLD) or _is_fanciful(accusing.story, residue):
        return legal
    margin = honest.story.cost - accusing.story.cost
    if accusing.strangers or accusing.departed > 1 or margin < -WORTH_ASKING:
        return legal
    if accusing.is_swept:  # the cards are being pushed together, or a pile is in the hand
        return legal if margin < 0 else Call(Outcome.LEGAL, honest, float("inf"))
    # A card that may only be held is beyond doubt put back once the one beneath it is played.
    is_settled = charge.deed == Deed.UNDO and accusing.story.has(Deed.STOCK) and accusing.story.has(Deed.MOVE)
    if margin < BEYOND_DOUBT / (1 + is_settled) or (charge.doubtful and not is_settled) or _leans(accusing.story):
        asked = _question(legal, accusing, charge, hidden)
        return asked._replace(seconds=max(asked.seconds - has_waited, _QUESTION_LASTS)) if asked else legal
    if charge.half_done or hidden or _may_be_sweeping(accusing, residue):
        is_put_back = charge.deed == Deed.UNDO and charge.half_done and not hidden
        seconds = _PUT_BACK_ACCUSES if is_put_back else _HALF_DONE_LASTS
        return Call(Outcome.FOUL, accusing, max(seconds - has_waited, 0))
    if charge.may_be_tried:
        return Call(Outcome.FOUL, accusing, max(_TRYING_LASTS - has_waited, FOUL_LASTS))
    return Call(Outcome.FOUL, accusing, 0.0 if charge.deed == Deed.STOCK else FOUL_LASTS)  # a draw cannot be tried


def _leans(story: Story[Any]) -> bool:
    """Whether its move is a foul only after something else that nobody saw: an undo, or a guess proving wrong."""
    aids = (step for step in story.steps if step.deed in (Deed.UNDO, Deed.REVISE) and step is not story.charge)
    return bool(story.charge and story.charge.deed == Deed.MOVE and not _was_seen(story) and any(aids))


def _was_seen(story: Story[Any]) -> bool:
    return bool(story.charge and story.charge.was_seen and not story.has(Deed.UNDO))


def _is_fanciful(story: Story[Any], residue: float) -> bool:
    explains_all = story.misfit < min(residue, FOUL) + BEYOND_DOUBT
    return story.price > _FANCIFUL + FOUL * explains_all


def _must_last(account: Account, hidden: bool, residue: float) -> float:
    honest, steps = account.story, account.story.steps
    guessed = hidden and any(step.deed in (Deed.STOCK, Deed.UNDO, Deed.MEND) for step in steps)
    halves = [_half_lasts(step, hidden) for step in steps if step.half_done]
    is_far_fetched = honest.price > _FAR_FETCHED / (1 + honest.has(Deed.RENAME)) + len(steps)
    if is_far_fetched and not (steps or account.strangers or account.departed):
        return _SLID_LASTS
    is_untidy = bool(account.strangers or account.departed) and honest.misfit > residue + BEYOND_DOUBT
    is_far_fetched |= is_untidy and honest.card_moves == 1  # sweeping may begin with what looks like a move
    return max(max(halves, default=_BESIDE_A_HAND * guessed), _FAR_FETCHED_LASTS * is_far_fetched)


def _half_lasts(step: Step[Any], hidden: bool) -> float:
    if step.deed == Deed.MOVE:
        return _HALF_DONE_LASTS
    return _GONE_LASTS if step.deed in (Deed.UNDO, Deed.REVISE) and not hidden else _PUT_BACK_ACCUSES


def _may_be_sweeping(accusing: Account, residue: float) -> bool:
    """Whether more has happened than the one foul: other cards are gone too, or much must be supposed."""
    story = accusing.story
    more_is_amiss = story.misfit > min(residue, FOUL) + BEYOND_DOUBT
    return bool(accusing.departed) or more_is_amiss or story.price > FOUL + _FAR_FETCHED


def _question(legal: Call, accusing: Account, charge: Step[Any], hidden: bool) -> Call | None:
    """Play goes on by the honest story, unless that leaves cards unexplained."""
    honest, story = legal.account, legal.account.story
    explains = story.has(Deed.MOVE) or (charge.deed == Deed.STOCK and story.has(Deed.STOCK))
    explains &= not honest.strangers and not story.has(Deed.HOLD)
    moves_nothing = charge.deed in (Deed.TURN, Deed.OTHER) and accusing.story.cost < story.cost
    if explains and not moves_nothing:
        second_grab = _HALF_DONE_LASTS * (charge.half_done and charge.deed == Deed.MOVE)
        is_whole = charge.deed == Deed.MOVE and not charge.half_done  # so no second grab can put it right
        honestly = min(legal.seconds, _QUESTION_LASTS) if is_whole else legal.seconds
        seconds = max(honestly, second_grab, _QUESTION_LASTS + _BESIDE_A_HAND * hidden)
        return Call(Outcome.QUESTION, honest, seconds, charge)
    is_all_there_is = charge.doubtful and not story.steps
    if is_all_there_is and charge.deed == Deed.UNDO and not honest.strangers:  # what is played next may settle it
        return Call(Outcome.QUESTION, honest, _HALF_DONE_LASTS, charge)
    is_a_recount = charge.deed == Deed.REVISE and accusing.story.has(Deed.MOVE) and not story.has(Deed.HOLD)
    is_plainer = (is_a_recount or _was_seen(accusing.story)) and accusing.story.cost < story.cost
    if explains or honest.strangers or is_all_there_is or is_plainer:
        is_drawn = charge.deed == Deed.STOCK and not (charge.doubtful or hidden)
        return Call(Outcome.QUESTION, accusing, _TWIN_LASTS if is_drawn else _HALF_DONE_LASTS, charge)
    return None
