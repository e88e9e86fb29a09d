"""Turns each picture's cards into an observation of the map's piles, and keeps the map."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Protocol

import numpy as np

from kabal.vision.arrays import HALF_TURN, Floats, length, project
from kabal.vision.cards.counting import Count, count
from kabal.vision.cards.faces import by_looks
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.observation import ASIDE, Attention, Casting, FirstSight, Flaw, Observation, ObservedPile, Pile, Role
from kabal.vision.tracking.hands import attention, is_at_the_cards, reaching_side
from kabal.vision.tracking.identity import Sites, heaps_on, possible_roles
from kabal.vision.tracking.landmarks import align, fanned_side
from kabal.vision.tracking.map import Site, TableMap
from kabal.vision.tracking.settling import Glimpse


class Layout(Protocol):
    """What the tracker must be told of a game."""

    taken: float = 0.7  # card widths from an empty place, within which another pile has taken it

    def first_sight(self, spread: Spread, expected: bool) -> tuple[FirstSight, TableMap]:
        """Raises NoTableError where the cards make no game, unless one is `expected`."""

    def roles_of(self, heap: Heap, sites: Sites) -> Mapping[Role, float]:
        """The nats against each role for a pile that is new on the map."""

    def faces_of(self, heap: Heap, role: Role) -> list[FoundCard]: ...

    def piles(self, cards: list[FoundCard], sites: Sites) -> tuple[list[Heap], list[dict[Role, float]]]:
        """With the nats against each role that each may have."""
        heaps = heaps_on(sites, cards)
        return heaps, possible_roles(heaps, sites, self.roles_of)

    def opposite(self, role: Role) -> Role:
        """The role of that pile to someone across the table."""
        return role

    def dealt_down(self, role: Role) -> int | None:
        """How many face-down cards the deal gives that pile. None where they are not to be counted."""
        return None

    def other_kinds(self, heap: Heap, role: Role, sites: Sites) -> Mapping[str, float]:
        """What else a pile that has just been given that role may prove to be."""
        return {}


@dataclass(frozen=True)
class _Latest:
    table_map: TableMap  # on that picture's plane
    heaps: Sequence[Heap]
    places: Mapping[Role, Attention]


class _Piled(NamedTuple):
    """One picture's cards, put on the map. A picture that is looked at again needs this only once."""

    spread: Spread
    before: TableMap
    table_map: TableMap
    cards: list[FoundCard]
    heaps: list[Heap]
    roles: list[dict[Role, float]]


class _Fresh(NamedTuple):
    """One picture at first sight."""

    spread: Spread | None = None
    sight: FirstSight | None = None
    table_map: TableMap | None = None


class Tracker:
    """The map changes only when the referee has believed an observation, so a card in passing leaves no mark."""

    def __init__(self, layout: Layout, has_game: bool = False) -> None:
        self.layout, self._has_game = layout, has_game
        self.map: TableMap | None = None
        self._latest: _Latest | None = None
        self._piled: _Piled | None = None
        self._fresh = _Fresh()
        self._counts: dict[Role, tuple[int, Count]] = {}  # with the number of cards that were found in the pile

    def follow_view(self, moved: Floats) -> None:
        """The camera has moved, and `moved` leads from its old pixels to its new."""
        self.map = self.map and replace(self.map, to_frame=moved @ self.map.to_frame)

    def observe(self, spread: Spread | None, glimpse: Glimpse) -> Observation:
        self._latest = None
        if spread is None:
            places = dict.fromkeys(self.map.sites if self.map else (), Attention(self._hides_a_place(glimpse)))
            return Observation((), places, glimpse.busy)
        observation = self._on_the_map(self.map, spread, glimpse) if self.map else Observation((), {}, glimpse.busy)
        sight = partial(self._first_sight, spread)
        return replace(observation, sight=sight, has_a_hand=is_at_the_cards(glimpse, spread))

    def turn_round(self, spread: Spread, glimpse: Glimpse) -> bool:
        """Where all lay squared at first, the player's side was a guess. Turns the map if the guess proves wrong."""
        if self.map is None or self.map.fan_step is not None:
            return False
        if (fanned_side(self.map, spread) or reaching_side(glimpse, self.map, spread.size)) >= 0:
            return False
        turned = self.map.through(HALF_TURN, self.map.to_frame @ HALF_TURN)
        self.map = replace(turned, sites={self.layout.opposite(role): site for role, site in turned.sites.items()})
        return True

    def _hides_a_place(self, glimpse: Glimpse) -> bool:
        """Spider and Pyramid end on a bare table, and the player's knees or hands may stay in the picture."""
        if glimpse.hidden is None or self.map is None or self._piled is None:
            return glimpse.hidden is not None
        extents = [site.spots[:2] for site in self.map.sites.values()]
        return any(place.hidden for place in attention(extents, glimpse, self.map.to_frame, self._piled.spread.size))

    def _first_sight(self, spread: Spread) -> FirstSight | None:
        if self._fresh.spread is not spread:
            self._fresh = _Fresh(spread)
            with suppress(NoTableError):
                sight, table_map = self.layout.first_sight(spread, self._has_game and self.map is None)
                is_blurred = not sight.sure and Flaw.BLURRED in spread.find_flaws()
                self._fresh = _Fresh(spread, replace(sight, is_blurred=is_blurred), table_map)
        return self._fresh.sight

    def begin(self, roles: Mapping[Role, Role]) -> None:
        """The latest observation's first sight becomes the map. `roles` holds those that its piles really have."""
        fresh = self._fresh.table_map
        assert fresh
        sites = {role: site for role, site in fresh.sites.items() if role not in roles}
        sites |= {really: fresh.sites[role] for role, really in roles.items()}
        self.map, self._counts, self._fresh = replace(fresh, sites=sites), {}, _Fresh()

    def adopt(self, casting: Casting, emptied: Collection[Role]) -> None:
        """The latest observation's piles have those roles. The `emptied` piles hold nothing, by the referee's word."""
        if self._latest is None:
            return
        before = self._latest.table_map.sites
        sites = {role: Site.of(self._latest.heaps[n]) for role, n in casting.items()}
        taken = np.array([site.head for site in sites.values()]).reshape(-1, 2)
        for role, site in before.items():
            if role in sites or (length(taken - site.head) < self.layout.taken).any():
                continue
            if role in emptied:
                sites[role] = Site.empty(site.head)
            elif role.kind != ASIDE.kind or self._latest.places[role].hidden:
                sites[role] = site
        for role, number in casting.items():
            if role in before and before[role].names[-1:] == sites[role].names[-1:]:
                sites[role] = replace(sites[role], other_kinds=before[role].other_kinds)
            elif role not in before:
                others = self.layout.other_kinds(self._latest.heaps[number], role, before)
                sites[role] = replace(sites[role], other_kinds=others)
        self.map = replace(self._latest.table_map, sites=sites)

    def _on_the_map(self, table_map: TableMap, spread: Spread, glimpse: Glimpse) -> Observation:
        if self._piled is None or self._piled.spread is not spread or self._piled.before is not table_map:
            aligned, cards = align(table_map, spread)
            self._piled = _Piled(spread, table_map, aligned, cards, *self.layout.piles(cards, aligned.sites))
        _, _, table_map, cards, heaps, options = self._piled
        sites, to_frame = table_map.sites, table_map.to_frame
        extents = [site.spots[:2] for site in sites.values()] + [_extent(heap) for heap in heaps]
        attended = attention(extents, glimpse, to_frame, spread.size)
        places = dict(zip(sites, attended, strict=False))
        shown = []
        likeliest = [min(roles, key=roles.__getitem__) for roles in options]
        for role, at in zip(likeliest, attended[len(sites) :], strict=True):
            if at.hidden and role in places:
                places[role] = places[role]._replace(hidden=True)
        for heap, roles, role, at in zip(heaps, options, likeliest, attended[len(sites) :], strict=True):
            if not at.hidden and not (role in places and places[role].hidden):
                shown.append((heap, roles, role))
        faces = [self.layout.faces_of(heap, role) for heap, _, role in shown]
        named = iter(by_looks([face for pile in faces for face in pile], to_frame))
        heads = project(to_frame, np.array([heap.head for heap, _, _ in shown]).reshape(-1, 2)).tolist()
        self._counts = {role: old for role, old in self._counts.items() if role in places and not places[role].touch}
        piles = []
        for (heap, roles, role), cards_up, (x, y) in zip(shown, faces, heads, strict=True):
            down, sure = self._count(heap, role, cards, table_map.fan_step)
            first = next(iter((*cards_up, *heap.backs[::-1])), None)
            fan = (float(heap.head[1]), float(first.centre[1])) if first else None
            open_roles = {
                other: cost for other, cost in roles.items() if not (other in places and places[other].hidden)
            }
            piles.append(ObservedPile(Pile(tuple(next(named) for _ in cards_up), down, sure, (x, y), fan), open_roles))
        self._latest = _Latest(table_map, [heap for heap, _, _ in shown], places)
        return Observation(tuple(piles), places, glimpse.busy)

    def _count(self, heap: Heap, role: Role, cards: list[FoundCard], step: float | None) -> Count:
        """A pile that no hand has touched is not counted again."""
        dealt = self.layout.dealt_down(role)
        if dealt is None:
            return Count(None if heap.backs else 0, False)
        if role not in self._counts or self._counts[role][0] != len(heap.centres):
            self._counts[role] = len(heap.centres), count(heap, dealt, cards, step)
        return self._counts[role][1]


def _extent(heap: Heap) -> Floats:
    return np.array([heap.head, heap.centres[heap.centres[:, 1].argmax()]])
