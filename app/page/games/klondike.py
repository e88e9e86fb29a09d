"""Klondike on the page."""

from collections.abc import Collection, Hashable
from itertools import pairwise

from kabal.answers import Answer
from kabal.page.games.showing import Showing
from kabal.page.overlay import Overlay
from kabal.page.seating import Seating, Wish, foundation_wishes
from kabal.page.spots import Spotted, column_spots, numbered_as_read, top_spots
from kabal.rules import Card
from kabal.rules.cards import UNKNOWN, Cards
from kabal.rules.klondike import COLUMNS, DRAW, Move, Rules, Table
from kabal.vision.arrays import Floats
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import FOUNDATION, STOCK, WASTE, Role, Spot

_FIRST_FOUNDATION = 3  # the column that it usually lies above


class KlondikeShowing(Showing[Table, Reading]):
    def spots(self, table: Table, reading: Reading | None, vouched_for: Collection[Card] = ()) -> dict[Spot, Spotted]:
        spots = column_spots([column.up for column in table.columns], reading, vouched_for)
        spots |= top_spots(WASTE, table.waste, reading, vouched_for)
        for number, top in _foundations(table, reading).items():
            pile = reading and reading.piles.get(Role(FOUNDATION, number))
            spots |= top_spots(
                Role(FOUNDATION, number), (*(pile.cards[:-1] if pile else ()), top), reading, vouched_for
            )
        return spots

    def seats(self, seating: Seating, table: Table, reading: Reading | None, rules: Rules) -> Answer:
        tops, wishes = _foundations(table, reading), dict[Hashable, Wish]()
        if table.has_stock or table.waste:
            wishes["stock"] = Wish(reading.stock.place if reading and reading.stock else None, 0)
        if table.waste:
            wishes["waste"] = Wish(reading.waste.place if reading else None, 1, 1 + (rules.draw > 1))
        keys, built = foundation_wishes(tops, reading, _FIRST_FOUNDATION)
        seats = seating.seats(reading, wishes | built, COLUMNS)
        piles = [{"number": n, "card": str(top or UNKNOWN), "seat": seats[keys[n]]} for n, top in tops.items()]
        return {"stock": seats.get("stock"), "waste": seats.get("waste"), "foundations": piles}

    def arrow(self, overlay: Overlay, move: Move, table: Table) -> list[Floats | None]:
        if move.card is None:
            return [overlay.place(STOCK), overlay.place(WASTE)][:: 1 if move == DRAW else -1]
        if move.column is None:
            return [overlay.centre(move.card), overlay.foundation(move.card)]
        return [overlay.centre(move.card), overlay.column(move.column, table.columns[move.column].up, COLUMNS)]

    def lying(self, table: Table) -> set[object]:
        pairs = (pair for column in table.columns for pair in pairwise((None, *column.up)) if pair[1])
        return {*table.foundations, *pairs}

    def drawn(self, table: Table) -> Cards:
        return table.waste

    def is_half_dealt(self, reading: Reading) -> bool:
        piles = reading.columns
        untouched = not reading.foundations and not reading.waste.faces and all(len(pile.faces) <= 1 for pile in piles)
        return untouched and not all(pile.faces for pile in piles)

    def is_amiss(self, table: Table, rules: Rules) -> bool:
        return bool(table.fouls(rules))


def _foundations(table: Table, reading: Reading | None) -> dict[int, Card | None]:
    if reading and table == reading.table:
        return {number: pile.cards[-1] for number, pile in enumerate(reading.foundations)}
    return numbered_as_read(table.foundations, reading.foundations if reading else ())
