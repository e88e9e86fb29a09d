"""Pairs each card of the table with the face in the picture that it stands for, by place and not by name."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from kabal.rules import Card
from kabal.rules.cards import Cards
from kabal.vision.arrays import Floats
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import COLUMN, Face, Pile, Role, Spot


class Spotted(NamedTuple):
    card: Card | None
    outline: Floats | None  # of the part that shows, in the picture's pixels
    is_doubted: bool


def numbered_as_read(tops: Sequence[Card], piles: Sequence[Pile]) -> dict[int, Card | None]:
    """Each by the number of the pile that it shows on. Those that do not show are numbered on from there."""
    left, numbered = list(tops), dict[int, Card | None]()
    for likeness in (lambda card: card, lambda card: card and card.suit, lambda _: True):
        for number, pile in enumerate(piles):
            if number not in numbered and (alike := [top for top in left if likeness(top) == likeness(pile.cards[-1])]):
                numbered[number] = left.pop(left.index(alike[0]))
    return numbered | dict(enumerate(left, len(piles)))


def column_spots(
    columns: Sequence[Cards], reading: AnyReading | None, vouched_for: Collection[Card]
) -> dict[Spot, Spotted]:
    spots: dict[Spot, Spotted] = {}
    for number, cards in enumerate(columns):
        pile = _pile(reading, role := Role(COLUMN, number))
        places = dict(_paired(cards, pile.cards))
        spots |= {Spot(role, n): _spotted(card, pile, places.get(n), vouched_for) for n, card in enumerate(cards)}
    return spots


def top_spots(
    role: Role, cards: Cards, reading: AnyReading | None, vouched_for: Collection[Card]
) -> dict[Spot, Spotted]:
    """Of a pile whose faces are paired from its top."""
    pile = _pile(reading, role)
    places = {depth: len(pile.faces) + depth for depth in range(-len(pile.faces), 0)}
    return {Spot(role, n): _spotted(cards[n], pile, places.get(n), vouched_for) for n in range(-len(cards), 0)}


def _pile(reading: AnyReading | None, role: Role) -> Pile:
    return reading.piles.get(role, Pile()) if reading else Pile()


def _spotted(card: Card | None, pile: Pile, place: int | None, vouched_for: Collection[Card]) -> Spotted:
    if place is None:
        return Spotted(card, None, False)
    face = pile.faces[place]
    is_doubted = bool(face.card and (not face.sure or face.card in vouched_for))
    return Spotted(card, _showing(*pile.faces[place : place + 2]), is_doubted and card not in vouched_for)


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
