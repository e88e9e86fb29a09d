"""Why a move that seems to be a foul should wait, or only be asked about."""

from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.names import FIRM
from kabal.referee.klondike.steps.clues import Aim, Clues, Stand
from kabal.referee.klondike.steps.lifting import Lift
from kabal.referee.stories import Deed
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import ACE, KING
from kabal.rules.klondike import Column


def is_doubtful(clues: Clues, lift: Lift, aim: Aim, foul: Foul | None) -> bool:
    if foul is None:
        return False
    if foul.rule == Rule.BURIED and (_rests_on_shaky_memory(clues, aim.card) or _lay_free(clues, aim)):
        return True
    if foul.rule == Rule.FOUNDATION and len(foul.cards) > 1 and _may_be_its_own(clues, *foul.cards[:2]):
        return True
    follows_a_missed_card = any(map(aim.card.follows, clues.memory.missed))
    if foul.rule == Rule.FOUNDATION and (follows_a_missed_card or _may_be_the_waste(clues, lift, aim)):
        return True
    if foul == lift.foul:
        return lift.doubtful
    return foul.rule == Rule.KING and (_may_hold_more(clues, aim) or _may_head_it_rightly(clues, lift, aim))


def awaits_second_grab(clues: Clues, at: Stand, aim: Aim) -> bool:
    """Whether the card is the rest of a run, which only seems to have left its column and come back."""
    columns = clues.memory.belief.columns
    under = (up[: up.index(aim.card)] for _, up in columns if aim.card in up)
    moved = {step.move.card for step in at.story.steps if step.deed == Deed.MOVE}
    return not aim.on_foundation and (aim.card in columns[aim.number].up or any(map(moved.intersection, under)))


def is_out_of_sight(clues: Clues, lift: Lift) -> bool:
    """Whether the card is only supposed to have been turned, in a column that a hand still covers."""
    return lift.unseen and lift.source is not None and clues.scene.columns[lift.source].hidden


def may_be_half_done(clues: Clues, belief: Belief, lift: Lift, aim: Aim) -> bool:
    """Whether the rest of a run may be about to follow, or the columns are being swept together."""
    if clues.film and _is_no_near_miss(belief, aim):
        return True
    if lift.source is None or (lift.foul and lift.foul.rule == Rule.RUN and len(lift.foul.cards) > 1):
        return False
    if aim.on_foundation:  # or it has only been put down there
        view = clues.scene.columns[lift.source]
        is_left = len(belief.columns[lift.source].up) > 1 or (view.pile is not None and not view.faces)
        return not belief.foundations[aim.number] and is_left
    run, target = belief.columns[lift.source].up, belief.columns[aim.number].up
    build, source = clues.record.rules.build, lift.source

    def fits(card: Card | None) -> bool:
        if card is None or not (target and target[-1]):  # a king is moved only to free what it lies on
            # One that has itself been moved may have lain on a back that was lost count of.
            return card is not None and card.rank == KING and (card == aim.card or belief.columns[source].down != ())
        return card.fits_on(target[-1], build)

    whole_column = lift.rest.columns[lift.source] == Column() and bool(target)
    return whole_column or (lift.cards != run and any(map(fits, run)))


def _may_be_its_own(clues: Clues, card: Card, top: Card) -> bool:
    """Whether the foundation's suit rests on one doubtful card, or is another foundation's too."""
    belief, twin = clues.memory.belief, Card(top.rank, card.suit)
    if twin.is_red != top.is_red or twin in belief.known:
        return False
    is_shared = sum(other.suit == top.suit for other in belief.table.foundations) > 1
    return is_shared or (top.rank == ACE and clues.memory.names.against(top, twin) < FIRM)


def _may_be_the_waste(clues: Clues, lift: Lift, aim: Aim) -> bool:
    """A card goes from the stock to a new pile, or to one that never had an ace."""
    if not (aim.on_foundation and lift.unseen and lift.source is None):
        return False
    stack = lift.rest.foundations[aim.number]
    return stack[0].rank != ACE if stack else clues.film


def _is_no_near_miss(belief: Belief, aim: Aim) -> bool:
    """Nobody could take it for a move, and it may be the first card that is swept up from a lost game."""
    under = (belief.foundations[aim.number] if aim.on_foundation else belief.columns[aim.number].up)[-1:]
    if not under or under[0] is None or not belief.talon.has_been_through:
        return False
    apart = abs(aim.card.rank - under[0].rank)
    return apart > 1 and aim.card.suit != under[0].suit if aim.on_foundation else apart > 3


def _rests_on_shaky_memory(clues: Clues, card: Card) -> bool:
    """Only memory says where the card lay, and after a gap or an open question that may be wrong."""
    belief = clues.memory.belief
    in_sight = card in belief.talon.last_fan or any(card in column.up for column in belief.columns)
    return not in_sight and bool(clues.record.unseen or clues.record.open_questions)


def _lay_free(clues: Clues, aim: Aim) -> bool:
    """A new card was glimpsed on top of another column, which may have held more than was believed."""
    others = (view for n, view in enumerate(clues.scene.columns) if aim.on_foundation or n != aim.number)
    is_new = aim.card not in clues.memory.belief.known
    return is_new and any(clues.hands.trail.showed(view.role, aim.card) for view in others)


def _may_head_it_rightly(clues: Clues, lift: Lift, aim: Aim) -> bool:
    """It may lie on a card that was turned in the same motion and is unread, or its column has only been slid."""
    was, source = clues.memory.belief.columns[aim.number], lift.source
    if clues.film and was.down and any(was.up):
        return True
    return (
        source is not None and clues.scene.columns[source].is_bare and (lift.unseen or any(lift.rest.columns[source]))
    )


def _may_hold_more(clues: Clues, aim: Aim) -> bool:
    """A new card shows in a column that was never seen empty, and may have lain under it."""
    belief = clues.memory.belief
    was_not_bare = belief.columns[aim.number] == Column() and aim.number not in clues.memory.seen_bare
    is_new = not aim.on_foundation and aim.card not in belief.known
    return is_new and (any(belief.columns[aim.number].up) or was_not_bare)
