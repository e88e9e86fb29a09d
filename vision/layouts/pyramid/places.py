"""What the tracker must know of Pyramid. Each of its 28 places is a pile of its own. Costs are in nats."""

import math
from collections.abc import Mapping

import numpy as np

from kabal.vision.arrays import length
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.pyramid.reading import EXTRA, PLACE, TURNED, UNCHANGED
from kabal.vision.layouts.pyramid.report import BESIDE, arrange, beside_it, piles_of, report, top_face
from kabal.vision.observation import ASIDE, STOCK, WASTE, FirstSight, Role
from kabal.vision.tracking.identity import Sites
from kabal.vision.tracking.map import Site, TableMap
from kabal.vision.tracking.tracker import Layout

_IN_PLACE, _NUDGED, _AT_A_PILE = 0.3, 0.8, 0.75  # card widths
_NEW, _FAR, _CHANGED_OVER, _MISTAKEN = 0.5, 2.0, 1.6, 4.0

_EACH_WIDTH = 0.1  # from the stock, since the turned card lies nearest


class PyramidLayout(Layout):
    taken = _IN_PLACE

    def first_sight(self, spread: Spread, expected: bool) -> tuple[FirstSight, TableMap]:
        """A lone pile of the talon is the turned card's, until a waste proves to lie apart from it."""
        piles, cast = piles_of(arranged := arrange(spread)), arranged.cast
        roles = [TURNED if role == WASTE and TURNED not in cast else role for role in cast]
        sight = FirstSight(
            tuple(piles.values()), {r: n for n, r in enumerate(roles)}, report(arranged, piles, spread).sure
        )
        sites = {role: Site.of(heap) for role, heap in zip(roles, cast.values(), strict=True) if role.kind != EXTRA}
        return sight, TableMap(arranged.side.to_frame, sites, fan_step=0.0)

    def piles(self, cards: list[FoundCard], sites: Sites) -> tuple[list[Heap], list[dict[Role, float]]]:
        placed = _at_places([card for card in cards if card.is_there and card.face_up], sites)
        centres = np.array([card.centre for card in placed.values()]).reshape(-1, 2)
        others = beside_it(cards, list(placed.values()), centres)
        heaps = [Heap((card,), ()) for card in placed.values()] + others
        return heaps, [{role: 0.0} for role in placed] + [dict(self.roles_of(heap, sites)) for heap in others]

    def roles_of(self, heap: Heap, sites: Sites) -> Mapping[Role, float]:
        apart = {role: float(length(heap.centres[:, None] - site.spots[:2]).min()) for role, site in sites.items()}
        own = [role for role in sorted(apart, key=apart.__getitem__) if role.kind != PLACE and apart[role] < _AT_A_PILE]
        if not heap.faces:
            if own[:1] == [STOCK]:
                return {STOCK: 0.0, ASIDE: _MISTAKEN}
            return {STOCK: _MISTAKEN if _is_aside(own) else _FAR * (STOCK in sites), ASIDE: 2 * _NEW * (not own)}
        if own and own[0] != STOCK:
            as_talon = _MISTAKEN if _is_aside(own) else _CHANGED_OVER / (1 if WASTE in sites else 8)
            roles = {TURNED: as_talon, WASTE: as_talon, ASIDE: _MISTAKEN} | {ASIDE if _is_aside(own) else own[0]: 0.0}
            is_unchanged = _is_aside(own) and top_face(heap).likeliest in sites[own[0]].names
            return roles | ({UNCHANGED: math.inf} if is_unchanged else {})
        nearest = min((apart[role] for role in (STOCK, TURNED, WASTE) if role in apart), default=None)
        away = 0.0 if nearest is None else _FAR * float(np.clip(nearest / BESIDE - 1, 0, 1)) * 2
        talon = {role: _NEW + away + _CHANGED_OVER * (role in sites and WASTE in sites) for role in (TURNED, WASTE)}
        talon[TURNED] += _EACH_WIDTH * apart.get(STOCK, 0)
        return talon | {ASIDE: 2 * _NEW + _FAR * (nearest is not None and not away)}

    def faces_of(self, heap: Heap, role: Role) -> list[FoundCard]:
        return [top_face(heap)] if heap.faces else []


def _is_aside(roles: list[Role]) -> bool:
    return bool(roles) and roles[0].kind == ASIDE.kind


def _at_places(faces: list[FoundCard], sites: Sites) -> dict[Role, FoundCard]:
    """A card is known by its place, or by its name if it has been nudged. Other piles may spread to emptied places."""
    roles = [role for role in sites if role.kind == PLACE]
    if not faces or not roles:
        return {}
    centres, heads = np.array([face.centre for face in faces]), np.array([sites[role].head for role in roles])
    apart = length(centres[:, None] - heads)
    is_named = np.array([face.likeliest or -(face.likeliest is None) for face in faces])[:, None] == [
        next(iter(sites[role].names), -2) for role in roles
    ]
    piles = [site.head for role, site in sites.items() if role.kind != PLACE]
    is_in_a_pile = (length(centres[:, None] - np.reshape(piles, (-1, 2))) < _AT_A_PILE).any(axis=1)
    may_be = np.where(is_named, apart < _NUDGED, (apart < _IN_PLACE) & ~np.reshape(is_in_a_pile, (-1, 1)))
    costs = apart - is_named - 0.3 * np.array([face.clarity for face in faces])[:, None]
    placed: dict[int, int] = {}
    for face, place in sorted(np.argwhere(may_be).tolist(), key=lambda pair: costs[tuple(pair)]):
        if place not in placed and face not in placed.values():
            placed[place] = face
    return {roles[place]: faces[face] for place, face in sorted(placed.items())}
