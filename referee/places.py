"""Where the waste and the stock lie, so that one odd reading cannot give them other parts."""

import math
from dataclasses import dataclass, replace

from kabal.rules.klondike import Table
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Pile, Point

_NEAR = 0.3  # of the distance between the two


@dataclass
class Places:
    _waste: Point | None = None
    _stock: Point | None = None

    def learn(self, reading: Reading, table: Table) -> None:
        if reading.stock and reading.waste.faces and reading.waste.cards[-1:] == table.waste[-1:]:
            self._waste, self._stock = reading.waste.place, reading.stock.place

    def restored(self, reading: Reading) -> Reading:
        """An ornate back can pass for a face. Then the stock is read as the waste, and the waste as a foundation."""
        if not self._waste or not self._stock or reading.stock or not reading.waste.place:
            return reading
        near = _NEAR * math.dist(self._waste, self._stock)
        if math.dist(reading.waste.place, self._stock) > near:
            return reading
        wastes = [pile for pile in reading.foundations if pile.place and math.dist(pile.place, self._waste) <= near]
        if not wastes:
            return reading
        foundations = tuple(pile for pile in reading.foundations if pile is not wastes[0])
        return replace(reading, foundations=foundations, waste=wastes[0], stock=Pile(down=None, place=self._stock))
