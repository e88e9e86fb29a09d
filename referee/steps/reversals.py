"""Cards that the player puts back: to mend a foul, or to undo a move."""

from collections.abc import Iterator

from kabal.referee.events import Event, Kind
from kabal.referee.record import Played
from kabal.referee.steps.clues import Clues, Way
from kabal.referee.steps.edits import put_back, unseen_again
from kabal.rules import Foul, Rule
from kabal.rules.klondike import Table

_MEND, _UNDO = 0.1, 1.5


def mendings(clues: Clues, table: Table, story: tuple[Event, ...]) -> Iterator[Way]:
    done = {event.foul for event in story if event.kind == Kind.MENDED}
    for entry in clues.record.standing:
        if entry.foul not in done and _has_left(clues, entry):
            for earlier in put_back(table, entry):
                yield _MEND, (Event(Kind.MENDED, earlier, foul=entry.foul),)


def undoings(clues: Clues, table: Table, story: tuple[Event, ...]) -> Iterator[Way]:
    """The latest move that the story has not put back yet, as long as it has only put things back."""
    if not all(event.kind in (Kind.UNDO, Kind.MENDED) for event in story):
        return
    done = {event.move for event in story}
    entries = [e for e in clues.record.played if e.move and e.move.card and not e.foul and e.move not in done]
    move = entries[-1].move if entries else None
    if move is None or move.card is None or not _has_left(clues, entries[-1]):
        return
    for earlier in put_back(table, entries[-1]):
        undone = Event(Kind.UNDO, earlier, move)
        yield _UNDO, (undone if clues.rules.undo else Event(Kind.FOUL, earlier, foul=Foul(Rule.UNDO, (move.card,))),)
        # Where the card beneath was only supposed to be on the foundation, this mends a slip that went unnoticed.
        supposed = entries[-2].move if len(entries) > 1 else None
        if supposed and supposed.card and not clues.memory.has_seen(supposed.card):
            for first in put_back(earlier, entries[-2]):
                forgotten = Event(Kind.CORRECTION, unseen_again(first, supposed.card))
                yield _UNDO, (undone, Event(Kind.UNDO, first, supposed), forgotten)


def _has_left(clues: Clues, entry: Played) -> bool:
    """Whether the reading gives reason to think that the entry's card is no longer where it was put."""
    peeked = entry.foul.cards[0] if entry.foul and entry.foul.rule == Rule.PEEK else None
    card = entry.move.card if entry.move else peeked
    places = {aim.column for aim in clues.aims if aim.card == card and aim.seen}
    if entry.move is None or card is None:
        return bool(peeked) and not places and not clues.scene.partial
    if places - {entry.move.column} or any(card in seen.names for seen in clues.scene.waste):
        return True
    if places or not entry.foul:
        return False
    # It is nowhere to be seen: back under the waste's top, or at least off the card that it covered.
    covered = set(entry.before.foundations) - set(entry.after.foundations)
    uncovered = any(not covered.isdisjoint(seen.names) for seen in clues.scene.foundations)
    return uncovered or (card in entry.before.waste[:-1] and not clues.scene.partial)
