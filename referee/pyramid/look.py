"""How well a table of Pyramid fits one look. Costs are in nats."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from kabal.referee.evidence import LIFTED, Evidence
from kabal.referee.hands import Hands
from kabal.referee.pyramid.departures import REACHED, Departures
from kabal.rules import Card, Suit
from kabal.rules.cards import KING, Cards
from kabal.rules.pyramid import COVERS, PLACES, Table
from kabal.vision.layouts.pyramid.reading import PLACE, TURNED, UNCHANGED
from kabal.vision.observation import ASIDE, STOCK, WASTE, Observation, Role

DIFFERS, AMISS = 2.0, 4.0  # a face that costs more is not that card; and not of its rank
_OTHER_SUIT = 3.0  # which never decides a move
_GONE = 8.0  # a card that has been away for too long to be in the hand
_OVERLOOKED, _DUG_OUT = 0.5, 6.0  # a covered card does not show: as before, or since a hand was at it
_NEW_ON_THE_HEAP, _STOCK_AMISS = 7.0, 3.0
_HALF_A_PAIR = 0.8
_PUT_BACK = 4.0  # on the waste, under the next card
_BACK_AGAIN = 2.0  # a removed card shows on the talon, which is then rather the heap of pairs
_ROLES = tuple(Role(PLACE, place) for place in range(PLACES))


class Match(NamedTuple):
    role: Role
    face: Evidence | None
    held: Cards  # what the table has there: one card or none
    cost: float

    @property
    def card(self) -> Card | None:
        return self.held[0] if self.held else None

    @property
    def is_amiss(self) -> bool:
        """Its card is not there."""
        return bool(self.card) and (self.cost > DIFFERS if self.face else self.cost > 0)


@dataclass
class LastLook:
    """The latest that was believed."""

    roles: set[Role] = field(default_factory=set)  # the pyramid's places that showed
    tops: set[Card | None] = field(default_factory=set)  # of the talon
    # The pyramid's cards that were overlooked or away, each with whether a partner can have been drawn for it then.
    unshown: dict[Card, bool] = field(default_factory=dict)
    lifted: dict[Card, int] = field(default_factory=dict)  # the talon's tops that were away, each with `removed` then
    removed: int = 0  # cards
    departures: Departures = field(default_factory=Departures)
    lost_a_pile: bool = False  # the stock or the waste has left the table, as when sweeping begins
    had_no_stock: bool = False  # its place was seen empty
    may_hold_a_card: bool = False  # a hand was at the stock, and nothing came of it


def cost_by_rank(face: Evidence, card: Card | None) -> float:
    if card is None:
        return face.weight
    return min(face.cost(card), _OTHER_SUIT + min(face.cost(Card(card.rank, suit)) for suit in Suit))


def _awaits_its_partner(card: Card, table: Table) -> bool:
    """The two of a pair may be laid on the heap one after the other."""
    free = table.free_cards()
    has_a_partner = any(other.rank + card.rank == KING for other in free)
    return has_a_partner and card in (*free, *table.stock[:1], *table.unseen_cards())


class Look:
    """A `patient` one takes a missing card for one in the hand."""

    def __init__(
        self,
        observation: Observation,
        faces: Mapping[int, Evidence],
        cast: Mapping[Role, int],
        hands: Hands,
        patient: bool,
        last: LastLook,
    ) -> None:
        self.observation, self.cast, self.patient, places = observation, cast, patient, observation.places
        self.faces = {role: faces[pile] for role, pile in cast.items() if pile in faces}
        strays = [n for n, (_, roles) in enumerate(observation.piles) if UNCHANGED in roles]
        self.heaps: Sequence[Evidence] = [
            face for role, face in self.faces.items() if role.kind == ASIDE.kind and cast[role] not in strays
        ]
        self.hidden = {role for role, place in places.items() if place.hidden} - cast.keys()
        talon = [role for role in (STOCK, TURNED, WASTE) if role in places]
        self.talon_is_hidden = not self.hidden.isdisjoint((TURNED, WASTE) if TURNED in places else (STOCK,))
        self.is_bare = self.faces.keys().isdisjoint((TURNED, WASTE)) and not self.talon_is_hidden  # of drawn cards
        self.talon_was_touched = TURNED not in places or any(map(hands.touch, talon)) or last.may_hold_a_card
        self.stock_is_gone = STOCK in places and STOCK not in cast and STOCK not in self.hidden
        self.stock_is_back = last.had_no_stock and STOCK in cast
        self.is_drawn_from = hands.touch(STOCK) > REACHED if STOCK in places else self.talon_was_touched
        self.stock_was_touched, self._lifted = self.is_drawn_from or last.may_hold_a_card, last.lifted
        self.stock_lay_alone = STOCK in cast and STOCK in places and not (hands.touch(STOCK) or last.may_hold_a_card)
        self.unshown, self.earlier_tops, self._touch = last.unshown, last.tops, hands.touch
        self.tops = {face.names[0] for role, face in self.faces.items() if role in (TURNED, WASTE) and face.names}
        # It was away from the talon at the last look, and now another card lies there.
        self.covered_over = last.lifted.keys() - self.tops if self.tops - last.tops else set()
        self.busy, self._removed, self.departures = hands.busy, last.removed, last.departures
        self._has_gone_on = bool(last.roles - cast.keys() - self.hidden or self.tops - last.tops)
        self.unchanged = {faces[n].names[0] for n in strays if faces[n].names}
        self._place = cache(self._fit_place)

    def pyramid(self, table: Table) -> Iterator[Match]:
        return map(self._place, range(PLACES), table.places)

    def talon(self, table: Table) -> Iterator[Match]:
        """Until a waste has shown apart from it, the turned card is taken to lie on the waste."""
        if self.may_be_won_unseen(table):
            return
        is_apart = WASTE in self.cast or WASTE in self.observation.places
        tops = (
            {TURNED: table.turned, WASTE: table.waste[-1:]} if is_apart else {TURNED: (table.waste + table.turned)[-1:]}
        )
        for role, held in tops.items():
            if face := self.faces.get(role):
                pile = table.waste if role == WASTE else table.waste + table.turned if not is_apart else ()
                is_held = self.patient and not self._is_played_past(table)
                lifted = (LIFTED if is_held else _GONE) + cost_by_rank(face, pile[-2]) if pile[1:] else math.inf
                yield Match(role, face, held, min(cost_by_rank(face, next(iter(held), None)), lifted))
            else:
                is_missed = any(held) and role not in self.hidden and not (self.talon_is_hidden and not is_apart)
                yield Match(role, None, held, (LIFTED if self.patient else _DUG_OUT) * is_missed)

    def matches(self, table: Table) -> list[Match]:
        return [*self.pyramid(table), *self.talon(table)]

    def misfit(self, table: Table) -> float:
        is_stock_amiss = self.stock_is_gone if table.stock else STOCK in self.cast
        is_stock_amiss |= bool(table.removed) and STOCK in self.cast and STOCK not in self.observation.places
        is_stock_amiss |= (
            table.clear_all and bool(table.talon) and not any(table.loose_cards()) and STOCK not in self.cast
        )
        on_heaps = sum(self.heap_cost(face, table) for face in self.heaps)
        covered = _PUT_BACK * len(self.covered_over.intersection(table.talon))
        covered += _BACK_AGAIN * len(self.tops.intersection(table.removed))
        is_stock_amiss &= not self.may_be_won_unseen(table)
        return sum(match.cost for match in self.matches(table)) + on_heaps + covered + _STOCK_AMISS * is_stock_amiss

    def may_be_won_unseen(self, table: Table) -> bool:
        """The reader may find no table in a few backs and a single face."""
        has_two_faces = bool(table.turned and table.waste) and WASTE in self.observation.places
        return not self.observation.piles and table.is_won and not has_two_faces

    def heap_cost(self, face: Evidence, table: Table) -> float:
        if not face.is_clear or face.names[0] in table.removed:
            return 0.0
        if self.patient and len(table.removed) == self._removed and _awaits_its_partner(face.names[0], table):
            return _HALF_A_PAIR
        place = table.place_of(face.names[0])
        if place is not None:
            return face.weight * (_ROLES[place] not in self.faces and _ROLES[place] not in self.hidden)
        return _NEW_ON_THE_HEAP

    def has_gone(self, card: Card | None) -> bool:
        """Whether it was away at the last look too, and play has gone on without it, or the wait is over."""
        if card and self.departures.is_played_past(card):
            return True
        return card in self.covered_over or (card in self.unshown and (self._has_gone_on or not self.patient))

    def has_a_partner_waiting(self, card: Card, table: Table) -> bool:
        """On the talon, in this photo as in the last. A film tells by the hands whether another was drawn instead."""
        is_first = self.busy == math.inf and len(table.removed) == self._removed
        return is_first and any(top.rank + card.rank == KING for top in self.tops & self.earlier_tops if top)

    def is_covered(self, place: int) -> bool:
        return any(_ROLES[cover] in self.faces or _ROLES[cover] in self.hidden for cover in COVERS[place])

    def _is_played_past(self, table: Table) -> bool:
        """Whether other cards have been removed while the talon's top was away."""
        return any(len(table.removed) > self._lifted.get(card, math.inf) for card in table.free_cards())

    def _fit_place(self, place: int, held: Cards) -> Match:
        role = _ROLES[place]
        if face := self.faces.get(role):
            return Match(role, face, held, cost_by_rank(face, held[0]) if held else face.weight)
        if not held or role in self.hidden:
            return Match(role, None, held, 0.0)
        if self.is_covered(place):
            is_new = (
                held[0] and held[0] not in self.unshown and self._touch(role) and role not in self.departures.overlooked
            )
            return Match(role, None, held, _DUG_OUT if is_new else _OVERLOOKED)
        return Match(role, None, held, LIFTED if self.patient and not self.has_gone(held[0]) else _GONE)
