"""An observation whose piles have been given roles, and how badly a belief fits it, in nats."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from kabal.referee.evidence import LIFTED, MISREAD, Evidence, line_up
from kabal.referee.hands import Hands
from kabal.referee.klondike.belief import FOUNDATIONS, Belief, Stack, is_open
from kabal.referee.klondike.memory import Memory
from kabal.referee.klondike.talon import StockSign
from kabal.referee.klondike.talon.lines import StockState
from kabal.rules import Card
from kabal.rules.cards import Cards
from kabal.rules.klondike import COLUMNS, Column
from kabal.vision.observation import ASIDE, COLUMN, FOUNDATION, IN_ROW, STOCK, WASTE, Casting, Observation, Pile, Role

_ABSENT_PILE = 2.0  # beside what its top card's absence costs
_NEVER_ARRIVED = 4.0  # a sight of a pile without a card counts, if the card is only said to have gone there
_ABSENT_FOUNDATION = 7.0
_STOCK_IS_BACK = 5.0
_MISCOUNT = {True: 1.6, False: 0.9}  # for each face-down card, by whether the count is beyond doubt
_ELSEWHERE = 0.7  # a pile whose role costs more lies at a new place, where only a hand can have put it
_AS_LIKELY = 0.8
STRAY = 8.5  # a card lies aside that was not taken off a column


class View(NamedTuple):
    """One place on the map."""

    role: Role
    pile: Pile | None  # None where it is bare, or hidden
    faces: Sequence[Evidence]
    hidden: bool
    touch: float
    was: Role | None = None  # the role that the pile's place speaks for

    @property
    def is_bare(self) -> bool:
        return self.pile is None and not self.hidden


class Match(NamedTuple):
    face: Evidence
    card: Card | None  # that the belief has in its place
    view: View

    @property
    def is_strange(self) -> bool:
        """A covered card that was understood, and is now read as another, has only been misread."""
        if self.card is None:
            return self.face.is_clear
        return self.face.is_clear and self.face is self.view.faces[-1] and self.card not in self.face.names


class Scene:
    def __init__(
        self,
        observation: Observation,
        casting: Casting,
        faces: Sequence[Sequence[Evidence]],
        hands: Hands,
        memory: Memory,
    ) -> None:
        def view(role: Role) -> View:
            if role in casting:
                seen = observation.piles[casting[role]]
                touch = 1.0 if seen.roles.get(role, 0) > _ELSEWHERE else hands.touch(role)
                return View(role, seen.pile, faces[casting[role]], False, touch, seen.role)
            place = observation.places.get(role)
            return View(role, None, (), bool(place and place.hidden), hands.touch(role))

        self.casting, self._miscounts = casting, memory.miscounts
        self._before = memory.belief.columns
        self.columns = [view(Role(COLUMN, number)) for number in range(COLUMNS)]
        self.foundations = [view(Role(FOUNDATION, number)) for number in range(FOUNDATIONS)]
        self.waste, self.stock = view(WASTE), view(STOCK)
        self.waste_has_a_place = WASTE in observation.places or WASTE in casting
        self.aside = [face for number, pile in enumerate(faces) if number not in casting.values() for face in pile]
        others = (roles for number, (_, roles) in enumerate(observation.piles) if number not in casting.values())
        self.aside_at = {  # the kinds of pile that could start where cards lie aside
            role.kind
            for roles in others
            for role, cost in roles.items()
            if cost < roles.get(ASIDE, 0) + _AS_LIKELY * (role.kind == COLUMN)
        }
        self.column_fit = cache(self._column_fit)

    @property
    def views(self) -> list[View]:
        return [*self.columns, *self.foundations, self.waste, self.stock]

    @property
    def stock_sign(self) -> StockSign:
        return StockSign.HIDDEN if self.stock.hidden else StockSign.SHOWS if self.stock.pile else StockSign.ABSENT

    def misfit(self, belief: Belief) -> float:
        cost = sum(self.column_fit(number, column)[0] for number, column in enumerate(belief.columns))
        cost += sum(_foundation_fit(*pair)[0] for pair in zip(self.foundations, belief.foundations, strict=True))
        return cost + self._talon_fit(belief)[0]

    def strays(self, belief: Belief, patient: bool) -> tuple[Card, ...]:
        """Cards that lie aside and want explaining, unlike a column's end that is put down, or a card off the waste."""
        if not self.aside:
            return ()
        fits = ((column.up, self.column_fit(number, column)[1]) for number, column in enumerate(belief.columns))
        ends = (takewhile(set(up).difference(shown).__contains__, up[::-1]) for up, shown in fits)
        taken_off = {card for end in ends for card in end if patient}
        on_top = self._talon_fit(belief)[1]
        taken_off |= {card for card in belief.talon.best.waste[-3:] if patient and card != on_top}
        return tuple(face.names[0] for face in self.aside if face.is_legible and taken_off.isdisjoint(face.names))

    def matches(self, belief: Belief) -> Iterator[Match]:
        """Each deciding face, with the card that the belief has in its place."""
        for number, view in enumerate(self.columns):
            cards = self.column_fit(number, belief.columns[number])[1]
            yield from (Match(face, card, view) for face, card in zip(view.faces, cards, strict=True))
        for view, stack in zip(self.foundations, belief.foundations, strict=True):
            yield from (Match(face, _foundation_fit(view, stack)[1], view) for face in view.faces[-1:])
        yield from (Match(face, self._talon_fit(belief)[1], self.waste) for face in self.waste.faces[-1:])

    def is_in_row(self, view: View) -> bool:
        """Whether the pile lies level with the columns' heads."""
        heads = [column.pile.fan[0] for column in self.columns if column.pile and column.pile.fan and column.faces]
        fan = view.pile and view.faces and view.pile.fan
        return bool(heads and fan and abs(fan[0] - median(heads)) < IN_ROW)

    def lacks_only(self, belief: Belief, card: Card) -> bool:
        """Whether a hand has been at its column, which now shows all its face-up cards but this first one."""
        return any(
            view.touch and column.up[:1] == (card,) and self.column_fit(number, column)[1] == column.up[1:] != ()
            for number, (view, column) in enumerate(zip(self.columns, belief.columns, strict=True))
        )

    def miscount(self, number: int, column: Column) -> int | None:
        """How many more backs show than the column has. None where they cannot be compared."""
        pile = self.columns[number].pile
        if pile is None or pile.down is None or column.down is None:
            return None
        return pile.down - len(column.down) - (column.awaits_card and not pile.faces)

    def _column_fit(self, number: int, column: Column) -> tuple[float, Cards]:
        view = self.columns[number]
        if view.hidden:
            return 0.0, ()
        cost, cards = line_up(view.faces, column.up)
        arrived = [card for card in column.up if card and card not in self._before[number].up]
        cost += _NEVER_ARRIVED * bool(arrived and set(arrived).isdisjoint(cards))
        if view.pile is None:
            return cost + (LIFTED + _ABSENT_PILE * bool(column.down)) * bool(column.down or column.awaits_card), cards
        if column == Column():
            return (cost if view.faces else LIFTED) + _ABSENT_PILE, cards
        error = self.miscount(number, column)
        if error is not None:
            # A column that shows no backs at all may have been squared.
            firm = view.pile.counted and bool(view.pile.down or len(column.down or ()) < 2)
            cost += _MISCOUNT[firm] * min(abs(error), abs(error - self._miscounts[number]), 2)
        return cost, cards

    def _talon_fit(self, belief: Belief) -> tuple[float, Card | None]:
        line, view = belief.talon.best, self.waste
        ran_out = line.stock == StockState.RAN_OUT or (belief.talon.counted and not line.rest and not line.under)
        cost = _STOCK_IS_BACK * (ran_out and self.stock.pile is not None)
        waste = line.waste
        if view.hidden:
            return cost, None
        if not view.faces:
            return cost + (LIFTED + _ABSENT_PILE * (len(waste) > 1)) * bool(waste), None
        face, top = view.faces[-1], line.top
        if len(waste) > 1 and waste[-2] and face.cost(waste[-2]) + LIFTED < face.cost(top):
            return cost + face.cost(waste[-2]) + LIFTED, waste[-2]
        return cost + face.cost(top), top


def _foundation_fit(view: View, stack: Stack) -> tuple[float, Card | None]:
    if view.hidden:
        return 0.0, None
    if not view.faces:
        return (0.0 if not is_open(stack) else LIFTED + 0.5 if len(stack) == 1 else _ABSENT_FOUNDATION), None
    face = view.faces[-1]
    if len(stack) > 1 and face.cost(stack[-2]) + LIFTED + 0.5 < face.cost(stack[-1]):
        return face.cost(stack[-2]) + LIFTED + 0.5, stack[-2]
    top = stack[-1] if stack else None
    return min(face.cost(top), MISREAD), top
