"""Spider on the page."""

from collections.abc import Collection
from itertools import pairwise

from kabal.answers import Answer
from kabal.page.games.showing import Showing
from kabal.page.overlay import Overlay
from kabal.page.seating import Seating
from kabal.page.spots import Spotted, column_spots
from kabal.rules import Card
from kabal.rules.spider import COLUMNS, Move, SpiderRules, Table
from kabal.vision.arrays import Floats
from kabal.vision.layouts.spider.reading import Reading
from kabal.vision.observation import COLUMN, Role, Spot


class SpiderShowing(Showing[Table, Reading]):
    has_twins = True

    def spots(self, table: Table, reading: Reading | None, vouched_for: Collection[Card] = ()) -> dict[Spot, Spotted]:
        return column_spots([column.up for column in table.columns], reading, vouched_for)

    def seats(self, seating: Seating, table: Table, reading: Reading | None, rules: SpiderRules) -> Answer:
        return {}

    def arrow(self, overlay: Overlay, move: Move, table: Table) -> list[Floats | None]:
        if move.card is None:
            return [None]
        held = len(table.columns[move.target].up)
        end = (
            overlay.at(Spot(Role(COLUMN, move.target), held - 1)) if held else overlay.column(move.target, (), COLUMNS)
        )
        return [overlay.at(_spot(move, table)), end]

    def marks(self, move: Move, table: Table) -> list[str]:
        return [str(_spot(move, table))] if move.card else []

    def lying(self, table: Table) -> set[object]:
        return {pair for column in table.columns for pair in pairwise((None, *column.up))}

    def is_half_dealt(self, reading: Reading) -> bool:
        faces = [len(pile.faces) for pile in reading.columns]
        return max(faces) <= 1 and 0 in faces and any(pile.down != 0 for pile in reading.columns)


def _spot(move: Move, table: Table) -> Spot:
    column = table.columns[move.source]
    return Spot(Role(COLUMN, move.source), len(column.up) - len(column.cards_from(move.card)))
