"""Cards that the player puts back: to mend a foul, or to undo a move."""

from collections.abc import Iterator

from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.steps.clues import Clues, Stand, Way
from kabal.referee.klondike.talon import Act, StockSign, Talon
from kabal.referee.klondike.types import Entry
from kabal.referee.stories import Deed, Step
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import Cards
from kabal.rules.klondike import Column
from kabal.vision.observation import FOUNDATION

_MEND, _UNDO = 0.1, 1.5
_MOST_UNDONE = 6  # moves at once
_FORBIDDEN_UNDO = 0.3  # beside the foul's own price, so that it is named before the move that it looks like


def mendings(clues: Clues, at: Stand) -> Iterator[Way]:
    done = {step.foul for step in at.story.steps if step.deed == Deed.MEND}
    for entry in clues.record.standing:
        if entry.foul and entry.foul not in done:
            for earlier in _mended(clues, at, entry, entry.foul):
                yield _MEND, (Step(Deed.MEND, earlier, foul=entry.foul),)
    for foul in (asked.foul for asked in clues.record.open_questions if asked.foul.rule == Rule.DUPLICATE):
        for earlier in _without_a_twin(clues, at, foul.cards[0]) if foul not in done else ():
            yield _MEND, (Step(Deed.MEND, earlier, foul=foul),)


def _without_a_twin(clues: Clues, at: Stand, card: Card) -> Iterator[Belief]:
    """One of two cards that were read alike now shows as another."""
    holders = [number for number, column in enumerate(at.belief.columns) if card in column.up]
    is_twice = len(holders) > 1 or card in at.belief.talon.known or any(card in s for s in at.belief.foundations)
    for number in holders if is_twice else ():
        (down, up), faces = at.belief.columns[number], clues.scene.columns[number].faces
        if up == (card,) and len(faces) == 1 and faces[0].is_clear and card not in faces[0].names:
            yield at.belief.with_column(number, Column(down, (None,)))


def undoings(clues: Clues, at: Stand) -> Iterator[Way]:
    """The latest move that the story has not put back yet."""
    done = [step.move for step in at.story.steps if step.deed == Deed.UNDO and step.move.card]
    entries: list[Entry] = []
    for entry in (entry for entry in clues.record.played if entry.move and entry.move.card):
        if not entry.foul:
            entries.append(entry)
        elif entry.foul.rule == Rule.UNDO and [other.move for other in entries[-1:]] == [entry.move]:
            entries.pop()
    if len(done) >= min(len(entries), _MOST_UNDONE):
        return
    entry = entries[-1 - len(done)]
    assert entry.move and entry.move.card
    card, supposed = entry.move.card, entry.move.card in clues.memory.supposed
    was_waste = clues.scene.waste.was is not None and clues.scene.waste.was.kind == FOUNDATION
    free = clues.record.rules.undo or supposed or was_waste or any(q.move == entry.move for q in clues.record.questions)
    if _has_left(clues, at, entry, card):
        for earlier in _put_back(at.belief, entry, card, drawn=not supposed):
            # Until the foundations have a place, an ace may only have been put down.
            put_down = len(entry.after.built_cards()) == 1 and entry.move.column is None
            step = Step(Deed.UNDO, earlier, entry.move, None if free else Foul(Rule.UNDO, (card,)), doubtful=put_down)
            yield (_MEND if supposed else _UNDO if free else _FORBIDDEN_UNDO), (step,)


def _has_left(clues: Clues, at: Stand, entry: Entry, card: Card) -> bool:
    """Whether its place is in sight, and does not show it on top."""
    assert entry.move
    if entry.move.column is not None:
        return not clues.scene.columns[entry.move.column].hidden and card not in at.showing
    views = (view for view, stack in zip(clues.scene.foundations, at.belief.foundations, strict=True) if card in stack)
    return any(not view.hidden for view in views) and card not in at.showing


def _is_covered(clues: Clues, at: Stand, entry: Entry) -> bool:
    """Whether the card shows nowhere, and another has come where it lay. It may well lie there still."""
    assert entry.move
    card, scene = entry.move.card, clues.scene
    stacks = zip(scene.foundations, at.belief.foundations, strict=True)
    columns = zip(scene.columns, (column.up for column in at.belief.columns), strict=True)
    tops = ((view.faces[-1], cards) for view, cards in (*stacks, *columns) if card in cards and view.faces)
    return card not in clues.named and any(face.names and set(cards).isdisjoint(face.names) for face, cards in tops)


def _mended(clues: Clues, at: Stand, entry: Entry, foul: Foul) -> Iterator[Belief]:
    belief, talon = at.belief, at.belief.talon
    if foul.rule == Rule.PASSES:
        since = next((place for place, note in enumerate(talon.notes) if note.broke == Rule.PASSES), len(talon.notes))
        unplayed = all(note.act == Act.SHOWN for note in talon.notes[since:])
        # Drawing on to the end also leaves the waste as it was, but that is the extra pass, and no mending of it.
        drawn = {note.card for note in talon.notes[since:] if note.card}
        went_through = len(drawn) > 1 and len(talon.best.rest) <= talon.rules.draw
        if unplayed and not went_through and clues.scene.stock_sign != StockSign.SHOWS and clues.scene.waste.faces:
            yield belief.with_talon(talon.rewritten(talon.notes[:since]))
    elif entry.move and entry.move.card:
        if (
            foul.rule != Rule.UNDO
            and _has_left(clues, at, entry, entry.move.card)
            and not _is_covered(clues, at, entry)
        ):
            yield from _put_back(belief, entry, entry.move.card)
    elif foul.rule == Rule.DRAW and foul.cards and (origin := entry.before.column_of(foul.cards[0])) is not None:
        if talon.best.top == foul.cards[0] and foul.cards[0] not in at.showing and not clues.scene.waste.hidden:
            cleared = belief.with_talon(talon.without(Act.SHOWN, foul.cards[0]))
            yield from _on_its_column(cleared, entry, origin, foul.cards)
    elif foul.rule == Rule.BURIED and len(foul.cards) > 1:  # what lay on the card comes back from the hand
        number = entry.before.column_of(foul.cards[1])
        if number is not None and foul.cards[1] not in belief.known and belief.columns[number].up[1:] == ():
            (down, freed), run = belief.columns[number], entry.before.columns[number].up
            yield belief.with_column(number, Column(None if down is None else down + freed, run))
    elif foul.rule in (Rule.PEEK, Rule.DUPLICATE) and entry.before != entry.after:
        card = foul.cards[0]
        for number, (was, became) in enumerate(zip(entry.before.columns, entry.after.columns, strict=True)):
            down, up = belief.columns[number]
            if was != became and up[:1] == (card,) and not clues.scene.columns[number].hidden:
                turned_down = Column(None if down is None else (*down, card), up[1:])
                yield belief.with_column(
                    number, turned_down if foul.rule == Rule.PEEK else Column(down, (None, *up[1:]))
                )
        if foul.rule == Rule.DUPLICATE and talon.best.top == card and not clues.scene.waste.hidden:
            yield belief.with_talon(talon.without(Act.SHOWN, card))


def _put_back(belief: Belief, entry: Entry, card: Card, drawn: bool = True) -> Iterator[Belief]:
    """The beliefs that may come of returning a move's card to where it came from."""
    assert entry.move
    if entry.move.column is None:
        for number, stack in enumerate(belief.foundations):
            if stack[-1:] == (card,):
                yield from _laid_back(belief.with_stack(number, stack[:-1]), entry, card, (card,), drawn)
        return
    column = belief.columns[entry.move.column]
    if card in column.up:
        depth = column.up.index(card)
        tucked = depth < len(entry.before.columns[entry.move.column].up)
        rest = Column(column.down, column.up[depth + 1 :]) if tucked else column.keeping(depth)
        lifted = (card,) if tucked else column.up[depth:]
        yield from _laid_back(belief.with_column(entry.move.column, rest), entry, card, lifted, drawn)


def _laid_back(belief: Belief, entry: Entry, card: Card, lifted: Cards, drawn: bool) -> Iterator[Belief]:
    origin = entry.before.column_of(card)
    if origin is not None:
        yield from _on_its_column(belief, entry, origin, lifted)
    elif len(lifted) > 1:
        return
    elif card in entry.before.foundations:
        homes = [
            n for n, stack in enumerate(belief.foundations) if (card.follows(stack[-1]) if stack else card.rank == 1)
        ]
        yield from (belief.with_stack(number, (*belief.foundations[number], card)) for number in homes)
    elif any(note.card == card and note.act != Act.SHOWN for note in belief.talon.notes):
        yield belief.with_talon(_unplayed(belief.talon, card, drawn))
    else:
        for number, (was, became) in enumerate(zip(entry.before.columns, entry.after.columns, strict=True)):
            down, up = belief.columns[number]
            if len(was.down or ()) > len(became.down or ()):  # it was pulled from under the backs
                yield belief.with_column(number, Column((None, *(down or ())), up))


def _on_its_column(belief: Belief, entry: Entry, origin: int, lifted: Cards) -> Iterator[Belief]:
    down, up = belief.columns[origin]
    was, became = entry.before.columns[origin], entry.after.columns[origin]
    depth = was.up.index(lifted[0])
    if was.down is None and depth == 0 and not up:  # it has since been seen to be empty
        yield belief.with_column(origin, Column(down, lifted))
    elif was.down != became.down or (depth == 0 and up and len(was.up) == len(lifted) and _held_more(down, up)):
        if len(up) == 1:
            yield belief.with_column(origin, Column(None if down is None else down + up, lifted))
            if up[0]:  # the card that the move uncovered was left face up
                yield belief.with_column(origin, Column(down, up + lifted))
    elif len(up) == len(became.up):
        yield belief.with_column(origin, Column(down, up[:depth] + lifted + up[depth:]))


def _held_more(down: Cards | None, up: Cards) -> bool:
    """Whether a column that was believed to be emptied may have had a card left."""
    return down is None or up == (None,)


def _unplayed(talon: Talon, card: Card, drawn: bool) -> Talon:
    """With the card back on the waste; or, if it was never `drawn`, back in the stock."""
    place = max(place for place, note in enumerate(talon.notes) if note.card == card and note.act != Act.SHOWN)
    before, note, later = talon.notes[:place], talon.notes[place], talon.notes[place + 1 :]
    if note.act == Act.DUG or not drawn or any(other.act != Act.SHOWN for other in later):
        return talon.rewritten((*before, *later))
    return talon.rewritten((*before, note._replace(act=Act.SHOWN)))
