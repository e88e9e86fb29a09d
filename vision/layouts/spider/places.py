"""What the tracker must know of Spider: the first map, and what a pile is that turns up later. Costs are in nats."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from kabal.rules.spider import COLUMNS
from kabal.vision.arrays import length
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap, as_heap
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.columns import as_any_column, empty_sites, heads, lies_in_row
from kabal.vision.layouts.spider.report import arrange, faces_in, report
from kabal.vision.observation import ASIDE, COLUMN, IN_ROW, FirstSight, Pile, Role
from kabal.vision.tracking.identity import Sites, heaps_on, possible_roles
from kabal.vision.tracking.map import Site, TableMap
from kabal.vision.tracking.tracker import Layout

_USUAL, _ASIDE, _OUT_OF_PLACE = 0.8, 2.0, 6.0
_GROWN, _IN_LINE = 1.0, 0.5  # card widths


class SpiderLayout(Layout):
    def first_sight(self, spread: Spread, expected: bool) -> tuple[FirstSight, TableMap]:
        """A column too many is given as an empty pile with the next number."""
        reading = report(row := arrange(spread), spread)
        sites = {Role(COLUMN, number): Site.of(heap) for number, heap in enumerate(row.columns) if heap}
        casting = {role: role.number for role in sites} | (
            {Role(COLUMN, COLUMNS): COLUMNS} if row.heaps[COLUMNS:] else {}
        )
        table_map = TableMap(row.side.to_frame, sites | empty_sites(sites, COLUMNS), 0.0 if row.is_fanned else None)
        return FirstSight((*reading.columns, Pile()), casting, reading.sure), table_map

    def piles(self, cards: list[FoundCard], sites: Sites) -> tuple[list[Heap], list[dict[Role, float]]]:
        heaps = heaps_on(sites, cards)
        for site in (site for role, site in sites.items() if role.kind == COLUMN and not site.is_empty):
            heaps = _with_it_whole(site, heaps)
        sites = {role: _with_its_backs(site, heaps) if role.kind == COLUMN else site for role, site in sites.items()}
        return heaps, possible_roles(heaps, sites, self.roles_of)

    def roles_of(self, heap: Heap, sites: Sites) -> Mapping[Role, float]:
        """The stock and the runs that are taken off need no roles, as the columns tell of both."""
        in_row, among = lies_in_row(heap.head, heads(sites, COLUMN))
        if not in_row:
            return {ASIDE: 0.0}
        aside = _OUT_OF_PLACE if among else _ASIDE if heap.faces else 0.0
        return {ASIDE: aside} | as_any_column(heap, sites, COLUMNS, _USUAL)

    def faces_of(self, heap: Heap, role: Role) -> list[FoundCard]:
        return faces_in(heap)

    def opposite(self, role: Role) -> Role:
        return Role(COLUMN, COLUMNS - 1 - role.number) if role.kind == COLUMN else role


def _with_it_whole(column: Site, heaps: list[Heap]) -> list[Heap]:
    """Where it is pushed so tightly together that no card shows for a stretch, it seems to be several piles."""
    (x, top), (last_x, bottom) = column.spots[:2]
    along = [heap for heap in heaps if top - IN_ROW < heap.head[1] < bottom + _GROWN]
    pieces = [
        heap for heap in along if abs(heap.head[0] - np.interp(heap.head[1], (top, bottom), (x, last_x))) < _IN_LINE
    ]
    pieces.sort(key=lambda heap: heap.head[1])
    whole = pieces[:1]
    for upper, lower in pairwise(pieces):
        if lower.backs or (upper.backs + upper.faces)[-1].both_ends:
            break
        whole.append(lower)
    if len(whole) < 2:
        return heaps
    rest = [heap for heap in heaps if not any(heap is piece for piece in whole)]
    return [*rest, as_heap([card for piece in whole for card in piece.backs + piece.faces])]


def _with_its_backs(column: Site, heaps: list[Heap]) -> Site:
    """Backs that are hard to tell from the cloth may be found only later, above where its first face lay."""
    for heap in (heap for heap in heaps if heap.backs and column.names):
        first = column.spots[2]
        if heap.head[1] < column.head[1] - _IN_LINE and length(heap.centres - first).min() < _IN_LINE:
            return replace(column, spots=np.vstack([heap.head, column.spots[1:]]), has_backs=True)
    return column
