"""How well a table of FreeCell fits one look. Costs are in nats."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kabal.referee.evidence import LIFTED, Evidence, line_up
from kabal.referee.hands import Hands
from kabal.rules import Card, Suit
from kabal.rules.freecell import CELL, COLUMNS, Table
from kabal.rules.freecell.table import Pile
from kabal.vision.layouts.freecell.reading import IN_A_CELL
from kabal.vision.observation import COLUMN, FOUNDATION, Casting, Observation, Role

_FOUNDATION_GONE = 7.0  # nobody lifts one
_NEAR = 3.0
AMISS = 2.0  # a face that costs more than this is not the card that it is paired with


class Match(NamedTuple):
    face: Evidence
    card: Card | None  # that it is, on this table
    place: int  # a column, or CELL for the row of cells and foundations
    pile: int  # of the observation

    @property
    def cost(self) -> float:
        return self.face.cost(self.card)

    @property
    def is_misread(self) -> bool:
        """As a near rival of its card, or as the other suit of its colour."""
        name, card = next(iter(self.face.names), None), self.card
        if not name or not card or name == card:
            return False
        return self.cost < _NEAR or (name.rank, name.is_red) == (card.rank, card.is_red)


class Fit(NamedTuple):
    cost: float
    matches: tuple[Match, ...] = ()
    absent: Pile = ()  # top cards that should show, and do not


def role_of(card: Card, table: Table) -> Role:
    """The map knows a cell by its card, and a foundation by its suit."""
    return Role(IN_A_CELL, card.number) if card in table.cells else Role(FOUNDATION, list(Suit).index(card.suit))


class Look:
    """The columns have their roles. Cells and foundations are told apart by what they hold, and not by place."""

    def __init__(
        self,
        observation: Observation,
        faces: Sequence[Sequence[Evidence]],
        columns: Casting,
        tops: Sequence[int],
        hands: Hands,
        start: Table,
    ) -> None:
        self.observation, self.faces, self.columns, self.tops, self.start = observation, faces, columns, tops, start
        self.hidden = {role for role, place in observation.places.items() if place.hidden} - columns.keys()
        self.untouched = {n for n in range(COLUMNS) if not hands.touch(Role(COLUMN, n))}
        self._covered = {card for card in start.cells + start.foundations if role_of(card, start) in self.hidden}
        lying = {
            one.role: faces[n][-1].names
            for n, one in enumerate(observation.piles)
            if faces[n] and not one.roles[one.role]
        }
        self.in_their_cells = {card for card in start.cells if card in lying.get(role_of(card, start), ())}
        tops_now = ((observation.piles[n].role, faces[n][-1].names) for n in tops)
        built = {role_of(top, start) for top in start.foundations}
        self.on_foundations = {card for role, names in tops_now if role in built for card in names[:1]}
        self.column, self._row = cache(self._fit_column), cache(self._fit_row)
        in_columns = (match for n, cards in enumerate(start.columns) for match in self.column(n, cards).matches)
        misread = [match.face for match in in_columns if match.is_misread]
        self.plainly_shown = {face.names[0] for pile in faces for face in pile if face.is_clear and face not in misread}
        self.shown = {face.names[0] for pile in faces for face in pile if face.is_legible and face not in misread}

    def fits(self, table: Table) -> list[Fit]:
        """Each column's, and last the row's."""
        return [*map(self.column, range(COLUMNS), table.columns), self._row(table.cells, table.foundations)]

    def matches(self, table: Table) -> Iterator[Match]:
        return (match for fit in self.fits(table) for match in fit.matches)

    def is_hidden(self, column: int) -> bool:
        return Role(COLUMN, column) in self.hidden

    def _fit_column(self, number: int, cards: Pile) -> Fit:
        if self.is_hidden(number):
            return Fit(0.0)
        pile = self.columns.get(Role(COLUMN, number), -1)
        faces = self.faces[pile] if pile >= 0 else ()
        if len(faces) == 1 and cards and faces[0].cost(cards[-1]) < AMISS:  # it may be squared
            cards = cards[-1:]
        cost, paired = line_up(faces, cards)
        matches = tuple(Match(face, card, number, pile) for face, card in zip(faces, paired, strict=True))
        return Fit(cost, matches, cards[-1:] * (bool(cards) and cards[-1] not in paired))

    def _fit_row(self, cells: Pile, foundations: Pile) -> Fit:
        faces, paired = {pile: self.faces[pile][-1] for pile in self.tops}, dict[int, Card]()
        showing = foundations + tuple(card for card in cells if card not in self.on_foundations)
        pairs = ((face.cost(card), pile, card) for pile, face in faces.items() for card in showing)
        for cost, pile, card in sorted(pairs, key=lambda pair: (pair[0], len(faces[pair[1]].names))):
            if pile not in paired and card not in paired.values() and (cost < faces[pile].weight or cost < AMISS):
                paired[pile] = card
        matches = tuple(Match(face, paired.get(pile), CELL, pile) for pile, face in faces.items())
        absent = tuple(card for card in foundations + cells if card not in {*paired.values(), *self._covered})
        gone = sum(LIFTED if card in cells else _FOUNDATION_GONE for card in absent)
        return Fit(sum(match.cost for match in matches) + gone, matches, absent)
