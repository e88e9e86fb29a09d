"""What the tracker must know of Spider: the first map, and what a pile is that turns up later. Costs are in nats."""

from collections.abc import Mapping

from kabal.rules.spider import COLUMNS
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.columns import as_any_column, empty_sites, heads, lies_in_row
from kabal.vision.layouts.spider.report import arrange, faces_in, report
from kabal.vision.observation import ASIDE, COLUMN, FirstSight, Pile, Role
from kabal.vision.tracking.identity import Sites
from kabal.vision.tracking.map import Site, TableMap
from kabal.vision.tracking.tracker import Layout

_USUAL, _ASIDE, _OUT_OF_PLACE = 0.8, 2.0, 6.0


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
