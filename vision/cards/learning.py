"""Adapts the namer to an odd deck from a few labelled crops, without retraining it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from kabal.vision.arrays import Floats, Image, sigmoid, softmax
from kabal.vision.cards import tensors
from kabal.vision.cards.careful import SHIFTS
from kabal.vision.cards.finder import Marks
from kabal.vision.cards.namer import Names
from kabal.vision.cards.networks import Network
from kabal.vision.errors import NoDeckError

_LIKENESS = 0.86  # the median likeness to the learned crops above which a table is of the learned deck
_IN_ORDER = -2.8  # the mean log chance of the ranks, below which the rows are not in order
_STEPS, _RATE, _DECAY = 80, 15.0, 3e-5


@dataclass(frozen=True)
class LearnedDeck:
    """Crops are kept, not weights, so that a deck outlives the network that first read it."""

    crops: Image  # (n, CROP_HEIGHT, CROP_WIDTH, 3)
    cards: Floats  # (n,) places in DECK

    @property
    def count(self) -> int:
        """Of different cards."""
        return len(set(self.cards.tolist()))

    def joined(self, other: "LearnedDeck") -> "LearnedDeck":
        return LearnedDeck(np.concatenate([self.crops, other.crops]), np.concatenate([self.cards, other.cards]))

    def without(self, other: "LearnedDeck") -> "LearnedDeck":
        kept = ~np.isin(self.cards, other.cards)
        return LearnedDeck(self.crops[kept], self.cards[kept])

    def prepare(self, namer: Network) -> "Taught":
        crops, cards = _variations(self.crops), np.tile(self.cards, len(SHIFTS) * 2)
        logits, features = namer(tensors.namer_input(crops))
        features = _directions(features)
        ranks = _correction(features, logits[:, tensors.RANKS], cards % 13)
        suits = _correction(features, logits[:, tensors.SUITS], cards // 13)
        return Taught(features, ranks, suits)


@dataclass(frozen=True)
class Taught:
    examples: Floats
    ranks: Floats  # from features to what is added to the namer's logits
    suits: Floats

    def fit(self, names: Names) -> float:
        """Under 0 where they are of another deck."""
        return _fit(self._likeness(names), names)

    def adapt(self, names: Names) -> Names:
        likeness = self._likeness(names)
        if _fit(likeness, names) < 0:
            return names
        features = _directions(names.features)
        return replace(
            names,
            ranks=names.ranks + features @ self.ranks,
            suits=names.suits + features @ self.suits,
            genuine=np.where(likeness > _LIKENESS, np.maximum(names.genuine, 3), names.genuine),
        )

    def _likeness(self, names: Names) -> Floats:
        return np.asarray((_directions(names.features) @ self.examples.T).max(axis=1))


def _fit(likeness: Floats, names: Names) -> float:
    genuine = sigmoid(names.genuine)
    return float(np.median(likeness[genuine >= min(genuine.max(), 0.5)])) - _LIKENESS


def label_rows(indices: Marks, names: Names) -> LearnedDeck:
    """Labels a photo of whole suits, each a row of 13 cards from the ace to the king, by place alone."""
    rows = _rows(indices, names)
    if not rows:
        raise NoDeckError
    by_rank, by_suit = np.log(softmax(names.ranks) + 0.01), np.log(softmax(names.suits) + 1e-4)
    ranks = np.concatenate([ranks for _, ranks in rows])
    members = np.concatenate([members for members, _ in rows])
    forward, backward = by_rank[members, ranks].mean(), by_rank[members, 12 - ranks].mean()
    if max(forward, backward) < _IN_ORDER:
        raise NoDeckError
    suits = np.repeat(_suits(np.array([by_suit[row].mean(axis=0) for row, _ in rows])), [len(row) for row, _ in rows])
    return LearnedDeck(names.crops[members], 13 * suits + (ranks if forward > backward else 12 - ranks))


def _rows(indices: Marks, names: Names) -> list[tuple[Floats, Floats]]:
    """For each row of 13 cards: its indices, and the place in the row of each one's card."""
    found = np.flatnonzero((indices.score > 0.6) | ((indices.score > 0.3) & (names.genuine > 0)))
    centres = indices.centre
    rows: list[list[int]] = []
    for index in found[np.argsort(centres[found, 0])]:
        row = min(rows, key=lambda row: abs(centres[row[-1], 1] - centres[index, 1]), default=None)
        if row is None or abs(centres[row[-1], 1] - centres[index, 1]) > 0.7:
            rows.append([index])
        else:
            row.append(index)
    return [placed for row in rows if (placed := _thirteen(np.array(row), indices))]


def _thirteen(row: Floats, indices: Marks) -> tuple[Floats, Floats] | None:
    """By the cards' centres; or, since half-covered indices misplace those, by the indices at one end alone."""
    is_upright = indices.first[row, 1] > 0
    for members, points in ((row, indices.centre), (row[is_upright], indices.point), (row[~is_upright], indices.point)):
        ordered = members[np.argsort(points[members, 0])]
        places = np.cumsum(np.diff(points[ordered, 0], prepend=-np.inf) > 0.17) - 1
        if places.max(initial=0) == 12:
            return ordered, places
    return None


def _suits(votes: Floats) -> Sequence[int]:
    """Each row has a suit of its own, even where two look alike to the namer."""
    choices = permutations(range(4), len(votes))
    default = votes.argmax(axis=1).tolist()  # of more than four rows
    return max(choices, key=lambda suits: votes[range(len(votes)), suits].sum(), default=default)


def _variations(crops: Image) -> Image:
    shifted = np.concatenate([np.roll(crops, shift, axis=(1, 2)) for shift in SHIFTS])
    softened = sum(np.roll(shifted, shift, axis=(1, 2)).astype(np.float32) for shift in SHIFTS) / len(SHIFTS)
    return np.concatenate([shifted, np.asarray(softened, np.uint8)])


def _directions(features: Floats) -> Floats:
    return np.asarray(features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-6))


def _correction(features: Floats, logits: Floats, labels: Floats) -> Floats:
    """Logistic regression on top of the namer's answers, which changes only what they get wrong."""
    wanted = np.eye(logits.shape[1])[labels]
    weights, speed = np.zeros((2, features.shape[1], logits.shape[1]))
    for _ in range(_STEPS):
        # einsum stays off the BLAS threads, which cost more than they give on matrices this small.
        errors = softmax(logits + np.einsum("nf,fc->nc", features, weights)) - wanted
        speed = 0.9 * speed - _RATE * (np.einsum("nf,nc->fc", features, errors) / len(labels) + _DECAY * weights)
        weights = weights + speed
    return np.asarray(weights)
