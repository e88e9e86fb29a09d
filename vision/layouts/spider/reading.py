"""What one picture shows, with its doubt. It holds no pixels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.notation import names
from kabal.rules.spider import CARDS, COLUMNS, DEALT_DOWN, Column, SpiderRules, Table
from kabal.rules.spider.table import stock_beside
from kabal.vision.layouts.readings import AnyReading, numbered
from kabal.vision.observation import COLUMN, Casting, Pile, Role

_BEYOND_DOUBT = 0.999


@dataclass(frozen=True)
class Reading(AnyReading):
    """What lies there, legal or not."""

    columns: tuple[Pile, ...]
    backs_aside: int = 0  # piles beside the columns: the stock, and runs that were laid face down
    faces_aside: int = 0  # likewise, face up

    @classmethod
    def of(cls, piles: Sequence[Pile], casting: Casting, sure: bool = False) -> "Reading":
        roles = (Role(COLUMN, number) for number in range(COLUMNS))
        return cls(tuple(piles[casting[role]] if role in casting else Pile() for role in roles), sure=sure)

    @property
    def table(self) -> Table:
        """Backs that cannot be counted are taken to lie as they were dealt."""
        downs = (
            dealt if pile.down is None else pile.down for pile, dealt in zip(self.columns, DEALT_DOWN, strict=True)
        )
        columns = tuple(
            Column((None,) * n, pile.cards).shortened(0) for n, pile in zip(downs, self.columns, strict=True)
        )
        return Table(columns, (None,) * stock_beside(sum(len(down + up) for down, up in columns), self._against)[0])

    @property
    def adds_up(self) -> bool:
        table = self.table
        return not stock_beside(len(table.loose_cards()) - len(table.stock), self._against)[1]

    def _against(self, stock: int, runs: int) -> float:
        """An unexplained pile aside weighs as a card miscounted. Backs may be runs, if none lies face up."""
        stock_shows = bool(self.backs_aside) * (1.0 if self.faces_aside else 0.5)
        return stock_shows * (not stock) + max(self.faces_aside - runs, 0)

    @property
    def runs(self) -> list[tuple[Card, ...]]:
        """What shows of each, if nothing else lies there: every rank once, or an end of a run that is squared."""
        laid = [pile for pile in self.columns if pile.faces or pile.down]
        shown = [tuple(filter(None, pile.cards)) for pile in laid if not pile.down and all(pile.cards)]
        runs = [run for run in shown if sorted(card.rank for card in run) in ([1], [KING], [*range(1, KING + 1)])]
        return runs if len(runs) == len(laid) <= CARDS // KING else []

    @property
    def piles(self) -> dict[Role, Pile]:
        return numbered(COLUMN, self.columns)

    def to_json(self) -> dict[str, Any]:
        return self.table.to_json() | {"columns": [{"down": p.down, "up": names(p.cards)} for p in self.columns]}

    def titled(self) -> list[tuple[Pile, str]]:
        counts = ("?" if pile.down is None else pile.down for pile in self.columns)
        return [(pile, f"{n} [{down}]") for n, (pile, down) in enumerate(zip(self.columns, counts, strict=True), 1)]

    def fouls(self, rules: SpiderRules) -> list[Foul]:
        """After a row has been dealt, any order is legal."""
        seen = Counter(face.card for face in self.faces if face.sure and face.looks.max() > _BEYOND_DOUBT)
        return [Foul(Rule.DUPLICATE, (card,)) for card, count in seen.items() if card and count > rules.copies]
