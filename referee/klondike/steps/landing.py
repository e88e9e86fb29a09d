"""Where a lifted card comes down, and the rule that it breaks there."""

from collections.abc import Iterator

from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.steps.clues import Aim, Clues
from kabal.referee.klondike.steps.lifting import Lift, was_glimpsed
from kabal.rules import DECK, Card, Foul, Rule
from kabal.rules.cards import ACE, KING
from kabal.rules.fouls import foul_between
from kabal.rules.klondike import Column

_NOT_SLID = 2.2  # a whole column that is found one place along has rather been slid
_BLIND, _ON_A_BACK = 3.5, 4.0  # a card was laid on one that was never seen; and that one seems to lie face down
_LIFTED_AGAIN = 3.0  # the card that is said to be skipped was seen to lie there
_SKIPPED_IN_A_PHOTO = 1.1  # for each card; between photos, many go by unseen


def may_land(clues: Clues, belief: Belief, aim: Aim) -> bool:
    """Whether the card fits there, or else seems to lie on what the belief has on top."""
    if aim.on_foundation:
        return True
    up, faces = belief.columns[aim.number].up, clues.scene.columns[aim.number].faces
    if up and up[-1] and aim.card.fits_on(up[-1], clues.record.rules.build):
        return True
    if aim.depth == 0:
        return not any(up) or len(faces) == 1
    # The card that it covers may be unread, if it shows nowhere else.
    beneath = up[-2:] if up and up[-1] not in clues.named else up[-1:]
    if up and up[-1] is None and aim.depth <= len(up):
        return True
    return any(faces[aim.depth - 1].cost(card) < 7 for card in beneath)


def on_foundation(clues: Clues, lift: Lift, aim: Aim) -> Iterator[tuple[float, Belief, Foul | None]]:
    stack, card = lift.rest.foundations[aim.number], aim.card
    fits = card.follows(stack[-1]) if stack else card.rank == ACE
    skipped = card.rank - (stack[-1].rank if stack else 0) - 1 if not stack or stack[-1].suit == card.suit else 0
    price = 0.2 * min(max(skipped - 1, 0), 2) if clues.film else _SKIPPED_IN_A_PHOTO * min(max(skipped, 0), 3)
    if skipped > 0 and was_glimpsed(clues, aim._replace(card=Card(card.rank - 1, card.suit))):
        price += _LIFTED_AGAIN
    is_an_eighth_column = not stack and card.rank == KING and clues.scene.is_in_row(clues.scene.foundations[aim.number])
    foul = Foul(Rule.KING if is_an_eighth_column else Rule.FOUNDATION, (card, *stack[-1:]))
    yield price, lift.rest.with_stack(aim.number, (*stack, card)), None if fits else foul


def on_column(clues: Clues, lift: Lift, aim: Aim) -> Iterator[tuple[float, Belief, Foul | None]]:
    column, card = lift.rest.columns[aim.number], aim.card
    down, up = column
    laid = lift.rest.with_column(aim.number, Column(down if up else down or (), up + lift.cards))
    if not up:
        slid = lift.source is not None and lift.rest.columns[lift.source] == Column() and not lift.unseen
        yield _NOT_SLID * slid, laid, None if card.rank == KING else Foul(Rule.KING, (card,))
    elif up[-1]:
        yield 0.0, laid, foul_between(card, up[-1], clues.record.rules.build)
    else:
        pile = clues.scene.columns[aim.number].pile
        on_a_back = column.awaits_card and aim.depth == 0 and bool(pile and pile.down)
        one_less = pile is not None and down is not None and pile.down == len(down)
        if any(card.fits_on(other, clues.record.rules.build) for other in DECK):
            yield _BLIND + (_ON_A_BACK / 4 if one_less else _ON_A_BACK) * on_a_back, laid, None
        if on_a_back and down is not None:
            yield 0.0, lift.rest.with_column(aim.number, Column((*down, None), lift.cards)), Foul(Rule.KING, (card,))
