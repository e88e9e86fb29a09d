"""What the tracker must know of FreeCell: the first map, and what a pile is that turns up later. Costs are in nats."""

from collections.abc import Mapping

from kabal.rules.freecell import COLUMNS
from kabal.vision.cards.faces import is_built, is_run, likely_cards
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.columns import as_any_column, empty_sites, heads, in_order, lies_in_row
from kabal.vision.layouts.freecell.reading import IN_A_CELL, NINTH
from kabal.vision.layouts.freecell.report import arrange, report
from kabal.vision.observation import ASIDE, COLUMN, FOUNDATION, IN_ROW, NEW, FirstSight, Role
from kabal.vision.tracking.identity import Sites
from kabal.vision.tracking.map import Site, TableMap
from kabal.vision.tracking.tracker import Layout

_USUAL, _ASIDE, _OUT_OF_PLACE = 0.8, 2.0, 6.0


class FreeCellLayout(Layout):
    def first_sight(self, spread: Spread, expected: bool) -> tuple[FirstSight, TableMap]:
        reading, roles = report(arranged := arrange(spread), spread), arranged.roles
        cast = {Role(COLUMN, n): (cards, reading.columns[n]) for n, cards in arranged.columns.items() if n < COLUMNS}
        cast |= {NINTH: (arranged.columns[COLUMNS], reading.ninth)} if reading.ninth.faces else {}
        for card, pile in zip(roles.cells, reading.cells, strict=True):
            cast[Role(IN_A_CELL, card.likeliest or 0)] = [card], pile
        for card, pile in zip(roles.foundations, reading.foundations, strict=True):
            cast[Role(FOUNDATION, (card.likeliest or 0) // 13)] = [card], pile
        sites = {role: Site.of(Heap(tuple(cards), ())) for role, (cards, _) in cast.items()}
        sight = FirstSight(tuple(pile for _, pile in cast.values()), {r: n for n, r in enumerate(cast)}, reading.sure)
        return sight, TableMap(roles.side.to_frame, sites | empty_sites(sites, COLUMNS), fan_step=0.0)

    def roles_of(self, heap: Heap, sites: Sites) -> Mapping[Role, float]:
        cards, others = likely_cards(heap), heads(sites, IN_A_CELL, FOUNDATION)
        if not cards:
            return {ASIDE: _USUAL}
        in_row, among = lies_in_row(heap.head, heads(sites, COLUMN))
        is_one = len(cards) == 1 or (is_built(cards) and not in_row)
        costs = {ASIDE: _OUT_OF_PLACE if among else _ASIDE}
        if in_row or not (is_one or is_run(cards)):  # cards that are out of order have only been slid
            return costs | as_any_column(heap, sites, COLUMNS, _USUAL)
        in_line = not len(others) or abs(others[:, 1] - heap.head[1]).min() < IN_ROW
        is_beyond = heap.head[1] < heads(sites, COLUMN)[:, 1].min(initial=0)
        if is_one and (in_line or is_beyond):
            costs |= dict.fromkeys((Role(IN_A_CELL, NEW), Role(FOUNDATION, NEW)), _USUAL)
        return costs

    def faces_of(self, heap: Heap, role: Role) -> list[FoundCard]:
        if not heap.faces:
            return []
        return in_order(heap) if role.kind in (COLUMN, ASIDE.kind) else [max(heap.faces, key=lambda f: f.topmost)]
