"""Names the indices that a survey found, and tells whether the picture is mirrored."""

from dataclasses import dataclass

import numpy as np

from kabal.vision import tensors
from kabal.vision.arrays import Floats, length, sigmoid, unit
from kabal.vision.networks import Network
from kabal.vision.survey import Survey

_MIRROR = np.diag([-1.0, 1.0, 1.0])
_MIRRORED_IN_TRAINING = np.log(0.08 / 0.92)


@dataclass(frozen=True)
class Names:
    """One row for each index of a survey."""

    ranks: Floats  # (n, 13) logits
    suits: Floats  # (n, 4) logits
    genuine: Floats  # (n,) logits that it is an index at all
    features: Floats  # (n, 128), for learning an odd deck


def name(network: Network, survey: Survey) -> tuple[Survey, Names]:
    """The names, with the survey turned the right way round if it was mirrored."""
    logits, features = _run(network, survey)
    weights = sigmoid(logits[:, tensors.IS_INDEX]) * survey.indices.score
    if weights @ np.clip(logits[:, tensors.IS_MIRRORED] - _MIRRORED_IN_TRAINING, -4, 4) > 0:
        survey = survey.through(_MIRROR)
        logits, features = _run(network, survey)
    return survey, Names(logits[:, tensors.RANKS], logits[:, tensors.SUITS], logits[:, tensors.IS_INDEX], features)


def _run(network: Network, survey: Survey) -> list[Floats]:
    indices = survey.indices
    if not len(indices):
        return [np.zeros((0, tensors.NAMER_CHANNELS)), np.zeros((0, 0))]
    # A deck's indices are all one size, which helps where the pip is covered.
    sizes = length(indices.first)
    usual = np.median(sizes[indices.score >= np.median(indices.score)])
    drops = unit(indices.first) * (0.4 * sizes + 0.6 * usual)[:, None]
    matrices = (survey.to_picture @ tensors.crop_matrix(*place) for place in zip(indices.point, drops, strict=True))
    crops = np.stack([tensors.cut(survey.picture, matrix) for matrix in matrices])
    return network(tensors.namer_input(crops))
