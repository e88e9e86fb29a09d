"""The cards as things on a table. A card stays where it was put until a hand moves it, and no rule applies."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kabal.rules import Card, Suit
from kabal.rules.klondike import COLUMNS, Table
from training.chance import Chance
from training.decks.deck import BACK
from training.games.beats import Lying, Point, Waypoint
from training.games.places import FAN_STEP, Places
from training.games.script import named, stock_of
from training.scenes.layout import Habits, Laid

Name = int | str  # a column's number, a foundation's suit, or one of these:
STOCK, WASTE, ASIDE, HEAP = "stock", "waste", "aside", "heap"
PYRAMID = "pyramid"
CELL = "cell"  # with a number


@dataclass(frozen=True)
class Pile:
    x: float
    y: float
    lean: float = 0.0
    cards: tuple[Card, ...] = ()  # from the bottom
    laid: tuple[Laid, ...] = ()
    squared: bool = False  # of a column

    @property
    def down(self) -> int:
        return sum(laid.card == BACK for laid in self.laid)

    @property
    def end(self) -> Point:
        return (self.laid[-1].x, self.laid[-1].y) if self.laid else (self.x, self.y)


class Tabletop:
    """Every change leaves a waypoint in `path`, for the hand that made it."""

    def __init__(self, chance: Chance, habits: Habits, places: Places, count: int = COLUMNS) -> None:
        """`count` is the number of columns."""
        self._chance, self.habits, self.places, self.count = chance, habits, places, count
        self._unused = places.foundations if places.in_order else tuple(chance.sample(places.foundations, 4))
        self.piles: dict[Name, Pile] = {n: self._empty((n * habits.pitch, 0)) for n in range(count)}
        self.piles |= {STOCK: self._empty(places.stock), WASTE: self._empty(places.waste)}
        self.piles |= {f"{CELL} {n}": self._empty(place) for n, place in enumerate(places.cells)}
        self.path: list[Waypoint] = []
        self.misprints: dict[Card, Card] = {}  # cards that bear another's face
        self.spots: dict[Card, Point] = {}  # of the pyramid's cards

    @property
    def lying(self) -> Lying:
        return tuple(pile.laid for name, pile in self.piles.items() if pile.laid and self._is_in_view(name))

    @property
    def columns(self) -> list[int]:
        """Those that hold cards, from the left."""
        return sorted((n for n in range(self.count) if self.piles[n].cards), key=lambda n: self.piles[n].x)

    @property
    def unturned(self) -> list[int]:
        return [n for n in range(self.count) if (laid := self.piles[n].laid) and laid[-1].card == BACK]

    def holder(self, card: Card) -> Name:
        return next(name for name, pile in self.piles.items() if card in pile.cards)

    def laid(self, card: Card) -> Laid:
        pile = self.piles[self.holder(card)]
        return pile.laid[pile.cards.index(card)]

    def touch(self, place: Point) -> None:
        self.path.append(Waypoint(place, self.lying))

    def show(self, table: Table) -> None:
        """Lays out every pile that does not hold what it should."""
        wanted: dict[Name, tuple[list[Card], int]] = {
            n: (named(down) + named(up), len(down or ())) for n, (down, up) in enumerate(table.columns)
        }
        wanted |= {STOCK: (named(stock_of(table))[::-1], len(stock_of(table))), WASTE: (named(table.waste), 0)}
        for top in table.foundations:
            wanted[self.foundation(top.suit)] = [Card(rank + 1, top.suit) for rank in range(top.rank)], 0
        for name, (cards, down) in wanted.items():
            if tuple(cards) != self.piles[name].cards:
                self._relay(name, cards, [n >= down for n in range(len(cards))])

    def foundation(self, suit: Suit) -> Name:
        """A suit gets its place when it is first needed."""
        if suit not in self.piles:
            self.piles[suit] = self._empty(self._unused[sum(other in self.piles for other in Suit)])
        return suit

    def clear_place(self, name: Name, place: Point) -> None:
        """For a pile that is about to be started."""
        self.piles[name] = self._empty(place)

    def lift(self, card: Card, through: Card | None = None) -> tuple[Card, ...]:
        """The card and those on it; with `through`, none that lie on that one."""
        name = self.holder(card)
        self.spread(name)
        pile = self.piles[name]
        start = pile.cards.index(card)
        stop = pile.cards.index(through) + 1 if through else len(pile.cards)
        cards, laid = pile.cards[:start] + pile.cards[stop:], pile.laid[:start] + pile.laid[stop:]
        self._set(name, replace(pile, cards=cards, laid=laid), (pile.laid[start].x, pile.laid[start].y))
        return pile.cards[start:stop]

    def put(self, name: Name, cards: Sequence[Card], up: bool = True) -> None:
        self.spread(name)
        pile = self._grown(name, self.piles[name], cards, [up] * len(cards))
        fanned = name == WASTE and self.habits.waste_style == "fanned"
        if fanned or (isinstance(name, int) and pile.end[1] - pile.y > self.places.longest):
            self._relay(name, pile.cards, [laid.card != BACK for laid in pile.laid])
        else:
            self._set(name, pile)

    def build(self, card: Card, suit: Suit) -> None:
        """A card that was skipped is tucked in where it belongs."""
        pile = self.piles[self.foundation(suit)]
        if pile.cards and pile.cards[-1].suit == card.suit and pile.cards[-1].rank > card.rank:
            self._relay(suit, [*pile.cards[:-1], card, pile.cards[-1]], [True] * (len(pile.cards) + 1))
        else:
            self.put(suit, [card])

    def draw(self, count: int) -> None:
        self.put(WASTE, self.lift(self.piles[STOCK].cards[-count:][0])[::-1])

    def redeal(self) -> None:
        self.put(STOCK, self.lift(self.piles[WASTE].cards[0])[::-1], up=False)

    def turn(self, name: Name) -> None:
        """Lays the last card face up, in about its place."""
        pile = self.piles[name]
        last = replace(self._nudged(pile.laid[-1]), card=self._face(pile.cards[-1]))
        self._set(name, replace(pile, laid=(*pile.laid[:-1], last)))

    def tidy(self, name: Name, down: int | None = None, squared: bool = False) -> None:
        """Lays the same cards afresh; with `down`, only that many of them face down."""
        pile = self.piles[name]
        self.piles[name] = replace(pile, lean=self._lean(), squared=squared)
        self._relay(name, pile.cards, [n >= (pile.down if down is None else down) for n in range(len(pile.cards))])

    def spread(self, name: Name) -> None:
        if self.piles[name].squared:
            self.tidy(name)

    def slide(self, name: Name, to: Point) -> None:
        pile = self.piles[name]
        self._set(name, pile)
        laid = tuple(replace(one, x=one.x + to[0] - pile.x, y=one.y + to[1] - pile.y) for one in pile.laid)
        self._set(name, replace(pile, x=to[0], y=to[1], laid=laid))

    def restore(self, earlier: dict[Name, Pile]) -> None:
        """Puts the cards back as a copy of `piles` has them, though never on the very same spot."""
        pairs = {name: (now, earlier.get(name, Pile(now.x, now.y))) for name, now in self.piles.items()}
        changed = [name for name, (now, then) in pairs.items() if now.laid != then.laid]
        for name in sorted(changed, key=lambda name: len(pairs[name][1].cards) - len(pairs[name][0].cards)):
            now, then = pairs[name]
            laid = tuple(one if one in now.laid else self._nudged(one) for one in then.laid)
            self._set(name, replace(then, laid=laid), now.end if len(now.cards) > len(laid) else None)

    def has_room(self, name: Name, place: Point, length: float = 0.0) -> bool:
        """Whether that pile could lie there, that long, clear of the others and of the places kept for them."""
        kept: list[tuple[Name, Point]] = [(STOCK, self.places.stock), (WASTE, self.places.waste)]
        if self.habits.waste_style != "squared":
            kept.append((WASTE, (self.places.waste[0] + 2 * FAN_STEP, self.places.waste[1])))
        kept += [(HEAP, spot) for spot in self._unused[sum(suit in self.piles for suit in Suit) :]]
        kept += [
            (other, (pile.x, pile.y))
            for other, pile in self.piles.items()
            if other in tuple(Suit) or CELL in str(other)
        ]
        kept += [(other, (laid.x, laid.y)) for other, pile in self.piles.items() for laid in pile.laid]
        reach = 1.05 * self.habits.aspect
        return not any(
            other != name and abs(x - place[0]) < 1.05 and place[1] - reach < y < place[1] + length + reach
            for other, (x, y) in kept
        )

    def _is_in_view(self, name: Name) -> bool:
        return name != STOCK or not self.habits.stock_in_hand

    def _set(self, name: Name, pile: Pile, hand: Point | None = None) -> None:
        self.piles[name] = pile
        if self._is_in_view(name):
            self.touch(hand or pile.end)

    def _relay(self, name: Name, cards: Sequence[Card], up: Sequence[bool]) -> None:
        self._set(name, self._grown(name, replace(self.piles[name], cards=(), laid=()), cards, up))

    def _grown(self, name: Name, pile: Pile, cards: Sequence[Card], up: Sequence[bool]) -> Pile:
        habits, laid = self.habits, list(pile.laid)
        total = len(laid) + len(cards)
        fanned = (isinstance(name, int) or name == ASIDE) and not pile.squared
        # A column that would run into the piles below it is pushed together.
        natural = 0.0 if laid else sum(habits.face_step if face_up else habits.back_step for face_up in up[:-1])
        squeeze = min(self.places.longest / max(natural, 1), 1)
        for card, face_up in zip(cards, up, strict=True):
            x, y, loose = pile.x, pile.y, (0.007, 0.005, 0.008)
            if fanned and laid:
                step = habits.back_step if laid[-1].card == BACK else habits.face_step
                y = laid[-1].y + step * squeeze * self._chance.uniform(0.92, 1.1)
                x, loose = x + pile.lean * (y - pile.y), (0.018, 0.004, 0.02) if step > 0.05 else loose
            elif name == PYRAMID:
                (x, y), loose = self.spots[card], (0.03, 0.03, 0.025)
            elif name == HEAP or (name == WASTE and habits.waste_style == "heap"):
                loose = (0.25, 0.25, 0.4) if name == HEAP else (0.08, 0.05, 0.12)
            elif name == WASTE and habits.waste_style == "fanned":
                x += FAN_STEP * max(len(laid) - max(total - 3, 0), 0)
            across, down, angle = (self._chance.gauss(0, spread) for spread in loose)
            angle += math.pi * self._chance.odds(0.5) - pile.lean
            laid.append(Laid(self._face(card) if face_up else BACK, x + across, y + down, angle))
        return replace(pile, cards=(*pile.cards, *cards), laid=tuple(laid))

    def _face(self, card: Card) -> int:
        return self.misprints.get(card, card).number

    def _empty(self, place: Point) -> Pile:
        return Pile(place[0] + self._chance.gauss(0, 0.02), place[1] + self._chance.gauss(0, 0.04), self._lean())

    def _lean(self) -> float:
        return self._chance.gauss(0, 0.015)

    def _nudged(self, laid: Laid) -> Laid:
        across, down, angle = (self._chance.gauss(0, spread) for spread in (0.012, 0.008, 0.012))
        return Laid(laid.card, laid.x + across, laid.y + down, laid.angle + angle)
