"""Moves, legal or not, that bring a card to where the observation shows it."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.evidence import LIFTED
from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.names import FIRM
from kabal.referee.klondike.steps.clues import Aim, Clues, Stand, Way
from kabal.referee.klondike.steps.lifting import UNTOUCHED, Lift, lifts
from kabal.referee.klondike.talon import Act, Note
from kabal.referee.stories import Deed, Step
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import ACE, KING
from kabal.rules.fouls import foul_between
from kabal.rules.klondike import Column, Move

_MOVE, _DETOUR = 0.5, 1.2
_UNREAD = 1.5  # a covered card in a column does not show
_LOOKS_LIKE_ONE_GONE = 4.0  # a card comes from nowhere just as its likeness leaves
_NOT_SLID = 2.2  # a whole column that is found one place along has rather been slid
_BLIND, _ON_A_BACK = 3.5, 4.0  # a card was laid on one that was never seen; and that one seems to lie face down
_OUT_OF_NOWHERE = 0.7  # a card that nobody saw leave its place may be a misreading, so it takes more to accuse
_SKIPPED_IN_A_PHOTO = 1.1  # for each card; between photos, many go by unseen
_FIRST_ON_THE_WASTE = 1.9
_WITHHELD = 0.5
_UNMENDED = 0.7  # a card that is moved on from where it lay wrongly is rather put back first, and then played


def moves(clues: Clues, at: Stand) -> Iterator[Way]:
    mended = {step.foul for step in at.story.steps if step.deed == Deed.MEND}
    wrong = {entry.move.card for entry in clues.record.standing if entry.move and entry.foul not in mended}
    undone = {step.move for step in at.story.steps if step.deed == Deed.UNDO}
    latest = [entry.foul for entry in clues.record.played if entry.move and entry.move.card][-1:]
    lost_a_twin = any(foul and foul.rule == Rule.DUPLICATE for foul in mended)  # what took its place must show
    for aim in at.aims:
        move = Move.of(aim.card, None if aim.on_foundation else aim.number)
        view = (clues.scene.foundations if aim.on_foundation else clues.scene.columns)[aim.number]
        landing = _on_foundation if aim.on_foundation else _on_column
        # That a foul was mended and the card played again must show, or any later card would cover it up.
        # And once other cards have been played, to move it on is no mending.
        its_fouls = {foul for foul in mended if foul and foul.cards[:1] == (aim.card,)}
        if (
            (its_fouls and (aim.face is None or its_fouls.isdisjoint(latest)))
            or move in undone
            or not _may_land(clues, at.belief, aim)
        ):
            continue
        # A card that seems to have left its column and come back is the rest of a run, waiting for the second grab.
        stayed = not aim.on_foundation and (
            aim.card in clues.memory.belief.columns[aim.number].up or _is_left_behind(clues, at, aim.card)
        )
        for lift in (lift for lift in lifts(clues, at, aim) if not (lift.unseen and lost_a_twin)):
            for extra, after, foul in landing(clues, lift, aim):
                # Of two rules that a move breaks, the one that shows is named, unless the cards were no run.
                foul = lift.foul if lift.foul and (lift.foul.rule == Rule.RUN or not foul) else foul
                if foul and aim.face is None:
                    continue
                price = lift.price + extra + _MOVE + UNTOUCHED * (not view.touch) + _UNMENDED * (aim.card in wrong)
                price += _LOOKS_LIKE_ONE_GONE * (lift.unseen and _is_like_one_gone(clues, at, aim))
                price += _FIRST_ON_THE_WASTE * (lift.unseen and lift.source is None and _may_be_waste(clues, aim))
                price += _UNREAD * (aim.face is None and not aim.on_foundation)
                price += _OUT_OF_NOWHERE * bool(foul and lift.unseen) + 3 * bool(lift.foul and foul != lift.foul)
                half_done = stayed or (bool(foul) and _may_be_half_done(clues, at.belief, lift, aim))
                doubtful = lift.doubtful if foul == lift.foul else _may_hold_more(clues, aim, foul)
                doubtful |= foul is not None and foul.rule == Rule.BURIED and _rests_on_shaky_memory(clues, aim.card)
                yield price, (*lift.before, Step(Deed.MOVE, after, move, foul, (), doubtful, half_done, view.role))


def tuckings(clues: Clues, at: Stand) -> Iterator[Way]:
    """A card that was known elsewhere has been pushed in under a column's face-up cards."""
    for aim in at.aims:
        if aim.on_foundation or aim.depth or aim.card not in at.belief.known:
            continue
        head, faces = at.belief.columns[aim.number].up[:1], clues.scene.columns[aim.number].faces
        if not head or len(faces) < 2 or faces[1].cost(head[0]) > 1:
            continue
        for lift in (lift for lift in lifts(clues, at, aim) if not lift.foul):
            down, up = lift.rest.columns[aim.number]
            after = lift.rest.with_column(aim.number, Column(down, lift.cards + up))
            step = Step(Deed.MOVE, after, Move.of(aim.card, aim.number), Foul(Rule.KING, (aim.card,)), half_done=True)
            step = replace(step, onto=clues.scene.columns[aim.number].role)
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


def holdings(clues: Clues, at: Stand) -> Iterator[Way]:
    """Cards that have left their pile and show nowhere, so that what lay under them could be turned or played."""
    belief = at.belief
    if at.story.has(Deed.HOLD):
        return
    for number, column in enumerate(belief.columns):
        depth = len(column.up)
        gone = set(filter(None, clues.memory.belief.columns[number].up)) - at.showing
        while depth and column.up[depth - 1] in gone:
            depth -= 1
        view = clues.scene.columns[number]
        is_needed = any(face in at.unexplained for face in view.faces) or any(aim.card in column.up for aim in at.aims)
        backs = 0 if view.is_bare else view.pile.down if view.pile and not view.faces else None
        is_needed |= backs == len(column.down or ()) - 1 and bool(at.aims)
        for kept in range(depth, len(column.up)) if view.touch and not view.hidden and is_needed else ():
            if clues.patient and clues.film:
                yield LIFTED + 0.1, (Step(Deed.HOLD, belief.with_column(number, column.keeping(kept))),)
            elif not kept and column.down:
                yield from _withheld(clues, at, number)
    line, waste = belief.talon.best, clues.scene.waste
    if line.top and line.top not in at.showing and not waste.hidden and clues.is_any_hidden and clues.patient:
        for _, talon in belief.talon.after(Note(Act.PLAYED, line.top))[:1]:
            yield LIFTED + 0.1, (Step(Deed.HOLD, belief.with_talon(talon)),)


def _withheld(clues: Clues, at: Stand, number: int) -> Iterator[Way]:
    """A column's face-up cards stay in the hand, though the card that they covered has come to light."""
    belief, column = at.belief, at.belief.columns[number]
    new = [aim for aim in at.aims if aim.face and aim.face.names[:1] == [aim.card] and aim.card not in belief.known]
    head = column.up[0]
    for aim in sorted(new, key=lambda aim: aim.on_foundation or aim.number != number)[:1]:
        if head and clues.named.isdisjoint(column.up):
            after, foul = belief.with_column(number, column.keeping(0)), Foul(Rule.BURIED, (aim.card, head))
            turned = [Step(Deed.TURN, after.with_face(number, 0, aim.card))] * after.columns[number].awaits_card
            yield _WITHHELD, (Step(Deed.OTHER, after, foul=foul, doubtful=True), *turned)


def _may_be_waste(clues: Clues, aim: Aim) -> bool:
    """An ace that starts a foundation may as well be the first card of a waste that has no place yet."""
    scene = clues.scene
    has_a_place = scene.waste_has_a_place or scene.stock.pile is not None
    return aim.on_foundation and aim.face is not None and aim.card.rank == ACE and not has_a_place


def _rests_on_shaky_memory(clues: Clues, card: Card) -> bool:
    """Only memory says where the card lay, and after a gap or an open question that may be wrong."""
    in_sight = (
        any(card in column.up for column in clues.memory.belief.columns) or card in clues.memory.belief.talon.last_fan
    )
    return not in_sight and bool(clues.record.unseen or clues.record.open_questions)


def _may_hold_more(clues: Clues, aim: Aim, foul: Foul | None) -> bool:
    """A new card shows in a column that was never seen empty, and may have lain under it."""
    if foul is None or foul.rule != Rule.KING or aim.on_foundation:
        return False
    return aim.card not in clues.memory.belief.known and any(clues.memory.belief.columns[aim.number].up)


def _is_left_behind(clues: Clues, at: Stand, card: Card) -> bool:
    """Whether the story has moved a card that it lay on."""
    under = (up[: up.index(card)] for _, up in clues.memory.belief.columns if card in up)
    moved = {step.move.card for step in at.story.steps if step.deed == Deed.MOVE}
    return any(not moved.isdisjoint(cards) for cards in under)


def _is_like_one_gone(clues: Clues, at: Stand, aim: Aim) -> bool:
    lying = {at.belief.talon.best.top, *(card for column in at.belief.columns for card in column.up)}
    gone, names = [card for card in (lying | at.held) - at.showing if card and card != aim.card], clues.memory.names
    if aim.face is None:
        return False
    return any(
        card in aim.face.names or (names.has_seen(card) and names.against(card, aim.card) < FIRM) for card in gone
    )


def _may_land(clues: Clues, belief: Belief, aim: Aim) -> bool:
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
    return bool(up) and (any(faces[aim.depth - 1].cost(card) < 7 for card in beneath) or up[-1] is None)


def _on_foundation(clues: Clues, lift: Lift, aim: Aim) -> Iterator[tuple[float, Belief, Foul | None]]:
    stack, card = lift.rest.foundations[aim.number], aim.card
    fits = card.follows(stack[-1]) if stack else card.rank == ACE
    skipped = card.rank - (stack[-1].rank if stack else 0) - 1 if not stack or stack[-1].suit == card.suit else 0
    price = 0.2 * min(max(skipped - 1, 0), 2) if clues.film else _SKIPPED_IN_A_PHOTO * min(max(skipped, 0), 3)
    is_an_eighth_column = not stack and card.rank == KING and clues.scene.is_in_row(clues.scene.foundations[aim.number])
    foul = Foul(Rule.KING if is_an_eighth_column else Rule.FOUNDATION, (card, *stack[-1:]))
    yield price, lift.rest.with_stack(aim.number, (*stack, card)), None if fits else foul


def _on_column(clues: Clues, lift: Lift, aim: Aim) -> Iterator[tuple[float, Belief, Foul | None]]:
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
        yield _BLIND + (_ON_A_BACK / 4 if one_less else _ON_A_BACK) * on_a_back, laid, None
        if on_a_back and down is not None:
            yield 0.0, lift.rest.with_column(aim.number, Column((*down, None), lift.cards)), Foul(Rule.KING, (card,))


def _may_be_half_done(clues: Clues, belief: Belief, lift: Lift, aim: Aim) -> bool:
    """Whether the rest of a run may be about to follow, or the columns are being swept together."""
    if lift.source is None or (lift.foul and lift.foul.rule == Rule.RUN and len(lift.foul.cards) > 1):
        return False
    if aim.on_foundation:  # or it has only been put down there
        return not belief.foundations[aim.number] and len(belief.columns[lift.source].up) > 1
    run, target = belief.columns[lift.source].up, belief.columns[aim.number].up
    build = clues.record.rules.build

    def fits(card: Card | None) -> bool:
        return card is not None and (card.fits_on(target[-1], build) if target and target[-1] else card.rank == KING)

    whole_column = lift.rest.columns[lift.source] == Column() and bool(target)
    return whole_column or (lift.cards != run and any(map(fits, run)))


def _is_slide(source: Column, target: Column, move: Move) -> bool:
    return not target.up and not source.down and source.up[0] == move.card
