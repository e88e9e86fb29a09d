"""Names the faces jointly. Any order is legal, but most cards lie on the next higher one, and each lies twice."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kabal.rules import DECK
from kabal.vision.arrays import Floats
from kabal.vision.cards.faces import NAMEABLE
from kabal.vision.observation import CLEAR, Face

_RANKS, _SUITS, _REDS = (np.array([getattr(card, part) for card in DECK]) for part in ("rank", "suit", "is_red"))
_LIKENESS = 1 + (_REDS[:, None] == _REDS) + (_SUITS[:, None] == _SUITS)
_NEXT = 1 + 10 * (_RANKS[:, None] == _RANKS + 1) * _LIKENESS  # the odds of each card on each other
_A_THIRD = 0.05  # the odds of a card that lies twice already


def named_jointly(columns: Sequence[Sequence[Face]]) -> list[tuple[Face, ...]]:
    seen = sum((face.looks for column in columns for face in column), np.zeros(len(DECK)))
    return [_in_their_column(column, seen) for column in columns]


def _in_their_column(faces: Sequence[Face], seen: Floats) -> tuple[Face, ...]:
    """By the forward-backward algorithm. A clear face keeps its name."""
    looks = [face.looks * np.clip(2 - (seen - face.looks), _A_THIRD, 2) for face in faces]
    before, after = np.ones((2, len(faces), len(DECK)))
    for number in range(1, len(faces)):
        before[number] = _shares(before[number - 1] * looks[number - 1]) @ _NEXT
        after[-1 - number] = _NEXT @ _shares(after[-number] * looks[-number])
    named = []
    for face, own, prior in zip(faces, looks, before * after, strict=True):
        chances = _shares(prior * own)
        is_fixed = face.is_joker or face.looks.max() >= CLEAR or chances.max() <= NAMEABLE
        named.append(face if is_fixed else replace(face, card=DECK[chances.argmax()], chances=chances))
    return tuple(named)


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum())
