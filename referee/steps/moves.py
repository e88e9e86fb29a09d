"""Moves, legal or not, that bring a card to where the reading shows it."""

from collections.abc import Iterator
from dataclasses import replace

from kabal.referee.events import Event, Kind
from kabal.referee.steps.clues import OVERLOOKED, Aim, Clues, Position, Way
from kabal.referee.steps.edits import with_face
from kabal.referee.steps.talon import ways_to_bring, ways_to_redeal
from kabal.rules import Card, Foul, Rule
from kabal.rules.klondike import Column, Move, Table

_MOVE, _DETOUR = 0.5, 1.2
_TURNED_UNSEEN = 0.7
_NEVER_SEEN = 0.8  # a card that went under another on its foundation without showing
_UNTOUCHED = 6.0  # against a card having come unseen from a stock that no hand went near
_OUT_OF_NOWHERE = 1.2  # a card that nobody saw leave its place may be a misreading, so it takes more to accuse


def moves(clues: Clues, at: Position) -> Iterator[Way]:
    placed = {card for seen, card in at.matches if card and seen.cost(card) < 0.5}
    for aim in clues.aims:
        if aim.card in (at.built if aim.column is None else placed):
            continue
        move = Move.of(aim.card, aim.column)
        if at.table.column_of(aim.card) == aim.column is not None or _is_slide(at.table, move):
            continue
        if move not in at.table.places_for(aim.card, clues.rules) and not _lies_there(clues, at.table, aim):
            continue
        # A card that is moved on from where it lay wrongly is rather put back first, and then played.
        unmended = Move.of(aim.card, at.table.column_of(aim.card)) in (entry.move for entry in clues.record.standing)
        for cost, events in _ways_to_free(clues, at, aim):
            before = (events[-1].table if events else None) or at.table
            blind = aim.column is not None and before.columns[aim.column].up[-1:] == (None,)
            for event in _landings(clues, before, aim.card, aim.column):
                doubt = _OUT_OF_NOWHERE * bool(events) if event.foul else OVERLOOKED * blind
                yield cost + _MOVE * (1 + unmended) + doubt, (*events, event)


def draws(clues: Clues, at: Position) -> Iterator[Way]:
    """What brings the waste to look as it does."""
    if not clues.scene.waste and not clues.scene.partial:
        yield from ways_to_redeal(at.table, clues.rules)
    for card in (card for seen in clues.scene.waste[-1:] for card in seen.names):
        if at.may_be_drawn(card) and at.table.waste[-1:] != (card,):
            yield from ways_to_bring(at.table, card, clues.rules, clues.memory, clues.busy)


def detours(clues: Clues, table: Table) -> Iterator[Way]:
    """Moves that leave no trace, as when a run is parked to free the card beneath."""
    for move in table.card_moves(clues.rules):
        if move.column is not None and not _is_slide(table, move):
            yield _DETOUR, (Event(Kind.MOVE, table.force(move, clues.rules), move),)


def _is_slide(table: Table, move: Move) -> bool:
    """A whole column that only changes places has been slid along."""
    source = table.column_of(move.card) if move.card else None
    if source is None or move.column is None or table.columns[move.column].up:
        return False
    return table.columns[source].down == () and table.columns[source].up[0] == move.card


def _lies_there(clues: Clues, table: Table, aim: Aim) -> bool:
    """Whether the card clearly lies on what the table has on top at that place."""
    if not aim.seen or not clues.memory.recognises(aim.seen, aim.card):
        return False
    if aim.column is None:
        return True
    up, seen = table.columns[aim.column].up, clues.scene.columns[aim.column]
    if aim.depth == 0:
        return not up or up == (None,) or len(seen) == 1
    return bool(up) and seen[aim.depth - 1].cost(up[-1]) < 3


def _ways_to_free(clues: Clues, at: Position, aim: Aim) -> Iterator[Way]:
    """What must have happened for the card to be within reach."""
    table, card = at.table, aim.card
    if table.column_of(card) is not None or card in table.foundations or card in clues.memory.on_waste[:-1]:
        yield 0.0, ()
    if not at.may_be_drawn(card):
        return
    never_seen = card not in at.known and aim.seen is None
    no_room = never_seen and isinstance(table.stock, tuple) and None not in at.talon
    # Three cards cannot be drawn without changing the waste's top.
    unnoticed = clues.rules.draw == 3 and _waste_is_unchanged(clues)
    for cost, events in ways_to_bring(table, card, clues.rules, clues.memory, clues.busy):
        cost += _UNTOUCHED * (aim.seen is None and bool(events) and not clues.may_have_drawn)
        yield cost + _NEVER_SEEN * never_seen + OVERLOOKED * (no_room + (unnoticed and bool(events))), events
    for number, (down, up) in enumerate(table.columns if card not in at.known else ()):
        if number != aim.column and (up == (None,) or (down is None and not up)):
            turned = Event(Kind.TURNED, with_face(table, number, 0, card))
            yield _TURNED_UNSEEN + _NEVER_SEEN * never_seen + (not up), (turned,)


def _waste_is_unchanged(clues: Clues) -> bool:
    table, seen = clues.record.table, clues.scene.waste
    return bool(table and table.waste and seen and seen[-1].names[:1] == [table.waste[-1]])


def _landings(clues: Clues, table: Table, card: Card, column: int | None) -> Iterator[Event]:
    """The move itself, and each way in which it may have gone wrong."""
    move = Move.of(card, column)
    foul = table.foul(move, clues.rules)
    if column is None and foul and foul.rule == Rule.FOUNDATION:
        lifted = table.without(card, alone=True)[0]
        for covered in (None, *lifted.foundations):
            tops = (*(top for top in lifted.foundations if top != covered), card)
            foul = Foul(Rule.FOUNDATION, (card, covered) if covered else (card,))
            yield Event(Kind.FOUL, replace(lifted, foundations=tops), move, foul)
        return
    if column is not None:
        (down, up), pile = table.columns[column], clues.scene.piles[column]
        hidden = (*(down or ()), None)
        if up == (None,) and pile.counted and pile.down == len(hidden):  # on a card that was never turned
            table, foul = table.with_column(column, Column(hidden, ())), Foul(Rule.KING, (card,))
    yield Event(Kind.FOUL if foul else Kind.MOVE, table.force(move, clues.rules), move, foul)

    source = table.column_of(card)
    top = None if source is None else table.columns[source].up[-1]
    if column is not None and top and top != card:  # pulled out from under the others
        down, up = table.columns[column]
        pulled = table.without(card, alone=True)[0].with_column(column, Column(down, (*up, card)))
        yield Event(Kind.FOUL, pulled, move, Foul(Rule.BURIED, (card, top)))
