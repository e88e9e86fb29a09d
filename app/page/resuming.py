"""Knows a table again as that of the game that was left."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kabal.errors import InputError
from kabal.page.games import SHOWINGS
from kabal.rules.game import AnyRules, AnyTable
from kabal.storage.games import latest_game, load_game

_SAME = 0.7  # of its face-up cards; a few may be misread, or have been played meanwhile


class Left(NamedTuple):
    path: Path | None  # None where it was not saved
    table: AnyTable

    def lies_as(self, table: AnyTable) -> bool:
        before, now = (SHOWINGS[one.game].lying(one) for one in (self.table, table))
        return table.game == self.table.game and len(before & now) >= _SAME * len(before) > 0


def last_left(playable: Collection[AnyRules]) -> Left | None:
    """The latest game, if it is not won. One that was not begun is not worth its own rules, if those are others."""
    with suppress(InputError, OSError):
        record = load_game(path := latest_game())
        if record.table and not record.is_won and (record.has_begun or record.rules in playable):
            return Left(path, record.table)
    return None
