"""Which of a pile's faces count, by how it is laid, and what is told of each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from kabal.rules import DECK, Card
from kabal.rules.cards import KING
from kabal.vision.arrays import Floats, project
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.piles import FEWEST_IN_A_HAND, Heap
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.observation import SURE, Face, Point

Following = Callable[[list[Card]], bool]

NAMEABLE, _VAGUE = 0.25, 0.4
_NEARLY_AS_WELL, _AT_THAT = 0.25, 5.5  # how much less a card shows than the top one, and the nats against it then
ANY_NAME = np.full(len(DECK), 1 / len(DECK))
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]) * (1, CARD_HEIGHT)


def likely_cards(heap: Heap) -> list[Card]:
    return _likely(heap.fanned)


def _likely(faces: Sequence[FoundCard]) -> list[Card]:
    return [DECK[face.likeliest] for face in faces if face.likeliest is not None]


def is_run(cards: list[Card]) -> bool:
    """Whether they alternate in colour by steps of one, whichever way the game is built."""
    return all(abs(a.rank - b.rank) == 1 and a.is_red != b.is_red for a, b in pairwise(cards))


def is_built(cards: list[Card]) -> bool:
    return all(upper.follows(lower) for lower, upper in pairwise(cards))


def column_faces(column: Heap) -> list[FoundCard]:
    """Leaves out the lone corners that are likelier some other card's, misread, than cards of their own."""
    faces = list(column.faces)
    top = max(faces, key=lambda face: face.topmost, default=None)
    for face in sorted(column.faces, key=lambda face: face.presence):
        if len(face.indices) > 1 or face is top or top is None:
            continue
        others = [other for other in faces if other is not face]
        level = any(abs(other.centre[1] - face.centre[1]) < 0.1 for other in others)
        from_beneath = face.axis[1] < 0 or (top.both_ends and top.shown > 0.8 and face.centre[1] > top.centre[1])
        if (level or from_beneath or face.presence < 0.88) and not _belongs_under(face, others):
            faces = others
    return _without_print(faces, is_run)


def _belongs_under(face: FoundCard, others: list[FoundCard]) -> bool:
    """Whether it is clearly seen, and in a run with the card that lies on it."""
    following = next((other for other in others if other.centre[1] > face.centre[1] - 0.1), None)
    if face.chances is None or face.likeliest is None or following is None or following.likeliest is None:
        return False
    run = [DECK[face.likeliest], DECK[following.likeliest]]
    return bool(face.chances.max() > 0.3 and is_run(run) and all(other.likeliest != face.likeliest for other in others))


def lies_between_neighbours(glimpse: FoundCard, faces: Sequence[FoundCard], follow: Following) -> bool:
    """Whether it lies between two clear cards that `follow` each other, and so is something printed on the first."""
    clear = [face for face in faces if face is not glimpse and _is_firm(face) and not face.is_joker]
    return any(
        (glimpse.centre - a.centre) @ (b.centre - glimpse.centre) > 0 and follow(_likely([a, b]))
        for a, b in pairwise(clear)
    )


def _without_print(faces: Sequence[FoundCard], follow: Following) -> list[FoundCard]:
    return [face for face in faces if _is_firm(face) or not lies_between_neighbours(face, faces, follow)]


def _is_firm(face: FoundCard) -> bool:
    return face.presence > SURE and (face.clarity > _VAGUE or face.is_joker)


def foundation_faces(heap: Heap) -> list[FoundCard]:
    """A suit that is counted out from its king is laid the other way round."""
    top = max(heap.faces, key=lambda face: face.topmost)
    if top.is_read and len(heap.faces) >= FEWEST_IN_A_HAND and _is_muddled(heap, top):
        return [top]
    named, steps = [face for face in heap.fanned if face.is_read], np.diff([card.rank for card in likely_cards(heap)])
    named = _without_print(named[:: -1 if (steps == -1).sum() > KING // 2 else 1], is_built)
    return named if len(named) > 2 else named[-1:]


def _is_muddled(fan: Heap, top: FoundCard) -> bool:
    """Whether its order is not to be trusted: a card is out of line, or the whole one is not the last."""
    left_out = {face.likeliest for face in fan.faces if _is_firm(face)} - {face.likeliest for face in fan.fanned}
    ends = fan.faces[0], fan.faces[-1]
    return bool(left_out) or all(top.topmost - end.topmost > _NEARLY_AS_WELL and _is_firm(end) for end in ends)


def waste_faces(heap: Heap) -> list[FoundCard]:
    """Older cards peek out of a heap in no order, so only a fan tells more than the top card."""
    fan = [face for face in heap.fanned[:-1] if face.is_read]
    tidy = len(heap.fanned) == len(heap.faces) and all(len(face.indices) > 0 for face in fan)
    return [*(fan if tidy else []), heap.faces[-1]]


def doubting_the_top(faces: list[FoundCard], heap: Heap) -> list[FoundCard]:
    """In an untidy heap, a card beneath may show nearly as well as the top one. Then the top may be either."""
    top = faces[-1]
    rivals = [face for face in heap.faces if face.chances is not None and top.topmost - face.topmost < _NEARLY_AS_WELL]
    if top.chances is None or len(rivals) < 2:
        return faces
    behind = np.array([top.topmost - face.topmost for face in rivals])
    weights = np.exp(-_AT_THAT * behind / _NEARLY_AS_WELL) * [face.presence for face in rivals]
    chances = weights @ np.array([face.chances for face in rivals]) / weights.sum()
    return [*faces[:-1], replace(top, chances=chances)]


def by_looks(cards: Sequence[FoundCard], to_frame: Floats) -> list[Face]:
    """Each card named with no help from the others."""
    faces = []
    for card, corners in zip(cards, outlines(cards, to_frame), strict=True):
        looks = ANY_NAME if card.chances is None else card.chances
        name = int(looks.argmax())
        faces.append(
            Face(DECK[name] if looks[name] > NAMEABLE else None, looks, looks, card.presence, corners, card.is_joker)
        )
    return faces


def outlines(cards: Sequence[FoundCard], to_frame: Floats) -> list[tuple[Point, ...]]:
    """In the picture, from each card's top left as the player sees it."""
    centres, axes = (np.array([getattr(card, part) for card in cards]).reshape(-1, 1, 2) for part in ("centre", "axis"))
    down = np.where(axes[..., 1:] > 0, axes, -axes)
    corners = centres + _CORNERS[:, :1] * down[..., ::-1] * (1, -1) + _CORNERS[:, 1:] * down
    return [tuple((x, y) for x, y in outline) for outline in project(to_frame, corners).tolist()]
