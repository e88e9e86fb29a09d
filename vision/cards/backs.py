"""Asks the back network what lies under each column's first face."""

from collections.abc import Sequence

import numpy as np

from kabal.vision.arrays import Floats, sigmoid, softmax, unit
from kabal.vision.cards import tensors
from kabal.vision.cards.networks import Answering
from kabal.vision.cards.piles import Heap
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.cards.spread import Beneath
from kabal.vision.cards.survey import Survey

_SCALES = (1.0, 0.96, 0.92)  # as it was trained; thin fans alias differently at each
_STRAIGHT = (0, 0.8)  # a short column's lean is mostly the finder's error


def strip_matrix(edge: Floats, down: Floats) -> Floats:
    """From the back network's pixels to the table's plane, for a face whose far edge lies at `edge`."""
    pixels = np.array(tensors.STRIP_PIXELS)
    return np.asarray(tensors.placing(tensors.STRIP_EDGE / pixels, edge, down) @ np.diag([*1 / pixels, 1]))


def beneath(network: Answering, survey: Survey, to_frame: Floats, columns: Sequence[Heap]) -> Beneath:
    to_picture, strips = survey.to_picture @ np.linalg.inv(survey.to_frame) @ to_frame, []
    for column in columns:
        first = (column.faces or column.backs[-1:])[0].centre
        down = unit(first - column.head + _STRAIGHT)
        matrices = (to_picture @ strip_matrix(first - down * CARD_HEIGHT / 2, down * scale) for scale in _SCALES)
        strips.append([tensors.cut(survey.picture, matrix, tensors.STRIP_SIZE) for matrix in matrices])
    cuts = map(tensors.backs_input, np.stack(strips, axis=1))
    ways = [network(pixels[..., ::side].copy()) for pixels in cuts for side in (1, -1)]
    counts, covered = np.mean([way[0] for way in ways], axis=0), (ways[0][2] + ways[1][2]) / 2
    # Where no card is turned up, the last back stood in for the face.
    unturned = [int(not column.faces) for column in columns]
    return Beneath(np.array([*map(np.roll, softmax(counts), unturned)]), sigmoid(covered))
