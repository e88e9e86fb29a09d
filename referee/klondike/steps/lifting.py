"""Where a card may have come from, and what had to happen before it could be lifted."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kabal.referee.klondike.belief import Belief, may_lack_a_card
from kabal.referee.klondike.names import FIRM
from kabal.referee.klondike.steps.clues import Aim, Clues, Stand
from kabal.referee.klondike.steps.drawing import duplicated, noted, put_back_for
from kabal.referee.klondike.steps.renamings import swapped
from kabal.referee.klondike.talon import Act, Note
from kabal.referee.stories import Deed, Step
from kabal.rules import Foul, Rule
from kabal.rules.cards import Cards
from kabal.rules.klondike import Column, Move

UNTOUCHED = 5.0  # a pile changed though no hand was seen at it
_TURNED_UNSEEN = 0.45
_NEVER_SEEN = 0.8  # a card went under another on its foundation without showing
_LUCKY_DRAW = 2.2  # and in a film: that it should be the very next in the stock, and go by between two looks
_DUG, _DUG_BLIND = 0.2, 0.8
_NO_TIME_TO_FLICK = 4.5
_STILL_A_BACK = 2.0
_MISREAD_RUN = 1.0
_FROM_THE_STOCK = 2.5  # it is rather the next, and its place in the order a wrong guess
_BY_WAY_OF_THE_STOCK = 2.5  # so it was rather drawn, after a redeal that went unseen
_ONCE_ROUND = 4.5  # between two photos the whole talon went by, and the waste was left with the same top card
_A_BACK_IS_GONE = 3.0  # between two photos; enough for a question, since edges are miscounted too often to accuse by
_FROM_A_HIDDEN_PILE = 4.0  # what lay on the card may be in the hand


class Lift(NamedTuple):
    price: float
    before: tuple[Step[Belief], ...]
    rest: Belief  # without the cards
    cards: Cards
    foul: Foul | None = None
    source: int | None = None  # the column
    unseen: bool = False  # nobody saw the card where it came from
    doubtful: bool = False  # its foul rests on a guess


def lifts(clues: Clues, at: Stand, aim: Aim) -> Iterator[Lift]:
    belief, card = at.belief, aim.card
    if card not in at.in_place or aim.on_its_way:
        yield from _from_columns(clues, belief, aim)
        for number, stack in enumerate(belief.foundations):
            # A foundation that is found on another pile, or has fallen apart, is being swept up.
            is_bare = clues.scene.foundations[number].is_bare
            swept = is_bare or not belief.foundations[aim.number] if aim.on_foundation else is_bare and len(stack) > 1
            if stack[-1:] == (card,) and not swept:
                fair = clues.record.rules.take_back or aim.on_foundation
                price = UNTOUCHED * (not clues.scene.foundations[number].touch)
                foul = None if fair else Foul(Rule.TAKE_BACK, (card,))
                yield Lift(price, (), belief.with_stack(number, stack[:-1]), (card,), foul)
    if card in belief.talon.known or card not in belief.known:
        yield from _from_the_talon(clues, at, aim)
        yield from _built_out_of_sight(clues, belief, aim)
    elif aim.face and aim.face.is_beyond_doubt:
        for price, step in noted(clues, belief, Note(Act.PLAYED, card, clues.effort)):
            for total, (twice,) in duplicated(clues, at, card, price, step):
                yield Lift(total, (twice,), twice.after, (card,), unseen=True)
    yield from _from_the_backs(clues, belief, aim)
    if card not in belief.known:
        yield from _from_unread_places(clues, belief, aim)
        yield from _under_another_name(clues, at, aim)


def was_glimpsed(clues: Clues, aim: Aim) -> bool:
    """On its foundation, before the next card covered it."""
    return aim.on_foundation and clues.hands.trail.showed(clues.scene.foundations[aim.number].role, aim.card)


def _from_columns(clues: Clues, belief: Belief, aim: Aim) -> Iterator[Lift]:
    card = aim.card
    for number, column in enumerate(belief.columns):
        if card not in column.up or (number == aim.number and not aim.on_foundation):
            continue
        view, depth = clues.scene.columns[number], column.up.index(card)
        put_back = card not in clues.memory.belief.columns[number].up  # only in the telling, on its way elsewhere
        price, run = UNTOUCHED * (not view.touch and not put_back), column.up[depth:]
        if len(run) == 1 or not aim.on_foundation:
            move = Move.of(card, None if aim.on_foundation else aim.number)
            foul = belief.table.lifting_foul(move, clues.record.rules)
            if foul and not clues.record.is_whole and (healed := _healed(clues, column, foul)):
                revised = Step(Deed.REVISE, belief.with_column(number, healed))
                for lift in _from_columns(clues, revised.after, aim):
                    yield lift._replace(price=lift.price + _MISREAD_RUN, before=(revised, *lift.before))
            yield Lift(price, (), belief.with_column(number, column.keeping(depth)), run, foul, number)
        if len(run) > 1:
            rest = belief.with_column(number, Column(column.down, column.up[:depth] + run[1:]))
            foul = Foul(Rule.BURIED, (card, *filter(None, run[-1:])))
            yield Lift(price + _FROM_A_HIDDEN_PILE * view.hidden, (), rest, (card,), foul, number)


def _healed(clues: Clues, column: Column, foul: Foul) -> Column | None:
    """A run that seemed broken at first sight may hold a card that was missed, or one that was imagined."""
    called = {card for entry in clues.record.standing if entry.foul for card in entry.foul.cards}
    if foul.rule != Rule.RUN or len(foul.cards) < 2 or called.issuperset(foul.cards):
        return None
    (upper, lower), (down, up), build = foul.cards, column, clues.record.rules.build
    if imagined := {upper, lower} - clues.named - {up[0]}:
        return Column(down, tuple(card for card in up if card not in imagined))
    if may_lack_a_card(upper, lower, clues.memory.belief.known, build):
        return Column(down, (*up[: up.index(upper)], None, *up[up.index(upper) :]))
    return None


def _from_unread_places(clues: Clues, belief: Belief, aim: Aim) -> Iterator[Lift]:
    """The card lay in a run all along, where it did not show."""
    for number, column in enumerate(belief.columns):
        for depth, (card, on_it) in enumerate(pairwise(column.up)):
            if card is None and on_it and on_it.fits_on(aim.card, clues.record.rules.build):
                named = Step(Deed.TURN, belief.with_face(number, depth, aim.card))
                for lift in _from_columns(clues, named.after, aim):
                    yield lift._replace(before=(named, *lift.before))


def _under_another_name(clues: Clues, at: Stand, aim: Aim) -> Iterator[Lift]:
    """A column's top card has gone, which looked somewhat like this one."""
    names = clues.memory.names
    for top in filter(None, (column.up[-1] for column in at.belief.columns if column.up)):
        if top not in clues.named and aim.card in names.rivals(top) and (cost := names.against(top, aim.card)) < FIRM:
            price, renaming = swapped(clues, at.belief, top, aim.card, cost)
            for lift in _from_columns(clues, renaming[-1].after, aim):
                yield lift._replace(price=lift.price + price, before=(*renaming, *lift.before))


def _from_the_talon(clues: Clues, at: Stand, aim: Aim) -> Iterator[Lift]:
    belief, card = at.belief, aim.card
    top, known = belief.talon.best.top, card in belief.talon.known
    hidden = _unseen_on_foundation(clues, at, aim, known) if card != top and not aim.on_its_way else 0.0
    if not clues.film:
        hidden += _ONCE_ROUND * (card in belief.talon.last_fan and top in clues.waste_names)
        hidden += _A_BACK_IS_GONE * (card not in belief.known and _lacks_a_back(clues, at))
    played = Note(Act.PLAYED, card, clues.effort)
    for price, step in noted(clues, belief, played):
        price += UNTOUCHED * (card == top and not clues.scene.waste.touch)
        drawing = step.after.talon.best.drawing
        if clues.film and len(drawing.drawn) + drawing.to_the_end > clues.record.rules.draw:
            price += _NO_TIME_TO_FLICK * max(clues.haste(1), 0)
        yield Lift(price + hidden, (step,), step.after, (card,), unseen=card != top)
    if aim.face is None or card == top:
        return
    for price, undoing in put_back_for(clues, at, card):
        for more, step in noted(clues, undoing[-1].after, played):
            yield Lift(price + more, (*undoing, step), step.after, (card,))
    if clues.scene.waste.touch and belief.talon.best.waste:
        went_to_draw = clues.went_to_the_stock() and not belief.talon.exact
        for price, talon in belief.talon.after(Note(Act.DUG, card)):
            foul = Foul(Rule.BURIED, (card, top) if top and card not in belief.talon.best.rest else (card,))
            price += (_DUG if known else _DUG_BLIND) + _FROM_A_HIDDEN_PILE * clues.scene.waste.hidden
            in_the_stock = card in belief.talon.best.rest
            # With draws in the same motion, only the order of the talon says that the card lay under another.
            drew = clues.film and clues.memory.belief.talon.best.top not in clues.waste_names
            price += _FROM_THE_STOCK * in_the_stock + _BY_WAY_OF_THE_STOCK * went_to_draw
            yield Lift(
                price, (), belief.with_talon(talon), (card,), foul, doubtful=drew or in_the_stock or went_to_draw
            )


def _built_out_of_sight(clues: Clues, belief: Belief, aim: Aim) -> Iterator[Lift]:
    """It was seen to leave the waste, and other cards have been drawn since."""
    if aim.on_foundation and aim.card in clues.memory.missed and aim.card != belief.talon.best.top:
        talon = belief.talon.played_when_last_shown(aim.card)
        if talon and aim.card not in talon.known:
            yield Lift(_NEVER_SEEN, (), belief.with_talon(talon), (aim.card,))


def _from_the_backs(clues: Clues, belief: Belief, aim: Aim) -> Iterator[Lift]:
    """Turned and played between two looks, or pulled from under its column."""
    card = aim.card
    for number, column in enumerate(belief.columns):
        view, down = clues.scene.columns[number], column.down or ()
        if card in belief.known and card not in down:
            continue
        if not view.touch or (
            number == aim.number and not aim.on_foundation and len(column.up) == 1 and not column.up[0]
        ):
            continue
        if card not in down and (column.awaits_card or column == Column(None)):
            turned = belief.with_face(number, 0, card)
            price = _TURNED_UNSEEN + _NEVER_SEEN * (aim.face is None) + (not column.up)
            price += _STILL_A_BACK * (view.pile is not None and _lies_as_before(clues, number))
            rest = belief.with_column(number, turned.columns[number].keeping(0))
            yield Lift(price, (Step(Deed.TURN, turned),), rest, (card,), source=number, unseen=True)
        elif aim.face and column.up and (card in down or None in down) and view.pile:
            place = down.index(card) if card in down else down.index(None)
            rest = belief.with_column(number, Column(down[:place] + down[place + 1 :], column.up))
            has_as_many = card not in down and clues.scene.miscount(number, column) == clues.memory.miscounts[number]
            yield Lift(_DUG, (), rest, (card,), Foul(Rule.BURIED, (card,)), number, doubtful=has_as_many)


def _lacks_a_back(clues: Clues, at: Stand) -> bool:
    """Whether one column, which was counted rightly, is now a face-down card short, and the rest count as before."""
    changes = [
        (before, now)
        for number, (before, column) in enumerate(zip(clues.memory.miscounts, at.belief.columns, strict=True))
        if (now := clues.scene.miscount(number, column)) not in (before, None) and column.up[:1] != (None,)
    ]
    return changes == [(0, -1)]


def _lies_as_before(clues: Clues, number: int) -> bool:
    """Whether the column waited for its card to be turned, and shows as many backs as it did."""
    was, scene = clues.memory.belief.columns[number], clues.scene
    same_count = scene.miscount(number, was) == clues.memory.miscounts[number]
    return was.awaits_card and same_count and not scene.columns[number].faces


def _unseen_on_foundation(clues: Clues, at: Stand, aim: Aim, known: bool) -> float:
    """The price of a card having come from the stock and been covered at once, rather than skipped."""
    if aim.face or was_glimpsed(clues, aim):
        return 0.0
    if not clues.film:
        return _NEVER_SEEN / 2
    haste = clues.haste(1 + at.story.card_moves)
    return _NEVER_SEEN + 1.7 * haste * (haste > 0 or not known) + _LUCKY_DRAW * (not known or haste > 0.5)
