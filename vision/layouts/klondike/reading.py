"""What one picture shows, with its doubt. It holds no pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from kabal.rules import DECK, Card, Foul, Rule
from kabal.rules.klondike import STANDARD, Column, Rules, Table, Uncounted
from kabal.rules.klondike.moves import COLUMNS
from kabal.vision.arrays import Floats
from kabal.vision.observation import Casting, Face, Flaw, Pile, Point, Role, Spot

COLUMN, FOUNDATION = "column", "foundation"
WASTE, STOCK = Role("waste"), Role("stock")
IN_ROW = 0.85  # card widths from the line of the columns' heads; the layout network was trained with it
TAKEN_FOR_AN_ACE = 3  # a foundation is hardly started with a higher rank


@dataclass(frozen=True)
class Reading:
    """What lies there, legal or not."""

    columns: tuple[Pile, ...]
    foundations: tuple[Pile, ...] = ()
    waste: Pile = field(default_factory=Pile)
    stock: Pile | None = None  # None where it is not in view
    sure: bool = False  # of every face-up card, and of its pile
    flaws: tuple[Flaw, ...] = ()
    towards_player: Point = (0.0, 1.0)
    strays: tuple[Card, ...] = ()  # plain to see, but in no pile of the game

    def __post_init__(self) -> None:
        if len(self.columns) != COLUMNS:
            raise ValueError(f"columns: wanted {COLUMNS}, got {len(self.columns)}")

    @classmethod
    def of(cls, piles: Sequence[Pile], casting: Casting, sure: bool = False) -> "Reading":
        cast = {role: piles[number] for role, number in casting.items()}
        columns = tuple(cast.get(Role(COLUMN, number), Pile()) for number in range(COLUMNS))
        foundations = tuple(pile for role, pile in sorted(cast.items()) if role.kind == FOUNDATION and pile.faces)
        return cls(columns, foundations, cast.get(WASTE, Pile()), cast.get(STOCK), sure)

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
    def faces(self) -> list[Face]:
        return [face for pile in (*self.columns, *self.foundations, self.waste) for face in pile.faces]

    @property
    def doubts(self) -> list[Face]:
        return [face for face in self.faces if not face.sure]

    def to_json(self) -> dict[str, Any]:
        return self.table.to_json()

    def titled(self) -> list[tuple[Pile, str]]:
        columns = [(pile, f"{n}" + f" [{pile.down}]" * bool(pile.down)) for n, pile in enumerate(self.columns, 1)]
        return [(self.waste, "W"), (self.stock or Pile(), "S"), *((pile, "F") for pile in self.foundations), *columns]

    def places(self) -> dict[Role, Floats]:
        """Where each pile begins, in the picture's pixels."""
        piles = {Role(COLUMN, n): pile for n, pile in enumerate(self.columns)} | {WASTE: self.waste, STOCK: self.stock}
        piles |= {Role(FOUNDATION, n): pile for n, pile in enumerate(self.foundations)}
        return {role: np.array([pile.place]) for role, pile in piles.items() if pile and pile.place}

    def with_faces(self, change: Callable[[Face], Face]) -> "Reading":
        def changed(pile: Pile) -> Pile:
            return replace(pile, faces=tuple(map(change, pile.faces)))

        columns, foundations = (tuple(map(changed, piles)) for piles in (self.columns, self.foundations))
        return replace(self, columns=columns, foundations=foundations, waste=changed(self.waste))

    def corrected(self, card: Card, really: Card) -> "Reading":
        """By the player's word. A card that was read as the true name takes the wrong one, and is in doubt."""

        def named(face: Face) -> Face:
            if face.card == card:
                return _certain(face, really)
            return replace(face, card=card) if face.card == really else face

        return self.with_faces(named)

    def named(self, spot: Spot, really: Card) -> "Reading":
        """By the player's word on that card alone."""
        piles = {COLUMN: self.columns, FOUNDATION: self.foundations, WASTE.kind: (self.waste,)}
        meant = piles[spot.role.kind][spot.role.number].faces[spot.depth]
        return self.with_faces(lambda face: _certain(face, really) if face is meant else face)

    def counted(self, column: Role, down: int) -> "Reading":
        piles = (replace(p, down=down, counted=True) if n == column.number else p for n, p in enumerate(self.columns))
        return replace(self, columns=tuple(piles))

    def fouls(self, rules: Rules = STANDARD) -> list[Foul]:
        """The faults of the position that rest on no doubtful card, and on no card in a doubtful pile."""
        piles = (*self.columns, *self.foundations, self.waste)
        doubtful = {face.card for pile in piles for face in pile.faces if not (face.sure and pile.has_its_kind)}
        fouls = [foul for foul in self.table.fouls(rules) if doubtful.isdisjoint(foul.cards)]
        return fouls if self.sure else [foul for foul in fouls if not _may_skip_a_card(foul)]


def _certain(face: Face, card: Card) -> Face:
    chances = np.eye(len(DECK))[card.number]
    return replace(face, card=card, chances=chances, looks=chances, presence=1.0, is_joker=False)


def _may_skip_a_card(foul: Foul) -> bool:
    """Whether a card that was overlooked between the two would make their run legal."""
    if foul.rule != Rule.RANK:
        return False
    upper, lower = foul.cards
    return abs(upper.rank - lower.rank) == 2 and upper.is_red == lower.is_red
