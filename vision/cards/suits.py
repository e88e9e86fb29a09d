"""Makes one heap of each suit that is laid out in full, where its cards do not touch, or run on into the next suit."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from kabal.vision.arrays import Floats, groups_of
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import Heap, as_heap

_FEWEST = 11  # cards; no game has so many columns
_MANY_PIECES = 4  # one of which may well be of another suit
_NEIGHBOURS = ((1.9, 0.45), (0.45, 2.4))  # card widths across and along, in a row and in a file
_MOSTLY = 0.7
_NEW_SUIT = 3.0  # cards that must speak for it


def suit_by_suit(heaps: list[Heap]) -> list[Heap]:
    for reach in _NEIGHBOURS:
        for line in _lines(heaps, reach):
            suits = _parted(as_heap([face for piece in line for face in piece.faces]))
            if suits and len(suits) + len(line) > 2 and (len(line) >= _MANY_PIECES or _are_of(line, suits)):
                heaps = [heap for heap in heaps if all(heap is not piece for piece in line)] + suits
    return sorted(heaps, key=lambda heap: heap.head[0])


def _lines(heaps: list[Heap], reach: tuple[float, float]) -> list[list[Heap]]:
    """Heaps that lie end to end, with cards enough for a suit."""
    pieces = [heap for heap in heaps if not heap.backs and heap.spread[np.argmin(reach)] < 2 * min(reach)]
    if sum(len(piece.faces) for piece in pieces) < _FEWEST:
        return []
    ends = np.array([[piece.centres[0], piece.centres[-1]] for piece in pieces])
    are_near = (abs(ends[:, None, :, None] - ends[:, None]) < reach).all(axis=4).any(axis=(2, 3))
    lines = ([pieces[number] for number in group] for group in groups_of(are_near))
    return [line for line in lines if sum(len(piece.faces) for piece in line) >= _FEWEST]


def _parted(line: Heap) -> list[Heap]:
    """Empty unless it is all suits."""
    named = zip(_likeliest_stretches(_suits(line.faces)), line.faces, strict=True)
    stretches = [[face for _, face in stretch] for _, stretch in groupby(named, lambda one: one[0])]
    are_suits = all(len(one) >= _FEWEST and _suits(one).mean(axis=0).max() > _MOSTLY for one in stretches)
    return list(map(as_heap, stretches)) if are_suits else []


def _are_of(pieces: list[Heap], suits: list[Heap]) -> bool:
    """A fanned foundation may have a column in line with it."""
    wanted = {_suits(suit.faces).sum(axis=0).argmax() for suit in suits}
    return all(_suits(piece.faces).sum(axis=0).argmax() in wanted for piece in pieces)


def _likeliest_stretches(suits: Floats) -> list[int]:
    """A suit for each card, which seldom changes."""
    scores, paths = np.zeros(4), [list[int]() for _ in range(4)]
    for chances in suits:
        ways = scores - _NEW_SUIT * (1 - np.eye(4))
        paths = [[*paths[before], suit] for suit, before in enumerate(ways.argmax(axis=1))]
        scores = ways.max(axis=1) + chances
    return paths[int(scores.argmax())]


def _suits(faces: Sequence[FoundCard]) -> Floats:
    chances = np.array([np.zeros(52) if face.chances is None else face.chances for face in faces])
    return np.asarray(chances.reshape(-1, 4, 13).sum(axis=2))
