"""Knows a table again as that of the game that was left."""

from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from kabal.errors import InputError
from kabal.rules.klondike import Rules, Table
from kabal.storage.games import latest_game, load_game

_SAME = 0.7  # of its face-up cards; a few may be misread, or have been played meanwhile


class Left(NamedTuple):
    path: Path | None  # None where it was not saved
    table: Table

    def lies_as(self, table: Table) -> bool:
        before = _lying(self.table)
        return len(before & _lying(table)) >= _SAME * len(before) > 0


def last_left(rules: Rules) -> Left | None:
    """The latest game, if it is not won. One that was not begun is not worth its own `rules`, if those are others."""
    with suppress(InputError, OSError):
        record = load_game(path := latest_game())
        if record.table and not record.is_won and (record.has_begun or record.rules == rules):
            return Left(path, record.table)
    return None


def _lying(table: Table) -> set[object]:
    """Each card with the one that it lies on, since the columns may be numbered otherwise."""
    return {*table.foundations, *(pair for column in table.columns for pair in pairwise((None, *column.up)) if pair[1])}
