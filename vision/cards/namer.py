"""Names the indices that a survey found, and tells whether the picture is mirrored."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from kabal.vision.arrays import Floats, Image, length, project, sigmoid, similarity, softmax, unit
from kabal.vision.cards import tensors
from kabal.vision.cards.networks import Answering
from kabal.vision.cards.survey import Survey
from kabal.vision.errors import NoTableError
from kabal.vision.observation import LEGIBLE

_MIRROR = np.diag([-1.0, 1.0, 1.0])
_MIRRORED_IN_TRAINING = np.log(0.08 / 0.92)
_PIXELS, _RANK_HEAT, _SUIT_HEAT = (7, 12), (1.5, 1.1), (1.9, 1.15)  # temperatures, by pixels from rank to pip
_PAPER, _SHADE_HEAT = (60, 110), (2.0, 1.0)  # and by the paper's level: in deep shade, colour is mostly noise
_MOST_WHEN_GREY = 1.0  # nats against a suit
_SLANTS, _PLAIN_WHEN_TURNED = (-0.7, -0.35, 0.35, 0.7), 8.0  # radians, and a logit


@dataclass(frozen=True)
class Names:
    """One row for each index of a survey."""

    ranks: Floats  # (n, 13) logits
    suits: Floats  # (n, 4) logits
    genuine: Floats  # (n,) logits that it is an index at all
    jokers: Floats  # (n,) logits that it is a joker's
    features: Floats  # (n, 128), for learning an odd deck
    crops: Image

    @property
    def legible(self) -> int:
        """How many have a clear rank."""
        return int((softmax(self.ranks).max(axis=1) * sigmoid(self.genuine) > LEGIBLE).sum())


def name(network: Answering, survey: Survey) -> tuple[Survey, Names]:
    """The names, with the survey turned the right way round if it was mirrored."""
    return next(name_both_ways(network, survey))


def name_both_ways(network: Answering, survey: Survey) -> Iterator[tuple[Survey, Names]]:
    """As it is and mirrored, with the way that the namer believes in first."""
    if not len(survey.indices):
        raise NoTableError
    crops = _crops(survey)
    logits, features = network(tensors.namer_input(crops))
    weights = sigmoid(logits[:, tensors.IS_INDEX]) * survey.indices.score
    seems_mirrored = weights @ np.clip(logits[:, tensors.IS_MIRRORED] - _MIRRORED_IN_TRAINING, -4, 4) > 0
    for is_mirrored in (seems_mirrored, not seems_mirrored):
        if is_mirrored:
            mirrored, flipped = survey.through(_MIRROR), crops[:, :, ::-1]
            yield mirrored, _tempered(mirrored, flipped, *network(tensors.namer_input(flipped)))
        else:
            yield survey, _tempered(survey, crops, logits, features)


def _tempered(survey: Survey, crops: Image, logits: Floats, features: Floats) -> Names:
    ranks, suits, genuine = (logits[:, part] for part in (tensors.RANKS, tensors.SUITS, tensors.IS_INDEX))
    # The namer is surer than it has a right to be on photos, and most so of a pip that has few pixels.
    pixels = length(survey.indices.through(survey.to_frame).first)[:, None]
    paper = np.percentile(crops[:, ::4, ::4].max(axis=3), 80, axis=(1, 2))[:, None]
    ranks = ranks / np.interp(pixels, _PIXELS, _RANK_HEAT)
    suits = suits / np.interp(pixels, _PIXELS, _SUIT_HEAT) / np.interp(paper, _PAPER, _SHADE_HEAT)
    if has_no_colour(crops):  # the namer then takes red pips for black ones, and is sure of it
        suits = np.maximum(suits - suits.max(axis=1, keepdims=True), -_MOST_WHEN_GREY)
    return Names(ranks, suits, genuine, logits[:, tensors.IS_JOKER], features, crops)


def has_no_colour(crops: Image) -> bool:
    return bool(np.ptp(crops[:, ::4, ::4], axis=3).max() <= 1)


def with_slants(network: Answering, survey: Survey, names: Names) -> Survey:
    """The finder takes a slanted index for straighter than it is. Those that were not named are tried turned.

    It is the very same survey where none gains by it.
    """
    indices = survey.indices
    first, second, best = indices.first.copy(), indices.second.copy(), np.full(len(indices), _PLAIN_WHEN_TURNED)
    is_unnamed = (indices.score > 0.4) & (np.maximum(names.genuine, names.jokers) < _PLAIN_WHEN_TURNED / 2)
    for turn in (similarity(1, slant) for slant in _SLANTS if is_unnamed.any()):
        turned = replace(indices, first=project(turn, indices.first), second=project(turn, indices.second))
        crops = _crops(replace(survey, indices=turned))[is_unnamed]
        genuine = np.full(len(indices), -np.inf)
        genuine[is_unnamed] = network(tensors.namer_input(crops))[0][:, tensors.IS_INDEX]
        better, best = genuine > best, np.maximum(genuine, best)
        first[better], second[better] = turned.first[better], turned.second[better]
    if best.max() == _PLAIN_WHEN_TURNED:
        return survey
    return replace(survey, indices=replace(indices, first=first, second=second))


def _crops(survey: Survey) -> Image:
    indices = survey.indices
    # A deck's indices are all one size, which helps where the pip is covered.
    sizes = length(indices.first)
    usual = np.median(sizes[indices.score >= np.median(indices.score)])
    drops = unit(indices.first) * (0.4 * sizes + 0.6 * usual)[:, None]
    matrices = (survey.to_picture @ tensors.crop_matrix(*place) for place in zip(indices.point, drops, strict=True))
    return np.stack([tensors.cut(survey.picture, matrix) for matrix in matrices])
