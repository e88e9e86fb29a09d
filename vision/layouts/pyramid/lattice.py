"""Finds the cards that lie as a pyramid's do, each half a pitch aside from the one above, in card widths."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from kabal.rules.pyramid import ROWS
from kabal.vision.arrays import Floats
from kabal.vision.cards.grouping import FoundCard

Knot = tuple[int, int]  # steps down to the left, and down to the right

_HALF_PITCH, _STEP = (0.36, 0.95), (0.28, 1.8)  # across and down, from a card to one that lies on it
_ASIDE, _ASTRAY = 0.33, 0.45  # how far a card may lie from its knot: in card widths, and as a share of the step
_STRAY = (1.0, 0.3)
_UPRIGHT = 0.9  # the cosine
_NEIGHBOURS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1))
_EACH_HOLE = 1.5  # cards
_SEEDS = 8


class Lattice(NamedTuple):
    cards: dict[Knot, FoundCard]  # from the top, which is (0, 0); there may be more than seven rows
    holes: set[Knot]  # where a card must lie, since one lies on it, and none was found
    pitch: float
    step: float

    @property
    def merit(self) -> float:
        return len(self.cards) - _EACH_HOLE * len(self.holes)

    def centre(self, knot: Knot) -> Floats:
        """Where its card lies, or else would, going by the nearest ones."""
        if knot in self.cards:
            return self.cards[knot].centre
        near = sorted(self.cards, key=lambda other: abs(other[0] - knot[0]) + abs(other[1] - knot[1]))[:3]
        guesses = [self.cards[other].centre + _offset(other, knot, self.pitch, self.step) for other in near]
        return np.asarray(np.mean(guesses, axis=0))


KNOTS = tuple((row - across, across) for row in range(len(ROWS)) for across in range(row + 1))  # of the places


def likeliest_lattice(cards: Sequence[FoundCard]) -> Lattice | None:
    """None where no card lies on another so."""
    faces = [card for card in cards if card.is_there and card.face_up and abs(card.axis[1]) > _UPRIGHT]
    faces.sort(key=lambda face: -face.clarity)
    centres = np.array([face.centre for face in faces]).reshape(-1, 2)
    best: Lattice | None = None
    tried: set[int] = set()
    for upper, lower in _pairs(centres):
        if upper in tried or lower in tried:
            continue
        knots, pitch, step = _grown(centres, upper, lower)
        tried |= set(knots.values()) if len(knots) > len(ROWS) else set()
        found = _best_triangle({knot: faces[number] for knot, number in knots.items()}, pitch, step)
        best = found if found.cards and (best is None or found.merit > best.merit) else best
    return best and _with_strays(best, faces)


def _with_strays(lattice: Lattice, faces: Sequence[FoundCard]) -> Lattice:
    """Where a card's edges do not show, its index may be put on the wrong side of it."""
    cards, taken = dict(lattice.cards), set(map(id, lattice.cards.values()))
    for knot in sorted(lattice.holes | {knot for knot, card in cards.items() if not card.is_read}):
        centre = lattice.centre(knot)
        near = [
            face
            for face in faces
            if face.is_read and id(face) not in taken and (abs(face.centre - centre) < _STRAY).all()
        ]
        if near:
            cards[knot] = replace(near[0], centre=centre)
            taken.add(id(near[0]))
    return lattice._replace(cards=cards, holes=lattice.holes - cards.keys())


def _pairs(centres: Floats) -> Iterator[tuple[int, int]]:
    """Of a card and one that may lie on it, those of the commonest kind first."""
    offsets = centres - centres[:, None]
    offsets[..., 0] = abs(offsets[..., 0])
    low, high = np.transpose([_HALF_PITCH, _STEP])
    pairs = np.argwhere(((low < offsets) & (offsets < high)).all(axis=2))
    found = offsets[tuple(pairs.T)]
    alike = (abs(found - found[:, None]) < 0.15).all(axis=2).sum(axis=1)
    yield from map(tuple, pairs[np.argsort(found[:, 1] - alike, kind="stable")[:_SEEDS]].tolist())


def _offset(knot: Knot, other: Knot, pitch: float, step: float) -> Floats:
    left, right = other[0] - knot[0], other[1] - knot[1]
    return np.array([(right - left) * pitch / 2, (right + left) * step])


def _grown(centres: Floats, upper: int, lower: int) -> tuple[dict[Knot, int], float, float]:
    """Each knot is sought from its neighbours, so that the rows may bend."""
    across, step = (centres[lower] - centres[upper]).tolist()
    pitch, knots = max(2 * abs(across), 1.05), {(0, 0): upper, (0, 1) if across > 0 else (1, 0): lower}
    free, links = np.ones(len(centres), bool), [(pitch, step)]
    free[[upper, lower]] = False
    front = list(knots)
    for left, right in front:
        for knot in ((left + a, right + b) for a, b in _NEIGHBOURS if (left + a, right + b) not in knots):
            near = [other for a, b in _NEIGHBOURS if (other := (knot[0] + a, knot[1] + b)) in knots]
            guess = sum(centres[knots[other]] + _offset(other, knot, pitch, step) for other in near) / len(near)
            misses = (abs(centres - guess) / (_ASIDE, min(_ASTRAY * step, _ASIDE))).max(axis=1)
            if len(within := np.flatnonzero(free & (misses < 1))):
                knots[knot], free[within] = int(within[0]), False
                front.append(knot)
                apart = (abs(centres[knots[other]] - centres[within[0]]) for other in near if sum(other) != sum(knot))
                links += [(2 * x, y) for x, y in apart]
                pitch, step = (sum(values) / len(links) for values in zip(*links, strict=True))
    return knots, pitch, step


def _best_triangle(cards: dict[Knot, FoundCard], pitch: float, step: float) -> Lattice:
    """A stock or a waste may happen to lie on the lattice, but it covers nothing."""
    lefts, rights = (sorted(set(values))[:3] for values in zip(*cards, strict=True))
    triangles = []
    for top in product(lefts, rights):
        kept: dict[Knot, FoundCard] = {}
        holes: set[Knot] = set()
        for knot in sorted(cards, key=sum):
            left, right = knot[0] - top[0], knot[1] - top[1]
            missing = set(product(range(left + 1), range(right + 1))) - {(left, right), *kept, *holes}
            if min(left, right) >= 0 and len(missing) <= 1:
                kept[left, right], holes = cards[knot], holes | missing
        triangles.append(Lattice(kept, holes, pitch, step))
    return max(triangles, key=lambda triangle: triangle.merit if triangle.cards else -np.inf)
