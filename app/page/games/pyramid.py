"""Pyramid on the page."""

from collections.abc import Collection

from kabal.answers import Answer
from kabal.page.games.showing import Showing
from kabal.page.overlay import Overlay
from kabal.page.seating import Seating
from kabal.page.spots import Spotted, top_spots
from kabal.rules import Card
from kabal.rules.cards import Cards
from kabal.rules.pyramid import Move, PyramidRules, Table
from kabal.vision.arrays import Floats
from kabal.vision.layouts.pyramid.reading import PLACE, TURNED, Reading
from kabal.vision.observation import STOCK, WASTE, Role, Spot


class PyramidShowing(Showing[Table, Reading]):
    def spots(self, table: Table, reading: Reading | None, vouched_for: Collection[Card] = ()) -> dict[Spot, Spotted]:
        piles = {Role(PLACE, n): held for n, held in enumerate(table.places)} | {
            TURNED: table.turned,
            WASTE: table.waste[-1:],
        }
        spots = {
            spot: one
            for role, held in piles.items()
            for spot, one in top_spots(role, held, reading, vouched_for).items()
        }
        if reading and table.waste and not table.turned and not reading.waste.faces:  # one pile serves for both
            spots[Spot(WASTE, -1)] = top_spots(TURNED, table.waste[-1:], reading, vouched_for)[Spot(TURNED, -1)]
        return spots

    def seats(self, seating: Seating, table: Table, reading: Reading | None, rules: PyramidRules) -> Answer:
        return {}

    def arrow(self, overlay: Overlay, move: Move, table: Table) -> list[Floats | None]:
        """A king has none, and is only outlined."""
        if move.cards:
            return [*map(overlay.centre, move.cards), None][:2]
        ends = [overlay.place(STOCK), next((at for at in map(overlay.place, (TURNED, WASTE)) if at is not None), None)]
        return ends if move.word == "draw" else ends[::-1]

    def marks(self, move: Move, table: Table) -> list[str]:
        return list(map(str, move.cards))

    def lying(self, table: Table) -> set[object]:
        return {(place, held) for place, held in enumerate(table.places) if held}

    def drawn(self, table: Table) -> Cards:
        return table.waste + table.turned

    def is_half_dealt(self, reading: Reading) -> bool:
        return reading.table.is_half_dealt
