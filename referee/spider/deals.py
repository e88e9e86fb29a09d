"""A table at first sight: a deal, whole or half laid, or a game under way."""

from statistics import median

from kabal.referee.umpire import Opening, Progress
from kabal.rules import Foul, Rule
from kabal.rules.spider import COLUMNS, DEALT_DOWN, STOCK, Column, Table
from kabal.vision.layouts.spider.reading import Reading
from kabal.vision.observation import COLUMN, FirstSight, Role

_FEWEST_BACKED = 3  # columns, that nobody takes for cards that are being cleared away


def opening_of(sight: FirstSight) -> Opening[Table]:
    """Counts are too often wrong to call a deal by. A column that runs out at the wrong time is asked about."""
    reading = Reading.of(sight.piles, sight.casting)
    table, faces = reading.table, [len(pile.faces) for pile in reading.columns]
    backed = sum(pile.down != 0 and bool(pile.faces) for pile in reading.columns)
    counts = [len(column.down) for column in table.columns]
    is_deep = sum(counts) > sum(DEALT_DOWN) - COLUMNS or median(counts) >= min(DEALT_DOWN)
    deal = _as_dealt(table)
    if max(faces) == 1 and (
        Role(COLUMN, COLUMNS) in sight.casting
        or (faces.count(1) == backed == COLUMNS - 1 and is_deep and _is_short(reading))
    ):
        return Opening(Progress.MISDEALT, table, sight, Foul(Rule.DEAL))
    if set(faces) == {1} and is_deep:
        return Opening(Progress.DEALT, deal, sight, backed=backed > COLUMNS // 2)
    if max(faces) <= 1 and (backed or len(faces) - faces.count(0) < len(sight.casting)):
        return Opening(Progress.DEALING, table, sight)
    is_a_game = backed >= _FEWEST_BACKED or sum(count > 1 for count in faces) >= _FEWEST_BACKED
    return Opening(
        Progress.UNDER_WAY, table, sight, backed=is_a_game and len(sight.casting) >= COLUMNS - 2, orderly=is_a_game
    )


def after_a_gap(sight: FirstSight, known: Table, knows_the_stock: bool) -> Table:
    """Squared columns hide cards, so they and the stock go by what was known."""
    read = Reading.of(sight.piles, sight.casting).table
    columns = tuple(
        old if new.up and old.up[-len(new.up) :] == new.up else new
        for old, new in zip(known.columns, read.columns, strict=True)
    )
    grown = sum(
        old.up != new.up == (*old.up, *new.up[len(old.up) :]) for old, new in zip(known.columns, columns, strict=True)
    )
    stock = known.stock[COLUMNS * (grown > COLUMNS // 2) :]
    return Table(columns, stock if knows_the_stock else read.stock, known.removed)


def _as_dealt(table: Table) -> Table:
    """From the side that its counts suggest."""
    counts = [len(column.down) for column in table.columns]
    dealt = DEALT_DOWN[::-1] if sum(counts[-4:]) > sum(counts[:4]) + 1 else DEALT_DOWN
    columns = (Column((None,) * down, column.up) for down, column in zip(dealt, table.columns, strict=True))
    return Table(tuple(columns), (None,) * STOCK)


def _is_short(reading: Reading) -> bool:
    """A column is missing at an end, and not from among the others."""
    return not (reading.columns[0].faces and reading.columns[-1].faces) and all(
        p.faces or p.down == 0 for p in reading.columns
    )
