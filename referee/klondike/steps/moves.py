"""Moves, legal or not, that bring a card to where the observation shows it."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.names import FIRM
from kabal.referee.klondike.steps.caution import awaits_second_grab, is_doubtful, is_out_of_sight, may_be_half_done
from kabal.referee.klondike.steps.clues import Aim, Clues, Stand, Way
from kabal.referee.klondike.steps.landing import may_land, on_column, on_foundation
from kabal.referee.klondike.steps.lifting import UNTOUCHED, lifts
from kabal.referee.klondike.steps.surprises import recounts
from kabal.referee.stories import Deed, Step
from kabal.rules import Foul, Rule
from kabal.rules.cards import ACE
from kabal.rules.klondike import Column, Move

_MOVE, _DETOUR = 0.5, 1.2
_UNREAD = 1.5  # a covered card in a column does not show
_LOOKS_LIKE_ONE_GONE = 4.0  # a card comes from nowhere just as its likeness leaves
_OUT_OF_NOWHERE = 0.7  # a card that nobody saw leave its place may be a misreading, so it takes more to accuse
_FIRST_ON_THE_WASTE = 1.9  # a drawn card is mostly laid down before it is played
_MOST_NAMES = 2  # a card from nowhere that may be any of more is a misreading
_UNMENDED = 0.7  # a card that is moved on from where it lay wrongly is rather put back first, and then played


def moves(clues: Clues, at: Stand) -> Iterator[Way]:
    for aim, price, steps in _moves_to(clues, at, at.aims):
        yield price, steps
        freed = at.belief.table.column_of(aim.card) if aim.on_its_way else None
        if freed is not None and not any(step.foul for step in steps):  # the run may have gone just where it came from
            later = _after(clues, at, steps)
            run = at.belief.columns[aim.number].up
            onward = [on for on in later.aims if on.card in run and on.number == freed and not on.on_foundation]
            yield from ((price + more, (*steps, *rest)) for _, more, rest in _moves_to(clues, later, onward))


def recounted(clues: Clues, at: Stand) -> Iterator[Way]:
    """Where a king lies in place of a card that was believed to be left, the recount and its move also go as one."""
    for price, steps in recounts(clues, at):
        yield price, steps
        pairs = enumerate(zip(at.belief.columns, steps[-1].after.columns, strict=True))
        for number in (n for n, (was, now) in pairs if was != now == Column() and clues.scene.columns[n].faces):
            later = _after(clues, at, steps)
            aims = [aim for aim in later.aims if (aim.number, aim.depth, aim.on_foundation) == (number, 0, False)]
            yield from ((price + more, (*steps, *rest)) for _, more, rest in _moves_to(clues, later, aims))


def _after(clues: Clues, at: Stand, steps: tuple[Step[Belief], ...]) -> Stand:
    return Stand(replace(at.story, state=steps[-1].after, steps=(*at.story.steps, *steps)), clues)


def _moves_to(clues: Clues, at: Stand, aims: list[Aim]) -> Iterator[tuple[Aim, float, tuple[Step[Belief], ...]]]:
    mended = {step.foul for step in at.story.steps if step.deed == Deed.MEND and step.foul}
    wrong = {entry.move.card for entry in clues.record.standing if entry.move and entry.foul not in mended}
    undone = {step.move for step in at.story.steps if step.deed == Deed.UNDO}
    lost_a_twin = any(foul.rule == Rule.DUPLICATE for foul in mended)  # what took its place must show
    for aim in aims:
        if _lies_on_a_new_card(clues, at, aim):
            continue
        move = Move.of(aim.card, None if aim.on_foundation else aim.number)
        view = (clues.scene.foundations if aim.on_foundation else clues.scene.columns)[aim.number]
        landing = on_foundation if aim.on_foundation else on_column
        if move in undone or not _may_follow_its_mending(clues, at, aim, mended) or not may_land(clues, at.belief, aim):
            continue
        stayed = awaits_second_grab(clues, at, aim)
        for lift in (lift for lift in lifts(clues, at, aim) if not (lift.unseen and lost_a_twin)):
            for extra, after, foul in landing(clues, lift, aim):
                # Of two rules that a move breaks, the one that shows is named, unless the cards were no run.
                foul = lift.foul if lift.foul and (lift.foul.rule == Rule.RUN or not foul) else foul
                if foul and (aim.face is None or (lift.unseen and len(aim.face.names) > _MOST_NAMES)):
                    continue
                price = lift.price + extra + _MOVE + UNTOUCHED * (not view.touch) + _UNMENDED * (aim.card in wrong)
                price += _LOOKS_LIKE_ONE_GONE * (lift.unseen and _is_like_one_gone(clues, at, aim))
                price += _FIRST_ON_THE_WASTE * (lift.unseen and lift.source is None and _may_be_waste(clues, aim))
                price += _UNREAD * (aim.face is None and not aim.on_foundation)
                price += _OUT_OF_NOWHERE * bool(foul and lift.unseen) + 3 * bool(lift.foul and foul != lift.foul)
                half_done = may_be_half_done(clues, at.belief, lift, aim) if foul else is_out_of_sight(clues, lift)
                half_done |= stayed
                step = Step(Deed.MOVE, after, move, foul, (), is_doubtful(clues, lift, aim, foul), half_done, view.role)
                yield aim, price, (*lift.before, step)


def tuckings(clues: Clues, at: Stand) -> Iterator[Way]:
    """A card that was known elsewhere has been pushed in under a column's face-up cards."""
    for aim in at.aims:
        if aim.on_foundation or aim.depth or aim.card not in at.belief.known:
            continue
        head, view = at.belief.columns[aim.number].up[:1], clues.scene.columns[aim.number]
        foul = Foul(Rule.KING, (aim.card,))
        if not head or len(view.faces) < 2 or view.faces[1].cost(head[0]) > 1:
            continue
        for lift in (lift for lift in lifts(clues, at, aim) if not lift.foul):
            down, up = lift.rest.columns[aim.number]
            after = lift.rest.with_column(aim.number, Column(down, lift.cards + up))
            step = Step(Deed.MOVE, after, Move.of(aim.card, aim.number), foul, half_done=True, onto=view.role)
            yield lift.price + _MOVE, (*lift.before, step)


def detours(clues: Clues, at: Stand) -> Iterator[Way]:
    """Moves that leave no trace, as when a run is parked to free the card beneath."""
    belief = at.belief
    for move in belief.table.card_moves(clues.record.rules):
        source = belief.table.column_of(move.card) if move.card else None
        if (
            source is None
            or move.column is None
            or _is_slide(belief.columns[source], belief.columns[move.column], move)
        ):
            continue
        views = clues.scene.columns[source], clues.scene.columns[move.column]
        if all(view.touch for view in views) and not views[1].hidden:
            columns = belief.table.force(move, clues.record.rules).columns
            yield _DETOUR, (Step(Deed.MOVE, Belief(columns, belief.foundations, belief.talon), move),)


def _lies_on_a_new_card(clues: Clues, at: Stand, aim: Aim) -> bool:
    """Then that one is turned first, and the card is not laid on it blindly."""
    if aim.on_foundation or aim.depth != 1 or not at.belief.columns[aim.number].awaits_card:
        return False
    face = clues.scene.columns[aim.number].faces[0]
    return face.is_clear and face.names[0] not in at.belief.known


def _may_follow_its_mending(clues: Clues, at: Stand, aim: Aim, mended: set[Foul]) -> bool:
    """It must show, or any later card would cover a foul up; and no other card may have been played since the foul."""
    its_own = {foul for foul in mended if foul.cards[:1] == (aim.card,)}
    if not its_own:
        return True
    latest = [entry.foul for entry in clues.record.played if entry.move and entry.move.card][-1:]
    return aim.face is not None and not its_own.isdisjoint(latest) and not at.story.has(Deed.MOVE)


def _is_like_one_gone(clues: Clues, at: Stand, aim: Aim) -> bool:
    if aim.face is None:
        return False
    lying = {at.belief.talon.best.top, *at.held, *(card for column in at.belief.columns for card in column.up)}
    gone, names = filter(None, lying - at.showing - {aim.card}), clues.memory.names
    return any(
        card in aim.face.names or (names.has_seen(card) and names.against(card, aim.card) < FIRM) for card in gone
    )


def _may_be_waste(clues: Clues, aim: Aim) -> bool:
    """An ace that starts a foundation may as well be the first card of a waste that has no place yet."""
    scene = clues.scene
    has_a_place = scene.waste_has_a_place or scene.stock.pile is not None
    return aim.on_foundation and aim.face is not None and aim.card.rank == ACE and not has_a_place


def _is_slide(source: Column, target: Column, move: Move) -> bool:
    return not target.up and not source.down and source.up[0] == move.card
