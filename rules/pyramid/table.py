"""A position, perhaps partly unknown, and the moves that lead on from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any, ClassVar

from kabal.rules.cards import DECK, KING, UNKNOWN, Card, Cards, filled, renamed
from kabal.rules.fouls import Foul, IllegalMoveError, Rule
from kabal.rules.notation import names
from kabal.rules.pyramid.moves import DRAW, REDEAL, Move
from kabal.rules.pyramid.settings import STANDARD, PyramidRules
from kabal.rules.pyramid.shape import COVERS, PLACES, ROWS, TALON


@dataclass(frozen=True, slots=True)
class Table:
    game: ClassVar[str] = "pyramid"
    holds_twins: ClassVar[bool] = False
    places: tuple[Cards, ...] = ((),) * PLACES  # each holds one card, or none
    turned: Cards = ()  # likewise
    waste: Cards = ()  # the free card last
    stock: Cards = ()  # the next card first
    removed: tuple[Card, ...] = ()  # as far as they are known
    pass_number: int = 1
    clear_all: bool = False  # as the rules have it, since it decides what a win is

    def __post_init__(self) -> None:
        object.__setattr__(self, "removed", tuple(sorted(self.removed)))

    @classmethod
    def deal(cls, deck: Sequence[Card | None], rules: PyramidRules = STANDARD) -> "Table":
        return cls(tuple((card,) for card in deck[:PLACES]), stock=tuple(deck[PLACES:]), clear_all=rules.clear_all)

    @property
    def is_won(self) -> bool:
        return not self.cards_left

    @property
    def is_dealt(self) -> bool:
        return all(self.places) and len(self.stock) == len(self.talon) == TALON and self.pass_number == 1

    @property
    def is_half_dealt(self) -> bool:
        """Row by row, from the left."""
        count = sum(map(bool, self.places))
        return 0 < count < PLACES and all(self.places[:count]) and not self.turned and not self.waste

    @property
    def cards_left(self) -> int:
        """That must go."""
        return sum(map(len, self.places)) + len(self.talon) * self.clear_all

    @property
    def talon(self) -> Cards:
        """The cards beside the pyramid, in the order that they are drawn."""
        return self.waste + self.turned + self.stock

    def to_json(self) -> dict[str, Any]:
        def name(held: Cards) -> str | None:
            return str(held[0] or UNKNOWN) if held else None

        return {
            "game": self.game,
            "rows": [[name(self.places[place]) for place in row] for row in ROWS],
            "turned": name(self.turned),
            "waste": names(self.waste),
            "stock": names(self.stock),
            "removed": names(self.removed),
            "pass": self.pass_number,
        } | ({"clear_all": True} if self.clear_all else {})

    def loose_cards(self) -> Cards:
        return (*(card for held in self.places for card in held), *self.talon)

    def built_cards(self) -> tuple[Card, ...]:
        return self.removed

    def unseen_cards(self) -> list[Card]:
        seen = {*self.loose_cards(), *self.removed}
        return [card for card in DECK if card not in seen]

    def place_of(self, card: Card) -> int | None:
        return self.places.index((card,)) if (card,) in self.places else None

    def gist_of(self, move: Move) -> object:
        """None beside the pyramid, where it cannot always be seen when a card went."""
        return (move, self.source_of(move)) if set(move.cards) - set(self.talon) else None

    def source_of(self, move: Move) -> list[int | None]:
        return list(map(self.place_of, move.cards))

    def is_free(self, place: int) -> bool:
        return not any(self.places[cover] for cover in COVERS[place])

    def free_cards(self) -> list[Card]:
        tops = (held[0] for place, held in enumerate(self.places) if held and self.is_free(place))
        return list(filter(None, (*tops, *self.turned, *self.waste[-1:])))

    def admits(self, other: "Table") -> bool:
        """Whether the other is this table, with perhaps more of its cards named."""
        mine, theirs = ((*one.places, one.turned, one.waste, one.stock) for one in (self, other))
        return (self.pass_number, [*map(len, mine)]) == (other.pass_number, [*map(len, theirs)]) and all(
            card in (None, named)
            for piles in zip(mine, theirs, strict=True)
            for card, named in zip(*piles, strict=True)
        )

    shows_as = admits

    def renamed(self, names: Mapping[Card, Card]) -> "Table":
        *places, turned, waste, stock = (renamed(p, names) for p in (*self.places, self.turned, self.waste, self.stock))
        removed = tuple(names.get(card, card) for card in self.removed)
        return Table(tuple(places), turned, waste, stock, removed, self.pass_number, self.clear_all)

    def filled(self, names: Iterable[Card]) -> "Table":
        """Its unknown cards take those names, in order."""
        left = iter(names)
        *places, turned, waste, stock = (filled(p, left) for p in (*self.places, self.turned, self.waste, self.stock))
        return replace(self, places=tuple(places), turned=turned, waste=waste, stock=stock)

    def fully_named(self) -> "Table | None":
        """One last unseen card is known by the others."""
        unknown, unseen = self.loose_cards().count(None), self.unseen_cards()
        return self.filled(unseen) if not unknown or unknown == len(unseen) == 1 else None

    def with_place(self, place: int, held: Cards) -> "Table":
        return replace(self, places=(*self.places[:place], held, *self.places[place + 1 :]))

    def moves(self, rules: PyramidRules = STANDARD) -> Iterator[Move]:
        """Every legal move."""
        free = self.free_cards()
        yield from (Move((card,)) for card in free if card.rank == KING)
        yield from (Move.removing(*pair) for pair in combinations(free, 2) if pair[0].rank + pair[1].rank == KING)
        yield from (move for move in (DRAW, REDEAL) if not self.foul(move, rules))

    def foul(self, move: Move, rules: PyramidRules = STANDARD) -> Foul | None:
        """The rule that the move would break."""
        if move == DRAW:
            return None if self.stock else Foul(Rule.DRAW)
        if move == REDEAL:
            if self.stock or not self.talon:
                return Foul(Rule.DRAW)
            return Foul(Rule.PASSES) if self.pass_number >= rules.passes else None
        if sum(card.rank for card in move.cards) != KING:
            return Foul(Rule.SUM, move.cards)
        free = self.free_cards()
        buried = next((card for card in move.cards if card not in free), None)
        return buried and Foul(Rule.BURIED, (buried, *self._cover_of(buried)))

    def play(self, move: Move, rules: PyramidRules = STANDARD) -> "Table":
        """The table after a legal move."""
        if foul := self.foul(move, rules):
            raise IllegalMoveError(foul)
        return self.force(move, rules)

    def force(self, move: Move, rules: PyramidRules = STANDARD) -> "Table":
        """Whether or not it is legal."""
        if move == DRAW:
            return replace(self, waste=self.waste + self.turned, turned=self.stock[:1], stock=self.stock[1:])
        if move == REDEAL:
            return replace(self, waste=(), turned=(), stock=self.talon, pass_number=self.pass_number + 1)
        gone = move.cards
        places = tuple(() if held and held[0] in gone else held for held in self.places)
        turned, waste, stock = (
            tuple(c for c in pile if c not in gone) for pile in (self.turned, self.waste, self.stock)
        )
        return Table(places, turned, waste, stock, self.removed + gone, self.pass_number, self.clear_all)

    def _cover_of(self, card: Card) -> list[Card]:
        if (place := self.place_of(card)) is not None:
            return [cover for other in COVERS[place] for cover in self.places[other] if cover][:1]
        return list(filter(None, self.waste[-1:])) if card in self.waste else []
