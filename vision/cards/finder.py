"""Finds the corner indices and the card ends in a picture."""

from dataclasses import dataclass, fields, replace

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, length, project, sigmoid
from kabal.vision.cards import tensors
from kabal.vision.cards.networks import Answering

_FAINTEST = 0.12
_MOST_CELLS = 2500


@dataclass(frozen=True)
class Marks:
    """Things of one family that were found, in parallel arrays."""

    score: Floats
    back: Floats  # the chance that an end belongs to a face-down card
    point: Floats  # an index's rank, or an end's middle
    first: Floats  # from there to the index's pip, or to the end's corner
    second: Floats  # from there to the card's centre
    shown: Floats  # the share of the card that nothing lies on

    def __len__(self) -> int:
        return len(self.score)

    def __getitem__(self, chosen: Floats | slice) -> "Marks":
        return Marks(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def __add__(self, more: "Marks") -> "Marks":
        return Marks(
            *(np.concatenate([getattr(marks, field.name) for marks in (self, more)]) for field in fields(self))
        )

    @property
    def centre(self) -> Floats:
        return np.asarray(self.point + self.second)

    def through(self, matrix: Floats) -> "Marks":
        point = project(matrix, self.point)
        first, second = (project(matrix, self.point + vector) - point for vector in (self.first, self.second))
        return replace(self, point=point, first=first, second=second)


def find(network: Answering, picture: Image) -> tuple[Marks, Marks]:
    """The indices and the ends, in the picture's pixels."""
    below, beside = (-side % tensors.FINDER_MULTIPLE for side in picture.shape[:2])
    padded = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_CONSTANT)
    grid = network(tensors.finder_input(padded[None]))[0][0]
    index, face, back = sigmoid(grid[[tensors.INDEX_SCORE, tensors.FACE_SCORE, tensors.BACK_SCORE]])
    return (
        _gather(index, np.zeros_like(index), grid[tensors.INDEX_SHAPE], (6.5, 6.5)),
        _gather(np.minimum(face + back, 1), back / (face + back + 1e-9), grid[tensors.END_SHAPE], (20, 4.5)),
    )


def _gather(scores: Floats, back: Floats, shapes: Floats, reach: tuple[float, float]) -> Marks:
    """Merges the cells that point at one spot. `reach` is how far off they may be, sideways and lengthways."""
    rows, columns = np.nonzero(scores > _FAINTEST)
    order = np.argsort(-scores[rows, columns])[:_MOST_CELLS]
    rows, columns = rows[order], columns[order]
    score, shape = scores[rows, columns], shapes[:, rows, columns].T
    points = (np.stack([columns, rows], axis=1) + 0.5 + shape[:, :2]) * tensors.STRIDE - 0.5
    values = np.column_stack([back[rows, columns], points, shape[:, 2:6] * tensors.REACH, sigmoid(shape[:, 6])])
    merged, free = [], np.ones(len(score), bool)
    for cell in range(len(score)):
        if not free[cell]:
            continue
        size = float(length(values[cell, 5:7]))
        x, y = values[cell, 5:7] / max(size, 1e-6)
        offsets = (points - points[cell]) @ np.array([[y, x], [-x, y]]) / reach
        facing = values[:, 5:7] @ (x, y) >= 0
        near = free & (length(offsets) < np.clip(size / 57, 0.6, 1.6))
        free &= ~near
        weights = score[near & facing] ** 2
        merged.append([score[cell], *(weights @ values[near & facing] / weights.sum())])
    found = np.array(merged).reshape(-1, 9)
    return Marks(found[:, 0], found[:, 1], found[:, 2:4], found[:, 4:6], found[:, 6:8], found[:, 8])
