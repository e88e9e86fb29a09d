"""A story that waits, in case it is half of something else, must not be lost when play goes on."""

from collections import Counter
from typing import Any

from kabal.referee.evidence import LIFTED
from kabal.referee.ruling import Call, Outcome
from kabal.referee.stories import FOUL, WORTH_ASKING, Deed, Step, Story
from kabal.referee.umpire import Account, Finding

_PLAY = (Deed.MOVE, Deed.STOCK)


def is_played_past(suspected: Call, finding: Finding, now: Call) -> bool:
    """Whether its card has been left lying while others were played, or was carried along with them."""
    earlier, accusing = suspected.account.story, finding.accusing
    if earlier.charge and earlier.charge.deed == Deed.OTHER and _moves(finding.honest.story) - _moves(earlier):
        return not finding.honest.strangers  # what is no move cannot have been half of one
    if earlier.charge and earlier.charge.deed == Deed.MOVE and _explains_away(finding.honest.story, earlier):
        return True
    if earlier.charge and earlier.charge.deed == Deed.UNDO and _stays_away(earlier.charge, finding.honest.story):
        return True
    if earlier.charge and earlier.charge.deed == Deed.REVISE and finding.honest.strangers and now.question:
        return now.question.foul != earlier.charge.foul  # it is still unexplained, and the next look explains it worse
    if earlier.charge and _is_built_on(earlier.charge, finding):
        return True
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


def is_played_on_from(awaited: Story[Any], now: Account) -> bool:
    """Whether an honest story that had to wait has become the start of a longer one, which fits as well."""
    story = now.story
    has_grown = not _deeds(awaited) - _deeds(story) and _plays(story) > _plays(awaited)
    is_whole = not (now.strangers or now.departed or now.is_swept)
    return has_grown and is_whole and story.misfit < awaited.misfit + LIFTED


def _deeds(story: Story[Any]) -> Counter[tuple[Deed, Any]]:
    return Counter((step.deed, step.move) for step in story.steps if step.deed != Deed.TURN)


def _plays(story: Story[Any]) -> int:
    return sum(step.deed in _PLAY for step in story.steps)


def _is_built_on(doubted: Step[Any], finding: Finding) -> bool:
    """Whether another card has come onto it, which no honest story explains without it."""
    if doubted.deed != Deed.MOVE or doubted.half_done or not doubted.doubtful or not finding.accusing:
        return False
    story = finding.accusing.story
    onto = [step.move for step in story.steps if step.deed == Deed.MOVE and step.onto == doubted.onto]
    return bool(onto) and doubted.move not in onto and story.cost < finding.honest.story.cost


def _explains_away(honest: Story[Any], suspected: Story[Any]) -> bool:
    """Whether it gets round a foul that explained everything only by revising much of what was known."""
    return honest.has(Deed.REVISE) and honest.price > 2 * FOUL - WORTH_ASKING and suspected.misfit < WORTH_ASKING


def _stays_away(put_back: Step[Any], honest: Story[Any]) -> bool:
    """Whether a drawn card that may only have been lifted is still gone, though others are played."""
    cards = put_back.foul.cards if put_back.foul else ()
    played = [move.card for move in _moves(honest)]
    return put_back.half_done and bool(played) and set(played).isdisjoint(cards) and honest.misfit >= LIFTED


def _moves(story: Story[Any]) -> set[Any]:
    return {step.move for step in story.steps if step.deed == Deed.MOVE}
