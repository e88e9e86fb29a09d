"""Tells a deal, whole or half laid, from a game under way."""

from dataclasses import replace

from kabal.referee.umpire import Opening, Progress
from kabal.rules import Card, Foul, Rule
from kabal.rules.klondike import COLUMNS, STOCK_CARDS, Column, Rules, Table
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import FirstSight, Pile

_FEWEST_COLUMNS = 5  # with fewer, the dealer has surely not finished


def opening_of(sight: FirstSight, rules: Rules) -> Opening[Table]:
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
        table = as_it_lies(reading)
        orderly = sum(foul.rule in (Rule.RANK, Rule.COLOUR) for foul in table.fouls(rules)) < 2
        return Opening(Progress.UNDER_WAY, table, sight, backed=backed, orderly=orderly, deal=_deal_behind(piles))
    if all(pile.faces for pile in piles) and len(_miscounted(piles)) < 5:
        columns = (Column((None,) * down, pile.cards) for down, pile in zip(dealt_downs(piles), piles, strict=True))
        return Opening(
            Progress.DEALT, Table(tuple(columns), stock=(None,) * STOCK_CARDS), sight, backed=not reading.waste.faces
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
    return Table(columns, stock=(None,) * STOCK_CARDS) if tops.count(None) <= 2 else None


def is_rightly_dealt(piles: list[Pile]) -> bool:
    return all(len(pile.faces) == 1 for pile in piles) and [pile.down for pile in piles] == dealt_downs(piles)


def as_it_lies(reading: Reading) -> Table:
    """A table to carry on from. A column with nothing face up waits for its last card to be turned."""
    table = reading.table
    doubted = {face.card for face in reading.faces if not face.sure}
    columns = tuple(_without_echoes(column, doubted) if column.up else column.keeping(0) for column in table.columns)
    if not any(column.down or column.awaits_card for column in columns):  # this player may square all the backs
        columns = tuple(Column(None, up) if up else Column(down) for down, up in columns)
    return replace(table, columns=columns, waste=tuple(filter(None, table.waste)))


def _without_echoes(column: Column, doubted: set[Card | None]) -> Column:
    """A doubtful card between two that follow each other is only something printed on the first."""
    down, up = column
    trios = zip(up, up[1:], up[2:], strict=False)
    pairs = ((card, above.rank - below.rank) for above, card, below in trios if above and below)
    echoes = {card for card, step in pairs if abs(step) == 1 and card and card in doubted}
    return Column(down, tuple(card for card in up if card not in echoes))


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
