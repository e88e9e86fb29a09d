"""What one picture shows, with its doubt. It holds no pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import ranks_between
from kabal.rules.klondike import STANDARD, Column, Rules, Table, Uncounted
from kabal.rules.klondike.moves import COLUMNS
from kabal.vision.layouts.readings import AnyReading, numbered
from kabal.vision.observation import COLUMN, FOUNDATION, STOCK, WASTE, Casting, Flaw, Pile, Role

TAKEN_FOR_AN_ACE = 3  # a foundation is hardly started with a higher rank


@dataclass(frozen=True)
class Reading(AnyReading):
    """What lies there, legal or not."""

    columns: tuple[Pile, ...]
    foundations: tuple[Pile, ...] = ()
    waste: Pile = field(default_factory=Pile)
    stock: Pile | None = None  # None where it is not in view
    strays: tuple[Card, ...] = ()  # plain to see, but in no pile of the game

    def __post_init__(self) -> None:
        if len(self.columns) != COLUMNS:
            raise ValueError(f"columns: wanted {COLUMNS}, got {len(self.columns)}")

    @classmethod
    def of(cls, piles: Sequence[Pile], casting: Casting, sure: bool = False) -> "Reading":
        cast = {role: piles[number] for role, number in casting.items()}
        columns = tuple(cast.get(Role(COLUMN, number), Pile()) for number in range(COLUMNS))
        foundations = tuple(pile for role, pile in sorted(cast.items()) if role.kind == FOUNDATION and pile.faces)
        return cls(columns, foundations, cast.get(WASTE, Pile()), cast.get(STOCK), sure=sure)

    @property
    def table(self) -> Table:
        columns = (Column(None if p.down is None else (None,) * p.down, p.cards) for p in self.columns)
        tops = (pile.cards[-1] for pile in self.foundations)
        return Table(
            tuple(columns),
            tuple(filter(None, tops)),
            self.waste.cards,
            Uncounted.SEEN if self.stock else Uncounted.OUT_OF_VIEW,
        )

    @property
    def piles(self) -> dict[Role, Pile]:
        piles = numbered(COLUMN, self.columns) | numbered(FOUNDATION, self.foundations) | {WASTE: self.waste}
        return piles | ({STOCK: self.stock} if self.stock else {})

    def to_json(self) -> dict[str, Any]:
        return self.table.to_json()

    def titled(self) -> list[tuple[Pile, str]]:
        columns = [(pile, f"{n}" + f" [{pile.down}]" * bool(pile.down)) for n, pile in enumerate(self.columns, 1)]
        return [(self.waste, "W"), (self.stock or Pile(), "S"), *((pile, "F") for pile in self.foundations), *columns]

    def fouls(self, rules: Rules = STANDARD) -> list[Foul]:
        """The faults of the position that rest on no doubtful card, and on no card in a doubtful pile."""
        piles = (*self.columns, *self.foundations, self.waste)
        doubtful = {face.card for pile in piles for face in pile.faces if not (face.sure and pile.has_its_kind)}
        fouls = [foul for foul in self.table.fouls(rules) if doubtful.isdisjoint(foul.cards)]
        return fouls if self.sure else [foul for foul in fouls if not self._may_skip_cards(foul)]

    def _may_skip_cards(self, foul: Foul) -> bool:
        """Whether overlooked cards between the two would make their run legal. Only a tight fan hides many."""
        between = len(ranks_between(*foul.cards)) if foul.rule == Rule.RANK else 0
        return between == 1 or (between > 1 and Flaw.TIGHT in self.flaws)
