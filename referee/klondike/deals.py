"""Tells a deal, whole or half laid, from a game under way."""

from dataclasses import replace

import numpy as np

from kabal.referee.umpire import Opening, Progress
from kabal.rules import Foul, Rule
from kabal.rules.klondike import COLUMNS, Column, Table
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import FirstSight, Pile, Point

_STOCK = 24
_BEYOND_DOUBT, _WORTH_ASKING = 4.5, 2.5  # nats
_ROW_SCATTER, _THINNEST = 0.055, 0.08  # card widths
_STRIDE_SCATTER = 0.1  # of a step in the fan
_FEWEST_COLUMNS = 5  # with fewer, the dealer has surely not finished


def opening_of(sight: FirstSight) -> Opening[Table]:
    """Any move leaves a run, a gap or a foundation."""
    reading = Reading.of(sight.piles, sight.casting)
    piles = reading.columns
    laid = [pile for pile in piles if pile.faces or pile.down]
    stair = sorted(pile.down or 0 for pile in sight.piles if len(pile.faces) == 1)
    if len(stair) > COLUMNS and stair == list(range(len(stair))):  # the layout has taken one column for another pile
        return Opening(
            Progress.MISDEALT, replace(as_it_lies(reading), foundations=(), waste=()), sight, Foul(Rule.DEAL)
        )
    if reading.foundations or any(len(pile.faces) > 1 for pile in piles):
        backed = sum(bool(pile.down and pile.faces) for pile in piles) > 2
        return Opening(Progress.UNDER_WAY, as_it_lies(reading), sight, backed=backed, deal=_deal_behind(piles))
    if all(pile.faces for pile in piles) and len(_miscounted(piles)) < 5:
        columns = (Column((None,) * down, pile.cards) for down, pile in zip(dealt_downs(piles), piles, strict=True))
        return Opening(
            Progress.DEALT, Table(tuple(columns), stock=(None,) * _STOCK), sight, backed=not reading.waste.faces
        )
    stairs = [pile.down for pile in laid] == list(range(len(laid))) and all(pile.faces for pile in laid)
    if stairs and len(laid) >= _FEWEST_COLUMNS and reading.stock:
        return Opening(Progress.MISDEALT, as_it_lies(reading), sight, Foul(Rule.DEAL))
    playable = reading.waste.faces or all(pile.faces for pile in piles)
    return Opening(Progress.UNDER_WAY if playable else Progress.DEALING, as_it_lies(reading), sight)


def _deal_behind(piles: tuple[Pile, ...]) -> Table | None:
    """With no name for the first card of a column that has lost it."""
    downs = dealt_downs(piles)
    tops = [
        pile.cards[0] if pile.faces and pile.down == down else None for pile, down in zip(piles, downs, strict=True)
    ]
    columns = tuple(Column((None,) * down, (top,)) for down, top in zip(downs, tops, strict=True))
    return Table(columns, stock=(None,) * _STOCK) if tops.count(None) <= 2 else None


def misdealt(piles: list[Pile]) -> tuple[Table, bool] | None:
    """The deal as it lies if one or two counts are wrong, and whether that is beyond doubt."""
    fans = [pile.fan for pile in piles if pile.fan and len(pile.faces) == 1 and pile.down is not None]
    errors = [(pile.down or 0) - down for pile, down in zip(piles, dealt_downs(piles), strict=True)]
    wrong = [number for number, error in enumerate(errors) if error]
    if len(fans) < COLUMNS or len(wrong) not in (1, 2):
        return None
    evidence = max(_against_a_miscount(piles, fans, errors, number) for number in wrong)
    columns = tuple(Column((None,) * (pile.down or 0), pile.cards) for pile in piles)
    table = Table(columns, stock=(None,) * (_STOCK - sum(errors)))
    return (table, evidence > _BEYOND_DOUBT) if evidence > _WORTH_ASKING else None


def _against_a_miscount(piles: list[Pile], fans: list[Point], errors: list[int], number: int) -> float:
    """In nats. An edge that is missed or imagined leaves the column's face where the right count would put it."""
    heads, faces = np.array(fans).T
    right, downs = np.flatnonzero(np.equal(errors, 0)), np.array([pile.down for pile in piles])
    step = (faces - heads)[right].sum() / max(downs[right].sum(), 1)
    line = np.polyval(np.polyfit(right, heads[right], 1), np.arange(COLUMNS))
    scatter = max(float(np.std((heads - line)[right], ddof=2)), _ROW_SCATTER)
    stride = _STRIDE_SCATTER * step * np.sqrt(downs[number] + 1)
    length = faces[number] - heads[number] - step * downs[number]
    offset, shift = heads[number] - line[number], -step * errors[number]

    def surprise(at_the_head: float, in_the_fan: float) -> float:
        return float(((offset - at_the_head) / scatter) ** 2 + ((length - in_the_fan) / stride) ** 2) / 2

    if step < _THINNEST or (not downs[number] and errors[number] < -1):  # it may have been squared
        return 0.0
    return min(surprise(shift, 0), surprise(0, shift)) - surprise(0, 0)


def is_rightly_dealt(piles: list[Pile]) -> bool:
    return all(len(pile.faces) == 1 for pile in piles) and [pile.down for pile in piles] == dealt_downs(piles)


def as_it_lies(reading: Reading) -> Table:
    """A table to carry on from. A column with nothing face up waits for its last card to be turned."""
    table = reading.table
    columns = tuple(column if column.up else column.keeping(0) for column in table.columns)
    return replace(table, columns=columns, waste=tuple(filter(None, table.waste)))


def dealt_downs(piles: list[Pile] | tuple[Pile, ...]) -> list[int]:
    """Some deal from the right."""
    downs = [pile.down or 0 for pile in piles]
    return sorted(range(COLUMNS), reverse=sum(downs[:3]) > sum(downs[-3:]) + 5)


def _miscounted(piles: list[Pile] | tuple[Pile, ...]) -> list[Pile]:
    """A column that shows no backs at all may have been squared."""
    return [
        pile
        for pile, down in zip(piles, dealt_downs(piles), strict=True)
        if pile.down and pile.counted and pile.down != down
    ]
