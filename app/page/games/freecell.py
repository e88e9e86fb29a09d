"""FreeCell on the page."""

from collections.abc import Collection, Hashable
from itertools import pairwise

from kabal.answers import Answer
from kabal.page.games.showing import Showing
from kabal.page.overlay import Overlay
from kabal.page.seating import Seating, Wish, foundation_wishes
from kabal.page.spots import Spotted, column_spots, numbered_as_read, top_spots
from kabal.rules import Card
from kabal.rules.freecell import CELL, COLUMNS, FreeCellRules, Move, Table
from kabal.vision.arrays import Floats
from kabal.vision.layouts.freecell.reading import IN_A_CELL, Reading
from kabal.vision.observation import FOUNDATION, Role, Spot

_FIRST_FOUNDATION = 4  # the column that it usually lies above


class FreeCellShowing(Showing[Table, Reading]):
    def spots(self, table: Table, reading: Reading | None, vouched_for: Collection[Card] = ()) -> dict[Spot, Spotted]:
        spots = column_spots(table.columns, reading, vouched_for)
        for kind, tops in zip((IN_A_CELL, FOUNDATION), _row(table, reading), strict=True):
            for number, top in tops.items():
                spots |= top_spots(Role(kind, number), (top,), reading, vouched_for)
        return spots

    def seats(self, seating: Seating, table: Table, reading: Reading | None, rules: FreeCellRules) -> Answer:
        (cells, tops), held = _row(table, reading), reading.cells if reading else ()
        wishes: dict[Hashable, Wish] = {
            card: Wish(held[n].place if n < len(held) else None, 0) for n, card in cells.items()
        }
        keys, built = foundation_wishes(tops, reading, _FIRST_FOUNDATION)
        seats = seating.seats(reading, wishes | built, COLUMNS)
        are_right = any(seats[card].across > 3 for card in cells.values()) or any(
            seats[key].across < 4 for key in built
        )
        free: dict[Hashable, Wish] = {("free", n): Wish(None, 4 * are_right) for n in range(rules.cells - len(cells))}
        seats = seating.seats(reading, wishes | built | free, COLUMNS)
        return {
            "cells": [{"number": n, "card": str(card), "seat": seats[card]} for n, card in cells.items()]
            + [{"seat": seats[key]} for key in free],
            "foundations": [{"number": n, "card": str(top), "seat": seats[keys[n]]} for n, top in tops.items()],
        }

    def arrow(self, overlay: Overlay, move: Move, table: Table) -> list[Floats | None]:
        if move.place < CELL:
            return [overlay.centre(move.card), overlay.column(move.place, table.columns[move.place], COLUMNS)]
        end = overlay.beside(IN_A_CELL, range(COLUMNS)) if move.place == CELL else overlay.foundation(move.card, 4)
        return [overlay.centre(move.card), end]

    def lying(self, table: Table) -> set[object]:
        return {*table.foundations, *(pair for column in table.columns for pair in pairwise((None, *column)))}

    def is_half_dealt(self, reading: Reading) -> bool:
        return reading.table.is_half_dealt


def _row(table: Table, reading: Reading | None) -> tuple[dict[int, Card | None], dict[int, Card | None]]:
    cells, tops = (reading.cells, reading.foundations) if reading else ((), ())
    return numbered_as_read(table.cells, cells), numbered_as_read(table.foundations, tops)
