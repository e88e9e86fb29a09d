"""What one picture shows, with its doubt. It holds no pixels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from kabal.rules import Card, Foul, Rule
from kabal.rules.freecell import COLUMNS, FreeCellRules, Table
from kabal.rules.notation import names
from kabal.vision.layouts.readings import AnyReading, numbered
from kabal.vision.observation import COLUMN, FOUNDATION, Casting, Pile, Role

IN_A_CELL = "cell"
NINTH = Role("ninth")


@dataclass(frozen=True)
class Reading(AnyReading):
    """What lies there, legal or not."""

    columns: tuple[Pile, ...]
    cells: tuple[Pile, ...]
    foundations: tuple[Pile, ...]
    ninth: Pile = field(default_factory=Pile)  # a column too many

    @classmethod
    def of(cls, piles: Sequence[Pile], casting: Casting, sure: bool = False) -> "Reading":
        cast = {role: piles[number] for role, number in sorted(casting.items())}
        cells, tops = (tuple(p for role, p in cast.items() if role.kind == kind) for kind in (IN_A_CELL, FOUNDATION))
        columns = tuple(cast.get(Role(COLUMN, n), Pile()) for n in range(COLUMNS))
        return cls(columns, cells, tops, cast.get(NINTH, Pile()), sure=sure)

    @property
    def table(self) -> Table:
        """Without the cards that could not be named."""
        return Table(tuple(_named(pile) for pile in self.columns), _named(*self.cells), _named(*self.foundations))

    @property
    def piles(self) -> dict[Role, Pile]:
        return numbered(COLUMN, self.columns) | numbered(IN_A_CELL, self.cells) | numbered(FOUNDATION, self.foundations)

    def to_json(self) -> dict[str, Any]:
        columns = [{"down": 0, "up": names(pile.cards)} for pile in self.columns]
        return self.table.to_json() | {"columns": columns, "cells": names(tuple(pile.cards[0] for pile in self.cells))}

    def titled(self) -> list[tuple[Pile, str]]:
        others = [(pile, "C") for pile in self.cells] + [(pile, "F") for pile in self.foundations]
        return others + [(pile, f"{number}") for number, pile in enumerate(self.columns, 1)]

    @property
    def _is_misdealt(self) -> bool:
        is_plain = not (self.cells or self.foundations or self.doubts)
        return bool(self.ninth.faces) or (is_plain and self.table.is_misdealt)

    def fouls(self, rules: FreeCellRules) -> list[Foul]:
        """Any order is legal in the columns, so a position has few faults."""
        seen = Counter(face.card for face in self.faces if face.sure)
        fouls = [Foul(Rule.DUPLICATE, (card,)) for card, count in seen.items() if card and count > 1]
        fouls += [Foul(Rule.DEAL)] * self._is_misdealt
        return fouls + [Foul(Rule.CELLS, (card,)) for card in _named(*self.cells)[rules.cells :] if self.sure]


def _named(*piles: Pile) -> tuple[Card, ...]:
    return tuple(card for pile in piles for card in pile.cards if card)
