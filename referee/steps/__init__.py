"""The steps by which a story may go on. Costs are in nats; the search adds a foul's own."""

from collections.abc import Iterator

from kabal.referee.events import Event
from kabal.referee.steps.clues import Clues, Hands, Position, Way
from kabal.referee.steps.moves import detours, draws, moves
from kabal.referee.steps.renamings import renamings
from kabal.referee.steps.reversals import mendings, undoings
from kabal.referee.steps.surprises import skipped, turnings
from kabal.rules.klondike import Table

__all__ = ["Clues", "Hands", "steps"]


def steps(clues: Clues, table: Table, story: tuple[Event, ...], thorough: bool) -> Iterator[Way]:
    """A thorough search also tries detours, and doubts more of what it has believed."""
    at = Position(table, clues.scene)
    yield from mendings(clues, table, story)
    yield from undoings(clues, table, story)
    yield from moves(clues, at)
    yield from draws(clues, at)
    yield from skipped(clues, at)
    yield from turnings(clues, at)
    yield from renamings(clues, at, thorough)
    if thorough:
        yield from detours(clues, table)
