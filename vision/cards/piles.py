"""Groups cards that overlap into piles, and puts each pile in order. Here y runs towards the player."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np

from kabal.vision.arrays import Floats, cross, groups_of, length
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.plane import CARD_HEIGHT

_SQUARED = 0.13  # cards whose centres are closer than this lie on each other, rather than fanned
_ROW = 1.0  # card widths across, beyond which a pile is a sideways fan
FEWEST_IN_A_HAND, _TURNED = 7, 0.7  # cards; and card widths by which their ends must spread more than their centres
_OVERLAPPING, _BREAK_IN_A_ROW, _LEVEL = 0.92, 1.45, 0.45


@dataclass(frozen=True)
class Heap:
    """A pile whose part in the game is not yet known."""

    faces: tuple[FoundCard, ...]  # the top card last
    backs: tuple[FoundCard, ...]  # from the far end

    @cached_property
    def centres(self) -> Floats:
        return np.array([card.centre for card in self.backs + self.faces])

    @cached_property
    def head(self) -> Floats:
        """The centre of the card that lies farthest from the player."""
        return np.asarray(self.centres[self.centres[:, 1].argmin()])

    @cached_property
    def spread(self) -> Floats:
        """How far it is fanned, sideways and lengthways."""
        return np.asarray(np.ptp(self.centres, axis=0))

    @cached_property
    def fanned(self) -> tuple[FoundCard, ...]:
        """The faces whose order can be seen: all of a fan, but only the top card of a squared pile."""
        places, fan = _places(self.faces), list(range(len(self.faces)))[-1:]
        for number in range(len(self.faces) - 2, -1, -1):
            step = places[number] - places[fan[0]]
            onward = len(fan) == 1 or step @ (places[fan[0]] - places[fan[1]]) > 0
            if length(step) > _SQUARED and onward:
                fan.insert(0, number)
            elif len(fan) > 1 and length(step) <= _SQUARED and self.faces[number].clarity > self.faces[fan[0]].clarity:
                fan[0] = number  # of two that lie level, the other is a corner that peeks out
        return tuple(self.faces[number] for number in fan)


def _places(faces: Sequence[FoundCard]) -> Floats:
    """Their centres; or in a fan that turns about one point, as in a hand, their outer ends."""
    centres = np.array([card.centre for card in faces])
    if len(faces) < FEWEST_IN_A_HAND:
        return centres
    axes = np.array([card.axis for card in faces])
    axes *= np.sign(axes @ axes[length(centres - centres.mean(axis=0)).argmin()])[:, None] * CARD_HEIGHT / 2
    return max(centres, centres + axes, centres - axes, key=lambda at: _breadth(at) + _TURNED * (at is centres))


def _breadth(places: Floats) -> float:
    return float(length(places - places[:, None]).max())


def pile_up(cards: list[FoundCard], bridge: float = 0.97, rows: bool = True) -> list[Heap]:
    """`bridge` is how many card heights of backs may go by without an edge being seen. `rows` may lie sideways."""
    # A covered back that points away from the player is as often an edge whose direction was mistaken.
    cards = [card for card in cards if card.face_up or card.axis[1] > 0 or card.shown > 0.6 or card.both_ends]
    whole_backs = [card for card in cards if not card.face_up and card.shown >= (0.65 if card.both_ends else 0.9)]
    cards = [card for card in cards if not any(_is_ornament(card, back) for back in whole_backs)]
    if not cards:
        return []
    centres = np.array([card.centre for card in cards])
    across, along = abs(centres[:, None] - centres).transpose(2, 0, 1)
    # Where a back's near end does not show, something lies on it, though that card's edge may have been missed.
    open_ended = np.array([not card.face_up and not card.both_ends and card.axis[1] > 0 for card in cards])
    onto = open_ended[:, None] & (centres[:, 1] > centres[:, 1, None])
    reach = np.where(onto | onto.T, bridge, 0.82)
    linked = (across < 0.56 + 0.14 * (along < 0.25)) & (along < reach * CARD_HEIGHT)
    heaps = sorted((as_heap([cards[n] for n in group]) for group in groups_of(linked)), key=lambda heap: heap.head[0])
    return _with_rows_whole(heaps) if rows else heaps


def _with_rows_whole(heaps: list[Heap]) -> list[Heap]:
    """A suit that is spread sideways falls apart at a long step, or where a card was missed."""
    for left, right in permutations(heaps, 2):
        if not (left.backs or right.backs) and _goes_on(left, right):
            rest = [heap for heap in heaps if heap is not left and heap is not right]
            return _with_rows_whole(sorted([*rest, as_heap([*left.faces, *right.faces])], key=lambda h: h.head[0]))
    return heaps


def _goes_on(left: Heap, right: Heap) -> bool:
    across, along = right.centres[right.centres[:, 0].argmin()] - left.centres[left.centres[:, 0].argmax()]
    if not (0 < across < _BREAK_IN_A_ROW and abs(along) < _LEVEL):
        return False
    wide, long = np.maximum(left.spread, right.spread)
    return bool(wide > max(_ROW, long) or (across < _OVERLAPPING and long < _LEVEL)) and _suit(left) == _suit(right)


def _suit(heap: Heap) -> int:
    chances = sum((face.chances for face in heap.faces if face.chances is not None), np.zeros(52))
    return int(chances.reshape(4, 13).sum(axis=1).argmax())


def _is_ornament(card: FoundCard, back: FoundCard) -> bool:
    """Whether a card's end lies inside a back that nothing lies on, and so is part of its picture."""
    if card.is_read or card.presence >= min(back.presence, 0.9):
        return False
    offset = card.centre - card.axis * CARD_HEIGHT / 2 - back.centre
    return bool(abs(offset @ back.axis) < CARD_HEIGHT / 2 - 0.1 and abs(cross(offset, back.axis)) < 0.4)


def as_heap(cards: list[FoundCard]) -> Heap:
    backs = sorted((card for card in cards if not card.face_up), key=lambda card: card.centre[1])
    named = [card for card in cards if card.is_read]
    # A bare end is a card of its own only where it stands clear of the others; else it is a pile's rim.
    faces = named.copy()
    for card in cards:
        if card.face_up and not card.is_read and all(abs(card.centre[1] - o.centre[1]) > 0.2 for o in faces + backs):
            faces.append(card)
    if not faces:
        return Heap((), tuple(backs)) if backs else Heap((cards[0],), ())
    return Heap(_in_order(faces, on_backs=bool(backs)), tuple(backs))


def _in_order(faces: list[FoundCard], on_backs: bool) -> tuple[FoundCard, ...]:
    places, topmost = _places(faces), np.array([card.topmost for card in faces])
    (wide, long), top = np.ptp(places, axis=0), topmost.argmax()
    if wide > _ROW:  # a row or an arc; most fan to the right, and the first card may show as well as the last
        ends = np.unravel_index(length(places - places[:, None]).argmax(), (len(faces), len(faces)))
        first, last = sorted(ends, key=lambda end: places[end, int(long > wide)])
        top = first if topmost[first] > topmost[last] + 0.1 else last
    is_column = (long > max(wide, 0.45) and wide <= _ROW) or (on_backs and long > _SQUARED)
    # In a column, cards that lie level are told apart by which shows more.
    order = places[:, 1] + 0.08 * topmost if is_column else -length(places - places[top])
    return tuple(faces[number] for number in order.argsort(kind="stable"))
