"""Tells a fresh deal, right or wrong, from a game under way."""

from dataclasses import replace

from kabal.rules.klondike import Column, Table
from kabal.rules.klondike.moves import COLUMNS
from kabal.vision.layouts.klondike.reading import Reading

_STOCK = 24


def dealt_table(reading: Reading) -> Table | None:
    """The deal, if nothing has been played from it: any move leaves a run, a gap or a foundation."""
    if reading.foundations or any(len(pile.faces) != 1 for pile in reading.columns):
        return None
    downs = _dealt_downs(reading)
    columns = (Column((None,) * down, pile.cards) for down, pile in zip(downs, reading.columns, strict=True))
    return Table(tuple(columns), stock=(None,) * _STOCK)


def is_another_deal(dealt: Table, table: Table) -> bool:
    """Squared columns look like a deal too, but they show cards that were there before."""
    return sum(bool(column.up[0] and table.column_of(column.up[0]) is None) for column in dealt.columns) >= 5


def is_misdealt(reading: Reading) -> bool:
    """Whether an untouched deal clearly has too few columns, or the wrong counts."""
    piles = [pile for pile in reading.columns if pile.faces]
    if reading.foundations or reading.partial or not reading.sure or any(len(pile.faces) > 1 for pile in piles):
        return False
    if len(piles) < COLUMNS:
        return len(piles) >= 5 and all(pile.counted and pile.down == n for n, pile in enumerate(piles))
    wrong = [pile for pile, down in zip(piles, _dealt_downs(reading), strict=True) if pile.down != down]
    return bool(wrong) and all(pile.counted for pile in piles)


def as_it_lies(reading: Reading) -> Table:
    """A table to carry on from. A column with nothing face up waits for its last card to be turned."""
    table = reading.table
    return replace(table, columns=tuple(c if c.up else c.keeping(0) for c in table.columns))


def _dealt_downs(reading: Reading) -> list[int]:
    """Some deal from the right."""
    downs = [pile.down or 0 for pile in reading.columns]
    return sorted(range(COLUMNS), reverse=sum(downs[:3]) > sum(downs[-3:]) + 5)
