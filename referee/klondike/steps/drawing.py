"""Steps that work the stock and the waste."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.steps.clues import ONTO_THE_STOCK, Clues, Stand, Way
from kabal.referee.klondike.talon import Act, Note, StockSign, StockState, Talon
from kabal.referee.stories import FOUL, Deed, Step
from kabal.rules import DECK, Card, Foul, Rule
from kabal.rules.klondike import DRAW, Move
from kabal.vision.observation import STOCK, WASTE

_PUT_BACK, _PUT_BACK_UNTOUCHED = 1.2, 3.2
_MERELY_LIFTED = 2.0  # the same look comes of holding the waste's top card, which is commoner
_SEEN_PUT_BACK = 0.3  # the hand went to the stock, as this player's does not for the waste alone
_RIGHT_ONTO_IT = 0.9  # of the stock
_AND_DRAWN_AGAIN, _QUICK = 2.4, 2.0  # nats, and the seconds that it takes at least
_AS_A_REDEAL = 4.0
_DUMPED = 1.5  # beside the foul's own price
TWICE = 2.3  # a second card of one name, beside the foul's own price
_FIRM_TWIN = 8.0
_LAST_WITH_PIPS = 10
_PLAYED_AT_ONCE = 3  # cards from the waste


def draws(clues: Clues, at: Stand) -> Iterator[Way]:
    """What brings the waste and the stock to look as they do."""
    view, belief = clues.scene.waste, at.belief
    if view.hidden or (view.pile and not any(face.names for face in view.faces[-1:])):
        return
    top, face = belief.talon.best.top, view.faces[-1] if view.faces else None
    elsewhere = belief.known - belief.talon.known
    stock_is_back = clues.scene.stock_sign == StockSign.SHOWS and not belief.table.has_stock
    if face and not at.held.isdisjoint(face.names):
        return
    if stock_is_back or (face in at.unexplained if face else belief.talon.best.waste):
        note = sighting(clues, belief)
        if note and belief.talon.notes[-1:] != (note,):
            for price, step in noted(clues, belief, note):
                # The misfit counts what speaks against the name that is chosen.
                yield (
                    price + 0.05 - sum(cost for name, cost in note.rivals if name == step.after.talon.best.top),
                    (step, Step(Deed.HOLD, step.after)) if _may_be_uncovered(clues, belief, step.after) else (step,),
                )
    if face and face.is_beyond_doubt and face.names[0] in elsewhere and face.names[0] != top:
        for price, step in noted(clues, belief, Note(Act.SHOWN, face.names[0], clues.effort, clues.scene.stock_sign)):
            yield from duplicated(clues, at, face.names[0], price, step)
    if face and face.is_clear and face.names[0] not in at.showing:
        yield from _dumped(clues, at, face.names[0])
    may_be_played = any(top in other.names for other in (*at.unexplained, *clues.scene.aside))
    if top not in at.showing and not (clues.film and (may_be_played or _fits_under_a_hand(clues, belief))):
        yield from _left_on_the_stock(clues, at)


def _may_be_uncovered(clues: Clues, belief: Belief, after: Belief) -> bool:
    """What takes a whole pass to draw also shows when the cards on it are played to piles that a hand still hides."""
    was, now = belief.talon.best, after.talon.best
    is_just_beneath = now.top is not None and now.top in was.waste[-_PLAYED_AT_ONCE - 1 : -1]
    is_a_surprise = now.drawing.to_the_end and was.stock != StockState.RAN_OUT
    return is_a_surprise and is_just_beneath and _fits_under_a_hand(clues, belief)


def _fits_under_a_hand(clues: Clues, belief: Belief) -> bool:
    """Whether the waste's top card may have been played to a pile that is hidden."""
    scene, top = clues.scene, belief.talon.best.top
    places: list[int | None] = [number for number, view in enumerate(scene.columns) if view.hidden]
    places += [None] * any(view.hidden for view in scene.foundations)
    return top is not None and any(not belief.table.foul(Move.of(top, to), clues.record.rules) for to in places)


def _dumped(clues: Clues, at: Stand, card: Card) -> Iterator[Way]:
    """A column's last card has been laid on the waste."""
    belief, waste = at.belief, at.belief.talon.best.waste
    if clues.scene.waste.was != WASTE:
        return
    if len(waste) == 1 and waste[0] and (waste[0].rank + 1, waste[0].is_red) == (card.rank, card.is_red):
        return  # that is rather a foundation, which was taken for the waste
    if card.rank == belief.table.height(card.suit) + 1:
        return  # nobody dumps a card that its foundation takes
    for number, (view, column) in enumerate(zip(clues.scene.columns, belief.columns, strict=True)):
        if column.up[-1:] == (card,) and view.touch and not view.hidden:
            rest = belief.with_column(number, column.keeping(len(column.up) - 1))
            for _, talon in rest.talon.after(Note(Act.SHOWN, card))[:1]:
                after, foul = rest.with_talon(talon), Foul(Rule.DRAW, (card,))
                yield _DUMPED, (Step(Deed.OTHER, after, foul=foul, half_done=True),)


def sighting(clues: Clues, belief: Belief) -> Note | None:
    """What the waste shows. None if its top is named only as cards that lie elsewhere."""
    faces, elsewhere = clues.scene.waste.faces, belief.known - belief.talon.known
    if not faces:
        return Note(Act.SHOWN, None, clues.effort, clues.scene.stock_sign)
    names = sorted((name for name in faces[-1].names if name not in elsewhere), key=faces[-1].cost)
    if not names:
        return None
    fan: list[Card] = []
    for face in reversed(faces[-3:-1]):
        if not face.is_clear or face.names[0] in (*names, *fan, *elsewhere):
            break
        fan.insert(0, face.names[0])
    rivals = tuple((name, round(faces[-1].cost(name) - faces[-1].cost(names[0]), 1)) for name in names[1:])
    return Note(Act.SHOWN, names[0], clues.effort, clues.scene.stock_sign, tuple(fan), rivals)


def noted(clues: Clues, belief: Belief, note: Note) -> Iterator[tuple[float, Step[Belief]]]:
    """A step for each way that the note can have come about."""
    rules = clues.record.rules
    owed = belief.table.foul(DRAW, rules) if rules.table_first else None
    owed = owed if owed and owed.rule == Rule.TABLE_FIRST else None
    outcomes = belief.talon.after(note)
    if owed and belief.talon.just_played and note.effort.touched:  # it may have been drawn before that play
        outcomes = outcomes + belief.talon.after(note._replace(effort=note.effort._replace(touched=False)))
    for price, talon in outcomes:
        broke, drawing = talon.notes[-1].broke, talon.best.drawing
        foul = Foul(broke, (note.card,) if broke == Rule.DRAW and note.card else ()) if broke else None
        drew = drawing.drawn and not drawing.earlier and belief.talon.best.top not in note.names
        foul = foul or (owed if drew else None)
        # A waste that vanishes while the stock still has cards may be on its way to another place.
        carried = not foul and note.card is None and _stock_had_cards(belief)
        doubtful = broke == Rule.DRAW or (broke == Rule.PASSES and _may_miscount_passes(clues, belief, note))
        yield price, Step(Deed.STOCK, belief.with_talon(talon), None, foul, (), doubtful, carried)


def _may_miscount_passes(clues: Clues, belief: Belief, note: Note) -> bool:
    is_shaken = any(question.foul.rule in (Rule.BURIED, Rule.DRAW) for question in clues.record.open_questions)
    is_inferred = note.act == Act.PLAYED or not any(face.is_clear for face in clues.scene.waste.faces[-1:])
    return is_shaken or (
        clues.film and (belief.talon.has_guessed_a_pass or (is_inferred and not clues.scene.stock.pile))
    )


def _stock_had_cards(belief: Belief) -> bool:
    """If it is gone, it showed even after the last draw."""
    top, notes = belief.talon.best.top, belief.talon.notes[-2:]
    return belief.table.has_stock or any(note.card == top and note.stock == StockSign.SHOWS for note in notes)


def duplicated(clues: Clues, at: Stand, card: Card, price: float, step: Step[Belief]) -> Iterator[Way]:
    """The step brings a card that already lies elsewhere."""
    if not step.foul and card not in clues.memory.supposed and (card in at.in_place or not _lay_open(at, card)):
        # A court card's suit shows in one small pip, and some decks' are misread alike every time.
        laid = at.belief.known - at.belief.talon.known
        may_be_its_pair = card.rank > _LAST_WITH_PIPS and any(
            other.rank == card.rank and other.is_red == card.is_red and other not in {card, *laid} for other in DECK
        )
        doubtful = may_be_its_pair or clues.memory.names.firmness(card) < _FIRM_TWIN
        yield price + TWICE, (Step(step.deed, step.after, None, Foul(Rule.DUPLICATE, (card,)), doubtful=doubtful),)


def put_back_for(clues: Clues, at: Stand, card: Card) -> Iterator[Way]:
    """The last draw goes back on the stock, which frees the card beneath."""
    line = at.belief.talon.best
    if card in line.cards[: line.mark - 1][-3:] and (talon := at.belief.talon.before_last_draw):
        again = (_AND_DRAWN_AGAIN + 4 * (clues.hands.busy < _QUICK)) * (line.top in at.showing)
        if talon.best.top == card:
            yield (_PUT_BACK if clues.effort.touched else _PUT_BACK_UNTOUCHED) + again, (_undone(clues, at, talon),)


def _left_on_the_stock(clues: Clues, at: Stand) -> Iterator[Way]:
    view, line = clues.scene.waste, at.belief.talon.best
    beneath = line.cards[: max(line.mark - 1, 0)][-6:]
    shows_beneath = any(name in beneath for name in view.faces[-1].names) if view.faces else line.mark <= 3
    if at.story.has(Deed.MOVE) or not shows_beneath or not (talon := at.belief.talon.before_last_draw):
        return
    if not view.faces and talon.best.waste:
        return
    step, rules = _undone(clues, at, talon), clues.record.rules
    # To put most of the waste back is to redeal.
    back = len(clues.memory.belief.talon.best.waste) - len(talon.best.waste)
    is_a_redeal = back > rules.draw and len(talon.best.waste) <= rules.draw and line.passes == rules.passes
    more = _AS_A_REDEAL * min(back / rules.draw - 1, 2) * is_a_redeal
    laid = clues.scene.stock.pile is not None and clues.scene.stock.touch > ONTO_THE_STOCK
    if step.accuses:
        laid &= clues.hands.latest_touch(STOCK) > ONTO_THE_STOCK
        laid &= not view.faces or talon.best.top in clues.waste_names
    if not clues.film or not (laid or step.deed == Deed.MEND):
        yield _PUT_BACK + _MERELY_LIFTED * clues.film + more, (step,)
    elif clues.went_to_the_stock(_RIGHT_ONTO_IT) and clues.haste(1) > -1:  # straight there, in one short motion
        yield _SEEN_PUT_BACK + more - FOUL * step.accuses, (replace(step, half_done=step.accuses),)
    elif step.accuses:
        yield _PUT_BACK + _MERELY_LIFTED + more - FOUL, (Step(step.deed, step.after, DRAW, step.foul, (), True, True),)
    else:
        yield _PUT_BACK + more, (Step(step.deed, step.after, DRAW, step.foul, half_done=True),)


def _undone(clues: Clues, at: Stand, talon: Talon) -> Step[Belief]:
    after, top = at.belief.with_talon(talon), at.belief.talon.best.top
    last = clues.record.played[-1].foul if clues.record.played else None
    if last and last.rule == Rule.TABLE_FIRST and not at.story.steps:
        return Step(Deed.MEND, after, DRAW, last)
    return Step(Deed.UNDO, after, DRAW, None if clues.record.rules.undo or not top else Foul(Rule.UNDO, (top,)))


def _lay_open(at: Stand, card: Card) -> bool:
    """Whether it lay where it could have been taken from, so that this may be the very card."""
    tops = (stack[-1] for stack in at.belief.foundations if stack)
    return card in tops or any(card in column.up for column in at.belief.columns)
