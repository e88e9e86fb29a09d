"""Which of the map's piles a heap may be, by where it lies and what it holds. Costs are in nats."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from kabal.vision.arrays import Floats, length
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap, as_heap, pile_up
from kabal.vision.observation import ASIDE, NEW, Role
from kabal.vision.tracking.map import Site

Sites = Mapping[Role, Site]

_IN_PLACE, _AT_PLACE, _AT_GAP = 0.4, 0.62, 0.75  # card widths
_CLEAR = 0.8  # the chance of a face and its name
_CHANGED = 0.4  # a pile has other cards than it had
_SLID, _SLID_A_WIDTH = 0.7, 0.25
_REGROUPED = 1.0  # a pile with the same cards is a new one
_LOST_BACKS = 3.0  # a pile was slid and squared at once, so that its backs no longer show
_LEFT_ITS_BACKS = 5.0
_PAST_ANOTHER, _INTO_A_GAP = 1.5, 7.0  # a pile that is lifted over its neighbour, into a gap, is rather played there
_DISPLACED, _USURPED = 2.0, 6.0  # a pile lies at another's place; and that one has not been found elsewhere


def heaps_on(sites: Sites, cards: list[FoundCard]) -> list[Heap]:
    """The piles, with the map's help where two touch, or where the edges of a column's backs were missed."""
    occupied = [site for site in sites.values() if not site.is_empty]
    heads = np.array([site.head for site in occupied]).reshape(-1, 2)
    heaps: list[Heap] = []
    for heap in pile_up([card for card in cards if card.is_there]):
        spanned = np.flatnonzero((length(heap.centres[:, None] - heads) < _IN_PLACE).any(axis=0))
        heaps += _parted(heap, [occupied[n] for n in spanned]) if len(spanned) > 1 else [heap]
    for upper in [heap for heap in heaps if not heap.faces]:
        site = next((s for s in occupied if s.has_backs and length(s.head - upper.head) < _AT_PLACE), None)
        lower = site and next((h for h in heaps if h is not upper and _from_pile(h.head, site) < _IN_PLACE), None)
        if lower and any(heap is upper for heap in heaps):
            heaps = [heap for heap in heaps if heap is not upper and heap is not lower]
            heaps.append(as_heap([*upper.backs, *lower.backs, *lower.faces]))
    return heaps


def possible_roles(
    heaps: Sequence[Heap], sites: Sites, kinds_of: Callable[[Heap, Sites], Mapping[Role, float]]
) -> list[dict[Role, float]]:
    """`kinds_of` prices the roles of a heap as if it were new. A heap that lies as it did keeps its role."""
    roles = list(sites)
    spots = np.array([site.spots[:2] for site in sites.values()]).reshape(-1, 2, 2)
    names = [[face.likeliest for face in heap.faces if face.likeliest is not None] for heap in heaps]
    distances = [length(heap.centres[:, None, None] - spots).min(axis=(0, 2)).tolist() for heap in heaps]
    kept = {
        number: role
        for number, heap in enumerate(heaps)
        for role, distance in zip(roles, distances[number], strict=True)
        if distance < _IN_PLACE and _holds_the_same(names[number], sites[role]) and _lies_at(heap, sites[role])
        if role.kind != ASIDE.kind or len(names[number]) <= len(sites[role].names)
    }
    slid = {
        role
        for number, heap in enumerate(heaps)
        for role, distance in zip(roles, distances[number], strict=True)
        if number not in kept and distance >= _AT_PLACE and _holds_the_same(names[number], sites[role])
    }
    # Where a pile's backs still lie, its face-up cards have been played from it, and it has not been slid.
    stayed = {role for role, site in sites.items() for heap in heaps if not heap.faces and _is_left_at(heap, site)}
    options = []
    for number, heap in enumerate(heaps):
        if number in kept:
            options.append({kept[number]: 0.0} | _second_thoughts(sites[kept[number]]))
            continue
        free = {role: d for role, d in zip(roles, distances[number], strict=True) if role not in kept.values()}
        costs = _changed_roles(heap, names[number], free, sites, slid, kinds_of(heap, sites))
        options.append(
            {role: cost + _LEFT_ITS_BACKS * (role in stayed and bool(heap.faces)) for role, cost in costs.items()}
        )
    return options


def _changed_roles(
    heap: Heap,
    names: list[int],
    free: Mapping[Role, float],
    sites: Sites,
    slid: set[Role],
    as_new: Mapping[Role, float],
) -> dict[Role, float]:
    """`free` holds the distance to each site whose pile no longer lies as it did. Those in `slid` show elsewhere."""
    here = [role for role, distance in free.items() if distance < (_AT_GAP if sites[role].is_empty else _AT_PLACE)]
    here = [role for role in here if role.kind != ASIDE.kind]
    at_a_head = [role for role in here if _lies_at(heap, sites[role])]
    vacated = all(role in slid or sites[role].is_empty for role in at_a_head)
    options = {role: cost + (_DISPLACED if vacated else _USURPED) * bool(at_a_head) for role, cost in as_new.items()}
    options = {
        role: cost for role, cost in options.items() if role in free or role not in sites or sites[role].other_kinds
    }
    kinds = {role.kind: cost for role, cost in sorted(as_new.items(), key=lambda option: -option[1])}
    is_another = any(
        names and _holds_the_same(names, sites[role]) and (len(names) > 1 or heap.backs or len(slid) > 2)
        for role in free
    )
    origins = {role.kind for role in free if names and _holds_the_same(names, sites[role])}
    options = {role: cost + _REGROUPED * (role.kind in origins) for role, cost in options.items()}
    for role in free:
        site = sites[role]
        if role in here:
            options[role] = _CHANGED + 0.3 * min(float(length(heap.head - site.head)), 3)
            options[role] += _DISPLACED * (
                is_another
                and bool(heap.backs or len(slid) > 2 or not site.is_empty)
                and not _holds_the_same(names, site)
            )
            options[role] += _USURPED * (role.kind not in kinds and any(face.clarity > _CLEAR for face in heap.faces))
            options |= {r: c for r, c in _second_thoughts(site).items() if c < options.get(r, np.inf)}
        elif (
            _holds_the_same(names, site)
            and role.kind in kinds
            and (role.kind != ASIDE.kind or len(names) == len(site.names))
        ):
            cost = _SLID + _SLID_A_WIDTH * min(float(length(heap.head - site.head)), 4) + max(kinds[role.kind] - 0.5, 0)
            cost += _LOST_BACKS * (site.has_backs and not heap.backs)
            if _passes_another(heap, role, sites, free):
                cost += _INTO_A_GAP if any(sites[other].is_empty for other in here) else _PAST_ANOTHER
            options[role] = cost
    return options


def _second_thoughts(site: Site) -> dict[Role, float]:
    return {Role(kind, NEW): cost for kind, cost in site.other_kinds.items()}


def _holds_the_same(names: list[int], site: Site) -> bool:
    """Whether it is built on the same card, though it may have grown, shrunk or been squared."""
    if not names or not site.names:
        return not names and not site.names and site.has_backs
    squared = len(names) == 1 and names[0] == site.names[-1]
    misread = len(names) > 2 and names[1:3] == list(site.names[1:3])
    is_head_unread = len(names) > 2 and names[:3] == list(site.names[1:4])
    return names[0] == site.names[0] or squared or misread or is_head_unread


def _is_left_at(backs: Heap, site: Site) -> bool:
    return bool(site.names) and bool(length(backs.head - site.head) < _IN_PLACE)


def _lies_at(heap: Heap, site: Site) -> bool:
    """Not merely where the end of a long pile lay."""
    across, along = abs(heap.head - site.head)
    return bool(across < 0.9 and (along < 1 or (site.has_backs and along < 2)))


def _passes_another(heap: Heap, role: Role, sites: Sites, free: Mapping[Role, float]) -> bool:
    left, right = sorted((heap.head[0], sites[role].head[0]))
    return any(other.kind == role.kind and other not in free and left < s.head[0] < right for other, s in sites.items())


def _from_pile(point: Floats, site: Site) -> float:
    first, last = site.spots[:2]
    share = np.clip((point - first) @ (last - first) / max((last - first) @ (last - first), 1e-6), 0, 1)
    return float(length(point - first - share * (last - first)))


def _parted(heap: Heap, sites: list[Site]) -> list[Heap]:
    cards = [*heap.backs, *heap.faces]
    nearest = [min(range(len(sites)), key=lambda n: _from_pile(card.centre, sites[n])) for card in cards]
    return [as_heap([card for card, n in zip(cards, nearest, strict=True) if n == part]) for part in set(nearest)]
