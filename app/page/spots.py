"""Pairs each card of the table with the face in the picture that it stands for, by place and not by name."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from kabal.rules import Card
from kabal.rules.cards import Cards
from kabal.rules.klondike import COLUMNS, Table
from kabal.vision.arrays import Floats
from kabal.vision.layouts.klondike.reading import COLUMN, FOUNDATION, WASTE, Reading
from kabal.vision.observation import Face, Pile, Role, Spot

_NOTHING = Reading((Pile(),) * COLUMNS)


class Spotted(NamedTuple):
    card: Card | None
    outline: Floats | None  # of the part that shows, in the picture's pixels
    is_doubted: bool


def foundations_of(table: Table, reading: Reading | None) -> dict[int, Card | None]:
    """The top of each, by its number in the reading. Those that it does not show are numbered on from there."""
    seen = [pile.cards[-1] for pile in (reading or _NOTHING).foundations]
    if reading and table == reading.table:
        return dict(enumerate(seen))
    left, tops = list(table.foundations), dict[int, Card | None]()
    for likeness in (lambda card: card, lambda card: card and card.suit, lambda _: True):
        for number, read in enumerate(seen):
            if number not in tops and (alike := [top for top in left if likeness(top) == likeness(read)]):
                tops[number] = left.pop(left.index(alike[0]))
    return tops | dict(enumerate(left, len(seen)))


def spots_of(table: Table, reading: Reading | None, vouched_for: Collection[Card] = ()) -> dict[Spot, Spotted]:
    spots, seen = {}, reading or _NOTHING

    def add(spot: Spot, card: Card | None, faces: Sequence[Face], place: int | None) -> None:
        face = None if place is None else faces[place]
        is_doubted = bool(face and face.card and (not face.sure or face.card in vouched_for))
        outline = None if place is None else _showing(*faces[place : place + 2])
        spots[spot] = Spotted(card, outline, is_doubted and card not in vouched_for)

    for number, (column, pile) in enumerate(zip(table.columns, seen.columns, strict=True)):
        places = dict(_paired(column.up, pile.cards))
        for depth, card in enumerate(column.up):
            add(Spot(Role(COLUMN, number), depth), card, pile.faces, places.get(depth))
    tops = [(WASTE, table.waste, seen.waste.faces)]
    for number, top in foundations_of(table, reading).items():
        faces = seen.foundations[number].faces if number < len(seen.foundations) else ()
        tops.append((Role(FOUNDATION, number), (*(face.card for face in faces[:-1]), top), faces))
    for role, cards, faces in tops:
        for depth in range(-len(cards), 0):
            add(Spot(role, depth), cards[depth], faces, len(faces) + depth if -depth <= len(faces) else None)
    return spots


def _paired(cards: Cards, read: Cards) -> Iterator[tuple[int, int]]:
    """The reader may have missed a card, or go on misreading one that has been corrected."""
    if len(cards) == len(read):
        yield from enumerate(range(len(read)))
        return
    for _, start, stop, read_start, read_stop in SequenceMatcher(a=cards, b=read).get_opcodes():
        yield from zip(range(start, stop), range(read_start, read_stop), strict=False)


def _showing(face: Face, cover: Face | None = None) -> Floats | None:
    corners = np.array(face.corners)
    if not face.corners or not cover or not cover.corners:
        return corners if face.corners else None
    down = corners[3] - corners[0]
    share = np.clip((np.mean(cover.corners[:2], axis=0) - corners[:2].mean(axis=0)) @ down / (down @ down), 0.2, 1)
    return np.array([*corners[:2], corners[1] + share * (corners[2] - corners[1]), corners[0] + share * down])
