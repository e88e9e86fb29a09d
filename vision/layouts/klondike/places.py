"""What the tracker must know of Klondike: the first map, and what a pile is that turns up later. Costs are in nats."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from kabal.rules.cards import ACE, DECK, KING
from kabal.rules.klondike import COLUMNS, Rules
from kabal.vision.arrays import Floats
from kabal.vision.cards.counting import fan_step
from kabal.vision.cards.faces import (
    by_looks,
    doubting_the_top,
    foundation_faces,
    is_run,
    likely_cards,
    waste_faces,
)
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.columns import as_any_column, empty_sites, heads, in_order, lies_in_row, nearest
from kabal.vision.layouts.klondike.arrange import arrange
from kabal.vision.layouts.klondike.features import Part
from kabal.vision.layouts.klondike.reading import TAKEN_FOR_AN_ACE, Reading
from kabal.vision.layouts.klondike.report import report
from kabal.vision.observation import ASIDE, COLUMN, FOUNDATION, IN_ROW, NEW, STOCK, WASTE, FirstSight, Pile, Role
from kabal.vision.tracking.identity import Sites
from kabal.vision.tracking.map import Site, TableMap
from kabal.vision.tracking.tracker import Layout

_NEXT_TO = 2.1  # card widths from one pile to its neighbour
_OUT_OF_PLACE = 6.0
_MISTAKEN = 2.5  # a lone card was given the wrong part when it was first seen
_ASKEW = 1.6  # card widths
_LEGIBLE = 0.4  # the chance of a face's likeliest name


@dataclass(frozen=True)
class KlondikeLayout(Layout):
    rules: Rules

    def first_sight(self, spread: Spread, expected: bool) -> tuple[FirstSight, TableMap]:
        arranged = arrange(spread, expected)
        reading, layout = report(arranged, spread, self.rules), arranged.layout
        columns, waste, stock = layout.columns, layout.only(Part.WASTE), layout.only(Part.STOCK)
        cast = {Role(COLUMN, n): (heap, reading.columns[n]) for n, heap in enumerate(columns) if heap}
        for n, built in enumerate(layout.of(Part.FOUNDATION)):
            cast[Role(FOUNDATION, n)] = built.heap, reading.foundations[n]
        if waste:
            cast[WASTE] = waste.heap, reading.waste
        if stock and reading.stock:
            cast[STOCK] = stock.heap, reading.stock
        gaps = [n for n, heap in enumerate(columns) if heap is None]
        laid = np.array([heap.head for heap in columns if heap]).reshape(-1, 2)
        if waste and _lacks_its_end(reading, gaps) and _is_next(waste.heap, laid, gaps[0], stock and stock.heap):
            cast[Role(COLUMN, gaps.pop())] = cast.pop(WASTE)
        for n, (heap, *_) in enumerate(layout.of(Part.STRAY)):
            crowned = [card.rank for card in likely_cards(heap)[:1]] == [KING] and not heap.backs
            role = (
                Role(COLUMN, gaps.pop())
                if crowned and gaps and lies_in_row(heap.head, laid)[0]
                else Role(ASIDE.kind, n)
            )
            cast[role] = heap, Pile(tuple(by_looks(heap.faces, arranged.to_frame)), len(heap.backs))
        sites = {role: Site.of(heap) for role, (heap, _) in cast.items()}
        sites = {
            role: replace(s, other_kinds=self.other_kinds(cast[role][0], role, sites)) for role, s in sites.items()
        }
        table_map = TableMap(
            arranged.to_frame, sites | empty_sites(sites, COLUMNS), fan_step(columns, range(COLUMNS), arranged.cards)
        )
        piles = tuple(pile for _, pile in cast.values())
        return FirstSight(piles, {role: n for n, role in enumerate(cast)}, reading.sure), table_map

    def roles_of(self, heap: Heap, sites: Sites) -> Mapping[Role, float]:
        columns, cards = heads(sites, COLUMN), likely_cards(heap)
        in_row, among = lies_in_row(heap.head, columns)
        dealt = bool(heap.backs and heap.faces)
        column = 0.8 + min(0.6 * max(nearest(heap, columns) - _NEXT_TO, 0), 3) if in_row else 1.5 * _OUT_OF_PLACE
        column = min(column, 1.5) if dealt else column + 2 * (not cards or cards[0].rank == ACE)
        costs = {ASIDE: _aside(heap, sites, among)} | as_any_column(heap, sites, COLUMNS, column)
        side = _OUT_OF_PLACE * among + 1.0 * in_row + 3 * dealt + 2.0 * bool(heap.faces and not _is_legible(heap))
        side += _OUT_OF_PLACE * (len(cards) > 3 and is_run(cards))
        if not heap.faces:
            return costs | {STOCK: side + 0.5 + 1.5 * bool(heap.spread[1] > 0.3)}
        is_crowned = in_row and WASTE in sites and [card.rank for card in cards] == [KING]
        costs[Role(FOUNDATION, NEW)] = side + _foundation(heap, sites)
        costs[WASTE] = side + _waste(heap, sites) + _MISTAKEN * is_crowned
        for role, site in sites.items():  # a foundation may have been both slid and built on
            if role.kind == FOUNDATION and cards and site.names and DECK[site.names[-1]].suit == cards[-1].suit:
                costs[role] = costs[Role(FOUNDATION, NEW)] + 1.5
        return costs

    def faces_of(self, heap: Heap, role: Role) -> list[FoundCard]:
        if not heap.faces or role == STOCK:
            return []
        if role.kind == FOUNDATION:
            return foundation_faces(heap)
        if role.kind == WASTE.kind:
            return doubting_the_top(waste_faces(heap), heap)
        return in_order(heap)

    def opposite(self, role: Role) -> Role:
        return Role(COLUMN, COLUMNS - 1 - role.number) if role.kind == COLUMN else role

    def dealt_down(self, role: Role) -> int | None:
        return role.number if role.kind == COLUMN else None

    def other_kinds(self, heap: Heap, role: Role, sites: Sites) -> Mapping[str, float]:
        if len(heap.fanned) != 1 or heap.backs:
            return {}
        by_stock = nearest(heap, heads(sites, STOCK.kind)) < _NEXT_TO
        if role == WASTE and not by_stock:
            return {FOUNDATION: 0.8 if _is_ace(heap) else _MISTAKEN}
        return {WASTE.kind: _MISTAKEN} if role.kind == FOUNDATION and WASTE not in sites else {}


def _lacks_its_end(reading: Reading, gaps: list[int]) -> bool:
    """Whether it is a deal but for one end column. No move leaves that: there would be a run, or a foundation."""
    laid = [len(pile.faces) for pile in (*reading.columns, reading.waste) if pile.faces]
    return gaps in ([0], [COLUMNS - 1]) and not reading.foundations and laid == [1] * COLUMNS


def _is_next(heap: Heap, columns: Floats, gap: int, stock: Heap | None) -> bool:
    """Whether it lies one place beyond that end of the columns, and not by the stock."""
    beyond = heap.head[0] - columns[:, 0].max() if gap else columns[:, 0].min() - heap.head[0]
    return bool(1 < beyond < _NEXT_TO) and (stock is None or nearest(heap, stock.head[None]) > _NEXT_TO)


def _is_ace(heap: Heap) -> bool:
    return [card.rank for card in likely_cards(heap)] == [ACE]


def _is_legible(heap: Heap) -> bool:
    return any(face.chances is not None and face.chances.max() > _LEGIBLE for face in heap.faces)


def _with_foundations(heap: Heap, sites: Sites) -> bool:
    """Whether it lies in one line with them, and near."""
    offsets = abs(heads(sites, FOUNDATION) - heap.head)
    return bool(((offsets.min(axis=1) < 0.6) & (offsets.max(axis=1) < 5)).any())


def _foundation(heap: Heap, sites: Sites) -> float:
    apart = len(heads(sites, FOUNDATION)) > 0 and not _with_foundations(heap, sites)
    in_row = not _is_ace(heap) and lies_in_row(heap.head, heads(sites, COLUMN))[0]
    by_stock = WASTE not in sites and nearest(heap, heads(sites, STOCK.kind)) < _NEXT_TO
    return 0.3 + (1.2 + 5.5 * in_row) * apart + 2.5 * by_stock


def _waste(heap: Heap, sites: Sites) -> float:
    """It lies by the stock, or about where it lay."""
    sites = {role: site for role, site in sites.items() if role != WASTE or not site.other_kinds or site.is_empty}
    distance = nearest(heap, np.vstack([heads(sites, STOCK.kind), heads(sites, WASTE.kind)]))
    if np.isinf(distance):  # the stock is in the hand, and most keep the waste on the left
        columns = heads(sites, COLUMN)
        return 0.2 + 0.8 * bool(len(columns) and heap.head[0] > columns[:, 0].mean()) + _with_foundations(heap, sites)
    moved = 1.5 * max(distance - _NEXT_TO, 0)
    if WASTE not in sites:
        return min(moved, 2.5)
    return 1.5 + (min(moved + 2.5, 8) if moved and _with_foundations(heap, sites) else min(moved, 2))


def _aside(heap: Heap, sites: Sites, among: bool) -> float:
    if all(card.presence < 0.8 for card in heap.faces + heap.backs):
        return 0.5
    if heap.faces and not heap.backs and not _is_legible(heap):
        return 0.5  # a pattern in the cloth, rather than a card
    if not likely_cards(heap):
        return 2.0
    if _is_ace(heap):  # nobody puts one aside
        return _OUT_OF_PLACE
    if _is_off_the_waste(heap, sites):
        return 0.8
    lone = len(heap.fanned) == 1 and likely_cards(heap)[-1].rank <= TAKEN_FOR_AN_ACE
    in_line = _with_foundations(heap, sites)
    above = heap.head[1] < heads(sites, COLUMN)[:, 1].min(initial=np.inf) - IN_ROW
    return _OUT_OF_PLACE if among or heap.backs or (lone and (in_line or above)) else 3.0 if in_line else 1.5


def _is_off_the_waste(heap: Heap, sites: Sites) -> bool:
    """Whether it may be a card of the waste that lies askew."""
    return not heap.backs and 0.4 < nearest(heap, heads(sites, WASTE.kind)) < _ASKEW
