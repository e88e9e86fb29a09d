"""The kernel's steps as moves at the table, with the draws and the shifts between twins that it leaves out."""

from collections.abc import Iterable

from kabal.rules import Card
from kabal.rules.klondike import DRAW, REDEAL, Move, Rules, Table
from kabal.solver.klondike.encoding import BIT, CARDS
from kabal.solver.klondike.kernel import moves as ways
from kabal.solver.klondike.routes import Step


def spell(table: Table, rules: Rules, steps: Iterable[Step]) -> tuple[list[Move], Table]:
    """The moves, each checked by the plain rules, and the table after them."""
    line: list[Move] = []

    def make(move: Move) -> None:
        nonlocal table
        line.append(move)
        table = table.play(move, rules)

    for step in steps:
        for _ in range(1 if step.move == ways.DRAW else step.draws):
            make(DRAW if table.has_stock else REDEAL)
        if step.move == ways.DRAW:
            continue
        card, way = CARDS[step.move & ways.CARD], step.move & ~ways.CARD
        if way != ways.BUILD:
            make(Move.of(card, _place(table, rules, card, way)))
            continue
        if cover := _cover(table, card):
            make(Move.of(cover, table.column_of(CARDS[BIT[card] ^ 1])))
        make(Move.of(card))
    return line, table


def _cover(table: Table, card: Card) -> Card | None:
    number = table.column_of(card)
    up = () if number is None else table.columns[number].up
    return up[up.index(card) + 1] if card in up[:-1] else None


def _place(table: Table, rules: Rules, card: Card, way: int) -> int:
    """Where twins are merged, either will do."""
    if way == ways.FOOT:
        return next(number for number, column in enumerate(table.columns) if not column.up)
    host = (BIT[card] + (-4 if rules.build == "up" else 4)) ^ (way == ways.CROSS)
    ends = [column.up[-1] if column.up else None for column in table.columns]
    return ends.index(CARDS[host] if CARDS[host] in ends else CARDS[host ^ 1])
