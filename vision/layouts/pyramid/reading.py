"""What one picture shows, with its doubt. It holds no pixels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kabal.rules import Foul, Rule
from kabal.rules.pyramid import PLACES, TALON, PyramidRules, Table
from kabal.vision.layouts.readings import AnyReading, numbered
from kabal.vision.observation import STOCK, WASTE, Casting, Pile, Role

PLACE, TURNED = "place", Role("turned")
UNCHANGED = Role("unchanged")  # a pile beside the game, which shows the card that it did
EXTRA = "extra"  # a card that lies on the pyramid, beyond its seven rows


@dataclass(frozen=True)
class Reading(AnyReading):
    """What lies there, legal or not."""

    pyramid: tuple[Pile, ...]  # each of one card, or none
    turned: Pile
    waste: Pile
    stock: Pile | None
    extra: tuple[Pile, ...] = ()
    clear_all: bool = False

    @classmethod
    def of(cls, piles: Sequence[Pile], casting: Casting, sure: bool = False) -> "Reading":
        cast = {role: piles[number] for role, number in sorted(casting.items())}
        pyramid = tuple(cast.get(Role(PLACE, n), Pile()) for n in range(PLACES))
        extra = tuple(pile for role, pile in cast.items() if role.kind == EXTRA)
        return cls(pyramid, cast.get(TURNED, Pile()), cast.get(WASTE, Pile()), cast.get(STOCK), extra, sure=sure)

    @property
    def table(self) -> Table:
        """No picture shows how many cards the stock holds. One that is out of view may be in the hand."""
        stock = (None,) * (TALON - len(self.turned.faces + self.waste.faces))
        places = tuple(pile.cards for pile in self.pyramid)
        return Table(places, self.turned.cards, self.waste.cards, stock, clear_all=self.clear_all)

    @property
    def piles(self) -> dict[Role, Pile]:
        stock = {STOCK: self.stock} if self.stock else {}
        return numbered(PLACE, self.pyramid) | {TURNED: self.turned, WASTE: self.waste} | stock

    @property
    def has_a_row_too_many(self) -> bool:
        """A single card may be a turned one that lies close."""
        return sum(pile.faces[0].sure for pile in self.extra) > 1

    def to_json(self) -> dict[str, Any]:
        return self.table.to_json() | {"stock": True if self.stock else None}

    def titled(self) -> list[tuple[Pile, str]]:
        return [(self.turned, "T"), (self.waste, "W"), (self.stock or Pile(), "S")]

    def fouls(self, rules: PyramidRules) -> list[Foul]:
        seen = Counter(face.card for face in self.faces if face.sure)
        fouls = [Foul(Rule.DUPLICATE, (card,)) for card, count in seen.items() if card and count > 1]
        return fouls + [Foul(Rule.DEAL)] * self.has_a_row_too_many
