"""Turns a spread into a reading, and decides whether it is Pyramid, and whether to be sure of it."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from kabal.rules import DECK
from kabal.vision.arrays import Floats, inside, length, project
from kabal.vision.cards.faces import ANY_NAME, NAMEABLE, by_looks, waste_faces
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap, pile_up
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.matching import matched
from kabal.vision.layouts.pyramid.lattice import KNOTS, Lattice, likeliest_lattice
from kabal.vision.layouts.pyramid.reading import EXTRA, PLACE, TURNED, Reading
from kabal.vision.layouts.sides import Side, downward, sides
from kabal.vision.layouts.tracked import jokers
from kabal.vision.observation import ASIDE, LEGIBLE, STOCK, WASTE, Face, Flaw, Pile, Role, as_point

BESIDE, _IN_LINE = 2.3, 3.0  # card widths from one pile of the talon to the next
_PLAIN, _MOST_OTHERS = 5, 5  # cards that make a pyramid whatever else lies there; and piles beside a smaller one
_MISSED = 0.6  # the odds that a card does not show


class Arranged(NamedTuple):
    side: Side
    lattice: Lattice
    others: list[Heap]

    @property
    def is_plain(self) -> bool:
        """Rows that do not overlap take more cards to tell from any other rows."""
        cards, overlaps = len(self.lattice.cards), self.lattice.step < 0.92 * CARD_HEIGHT
        is_most = cards >= 2 * len(self.others) - 4 and 6 * (len(self.lattice.holes) + self.astray) <= cards
        return cards >= _PLAIN * (1 if overlaps else 2) and is_most

    @property
    def is_its_end(self) -> bool:
        """A few cards, each of which covers half of the one above, beside a stock or a waste."""
        lattice, is_squared = self.lattice, all(heap.spread[1] < 0.8 for heap in self.others)
        is_neat = not lattice.holes and not self.astray and lattice.step < 0.8 * CARD_HEIGHT and lattice.pitch > 0.95
        return is_neat and len(lattice.cards) > 1 and 2 <= len(self.others) < _MOST_OTHERS and is_squared

    @property
    def astray(self) -> int:
        """Clear cards that lie among the pyramid's, and have been given no place."""
        known = {face.likeliest for face in (*self.lattice.cards.values(), *(f for h in self.others for f in h.faces))}
        return sum(card.clarity > LEGIBLE and card.likeliest not in known for card in self.side.cards)

    @property
    def cast(self) -> dict[Role, Heap]:
        """A card that must be there is given, unread."""
        lattice, places = self.lattice, {knot: number for number, knot in enumerate(KNOTS)}
        unread = {knot: FoundCard(lattice.centre(knot), np.array([0.0, 1.0]), 0.4, 1.0) for knot in lattice.holes}
        return {
            Role(PLACE, places[knot]) if knot in places else Role(EXTRA, number): Heap((card,), ())
            for number, (knot, card) in enumerate((lattice.cards | unread).items())
        } | _talon(self.others)


def shows_pyramid(spread: Spread, or_its_end: bool = True) -> bool:
    found = _likeliest(spread)
    return found is not None and (found.is_plain or (or_its_end and found.is_its_end))


def arrange(spread: Spread) -> Arranged:
    """Raises NoTableError where the cards make no game."""
    found = _likeliest(spread)
    if found is None or not (found.is_plain or (len(found.others) < _MOST_OTHERS and not found.lattice.holes)):
        raise NoTableError
    return found


def read_table(spread: Spread) -> Reading:
    arranged = arrange(spread)
    return report(arranged, piles_of(arranged), spread)


def piles_of(arranged: Arranged) -> dict[Role, Pile]:
    """The faces are named jointly, as no card lies twice."""
    cast, to_frame = arranged.cast, arranged.side.to_frame
    tops = {role: top_face(heap) for role, heap in cast.items() if heap.faces}
    looks = np.array([ANY_NAME if card.chances is None else card.chances for card in tops.values()])
    chances = matched(looks, np.ones(len(tops)), np.zeros(len(DECK), bool), _MISSED)
    faces: dict[Role, tuple[Face, ...]] = {}
    for role, face, row in zip(tops, by_looks(list(tops.values()), to_frame), chances, strict=True):
        name = DECK[row.argmax()] if face.card and row.max() > NAMEABLE * row.sum() else None
        faces[role] = (replace(face, card=name, chances=row / row.sum()),)
    return {role: Pile(faces.get(role, ()), place=as_point(project(to_frame, h.head))) for role, h in cast.items()}


def report(arranged: Arranged, piles: dict[Role, Pile], spread: Spread) -> Reading:
    reading = Reading.of(list(piles.values()), {role: number for number, role in enumerate(piles)})
    cast, lattice, to_frame = arranged.cast, arranged.lattice, arranged.side.to_frame
    is_guessed = WASTE in cast and (STOCK not in cast or _apart(cast[STOCK], cast.get(TURNED, cast[WASTE])) > BESIDE)
    strays = sum(role.kind == ASIDE.kind and bool(heap.faces) for role, heap in cast.items())
    next_row = [lattice.centre(knot) for knot in KNOTS if knot not in lattice.cards and _lies_below(knot, lattice)]
    found = {
        Flaw.CUT_OFF: not inside(project(to_frame, np.reshape(next_row, (-1, 2)) - (0, 0.5)), spread.size).all(),
        Flaw.UNCLEAR_PILES: is_guessed or strays > 1 or not arranged.is_plain or arranged.astray > 0,
        Flaw.TIGHT: any(not face.card for pile in reading.pyramid for face in pile.faces),
    }
    flaws = jokers(reading.faces) + [flaw for flaw, is_there in found.items() if is_there]
    sure = not flaws and not reading.doubts and max(Counter(face.card for face in reading.faces).values()) == 1
    flaws = flaws if sure else [*spread.find_flaws(), *flaws]
    return replace(reading, sure=sure, flaws=tuple(flaws), towards_player=as_point(downward(to_frame)))


def top_face(heap: Heap) -> FoundCard:
    return waste_faces(heap)[-1]


def beside_it(cards: list[FoundCard], taken: list[FoundCard], places: Floats) -> list[Heap]:
    """The other piles. What is glimpsed among the cards at those `places` is only their print."""
    ids, rest = set(map(id, taken)), []
    for card in cards:
        is_among = (abs(places - card.centre) < (0.75, 0.75 * CARD_HEIGHT)).all(axis=1).any()
        if card.is_there and id(card) not in ids and not is_among:
            rest.append(card)
    return [heap for heap in pile_up(rest, rows=False) if heap.backs or any(face.is_read for face in heap.faces)]


def _lies_below(knot: tuple[int, int], lattice: Lattice) -> bool:
    return all(min(above) < 0 or above in lattice.cards for above in ((knot[0] - 1, knot[1]), (knot[0], knot[1] - 1)))


@lru_cache(1)  # a film asks about one picture several times
def _likeliest(spread: Spread) -> Arranged | None:
    found = []
    for side in {side.is_turned: side for side in sides(spread, rows=False)}.values():
        if lattice := likeliest_lattice(side.cards):
            places = np.array([lattice.centre(knot) for knot in (*lattice.cards, *lattice.holes)])
            found.append(Arranged(side, lattice, beside_it(side.cards, list(lattice.cards.values()), places)))
    return max(found, key=lambda one: one.lattice.merit - _backward(one.lattice), default=None)


def _backward(lattice: Lattice) -> float:
    """A covered card shows its far end, and a free one shows whole."""
    cost = 0.0
    for (left, right), card in lattice.cards.items():
        is_free = lattice.cards.keys().isdisjoint([(left + 1, right), (left, right + 1)])
        cost += 0.5 * (card.axis[1] < 0 and not card.both_ends) + (1 - card.shown) * is_free
    return cost


def _apart(heap: Heap, other: Heap) -> float:
    return float(length(heap.centres[:, None] - other.centres).min())


def _are_in_line(stock: Heap, turned: Heap, waste: Heap) -> bool:
    """With room left for the waste to be fanned."""
    first, second = turned.head - stock.head, waste.head - turned.head
    return _apart(turned, waste) < _IN_LINE and bool(first @ second > 0.95 * length(first) * length(second))


def _talon(heaps: list[Heap]) -> dict[Role, Heap]:
    """The stock, the turned card and the waste lie in a line, in that order. Removed cards lie apart."""
    backs, faces = ([heap for heap in heaps if bool(heap.faces) == is_up] for is_up in (False, True))
    faces = [heap for heap in faces if not top_face(heap).is_joker]
    stock = min(
        backs, key=lambda back: min((_apart(back, face) for face in faces), default=0) + back.spread.sum(), default=None
    )
    pairs = [
        pair for pair in permutations(faces, 2) if _apart(*pair) < BESIDE or (stock and _are_in_line(stock, *pair))
    ]
    cast = {STOCK: stock} if stock else {}
    if stock and (near := [pair for pair in pairs if _apart(stock, pair[0]) < min(BESIDE, _apart(stock, pair[1]))]):
        cast[TURNED], cast[WASTE] = min(near, key=lambda pair: _apart(stock, pair[0]) + _apart(*pair))
    elif stock and (beside := [heap for heap in faces if _apart(stock, heap) < 1.5 * BESIDE]):
        cast[WASTE] = min(beside, key=lambda heap: _apart(stock, heap))
    elif pairs:
        cast[TURNED], cast[WASTE] = min(pairs, key=lambda pair: (len(pair[0].faces), pair[0].head[0]))
    elif faces:
        cast[WASTE] = max(faces, key=lambda heap: heap.head[1])  # it is kept within reach
    aside = [heap for heap in heaps if not any(heap is one for one in cast.values())]
    return cast | {Role(ASIDE.kind, number): heap for number, heap in enumerate(aside)}
