"""Finds the table's plane from the cards alone: seen from above, they are all one rectangle."""

import numpy as np

from kabal.vision.arrays import Floats, length, project, similarity, unit
from kabal.vision.cards.finder import Marks

CARD_HEIGHT = 1.44  # in card widths, between poker and bridge size
_SCATTER = 0.05  # of the finder's lengths and right angles
_LEAST_DEPTH = 0.3  # a fit may not put the horizon among the cards
_FAR, _MANY, _INDEX_TRUST = 1.3, 10, 0.3  # card widths from any end; indices so far off; and their weight


def fit_plane(ends: Marks, indices: Marks) -> Floats:
    """A homography to coordinates in which a card is one wide, and stands upright or upside down.

    Where no end shows, as along a sideways fan, it goes by the indices: they are all of one size and parallel.
    """
    width = 2 * np.median(length(ends.first))
    middle = np.median(ends.point, axis=0)
    centred = similarity(1 / width) @ similarity(1, 0, *-middle)
    ends, indices = ends.through(centred), indices.through(centred)
    if (length(indices.point[:, None] - ends.point) > _FAR).all(axis=1).sum() < _MANY:
        indices = indices[:0]
    centres, measured = _centres(ends)
    points = np.stack([ends.point, ends.point + ends.first, centres])
    # Where the finder has to guess at a card's far end, it guesses that the camera is not tilted.
    depth_trust = np.where(measured, 1, 0.04 if measured.sum() >= 6 else 0.5)
    trust = np.concatenate([0.5 + 0.5 * measured, depth_trust, depth_trust]) * np.tile(ends.score, 3)
    trust = np.concatenate([trust, np.full(3 * len(indices), _INDEX_TRUST)])

    def matrix(shape: Floats) -> Floats:
        return np.array([[np.exp(shape[0]), shape[2], 0], [0, np.exp(shape[1]), 0], [shape[3], shape[4], 1]])

    def misfits(shape: Floats) -> Floats:
        point, corner, centre = project(matrix(shape), points)
        across, down = corner - point, centre - point
        sizes = np.log(np.stack([2 * length(across), 2 * length(down) / CARD_HEIGHT]) + 1e-6)
        slants = (unit(across) * unit(down)).sum(axis=1)
        return np.asarray(np.concatenate([*sizes, slants, *_unlikeness(indices, matrix(shape))]) / _SCATTER)

    shape, stiffness = np.zeros(5), np.diag(1 / np.array([1, 1, 0.5, 0.04, 0.1]) ** 2)
    for tolerance in (12, 6, 3, 2, 2):
        misfit = misfits(shape)
        slopes = np.stack([misfits(shape + step) - misfit for step in np.eye(5) * 1e-5], axis=1) / 1e-5
        weighted = slopes.T * (trust / (1 + (misfit / tolerance) ** 2))
        better = shape - np.linalg.solve(weighted @ slopes + stiffness, weighted @ misfit + stiffness @ shape)
        if (ends.point @ better[3:] + 1).min() < _LEAST_DEPTH:
            better[3:] = shape[3:]
        shape = better

    down = unit(ends.through(matrix(shape)).first) @ (1j, -1)
    axis = (down**2 * ends.score).sum()  # doubled angles, since a card has no up or down
    axis = (down**2 * ends.score)[(down**2 * axis.conjugate()).real >= 0.8 * abs(axis)].sum() or axis
    return np.asarray(similarity(1, np.angle(-axis) / -2) @ matrix(shape) @ centred)


def _unlikeness(indices: Marks, matrix: Floats) -> list[Floats]:
    """How each differs from the others: in its size, in its way to the card's middle line, and in its direction."""
    if not len(indices):
        return []
    indices = indices.through(matrix)
    down = unit(indices.first)
    sizes = np.log(np.stack([length(indices.first), abs((indices.second * down).sum(axis=1))]) + 1e-6)
    doubled = (down @ (1, 1j)) ** 2
    return [*(sizes - np.median(sizes, axis=1, keepdims=True)), np.angle(doubled / doubled.sum()) / 2]


def _centres(ends: Marks) -> tuple[Floats, Floats]:
    """Each end's card centre, and whether it was measured between two ends that face each other."""
    inward, apart = unit(ends.second), ends.point - ends.point[:, None]
    distance = length(apart)
    ahead = (unit(apart) * inward[:, None]).sum(axis=2) > 0.88
    plausible = abs(np.log((distance + 1e-6) / (2 * length(ends.second)[:, None]))) < 0.55
    alike = (ends.back > 0.5) == (ends.back > 0.5)[:, None]
    facing = ahead & ahead.T & plausible & plausible.T & alike & (ends.shown + ends.shown[:, None] > 1)
    opposite = np.where(facing, distance, np.inf).argmin(axis=1)
    measured = facing.any(axis=1) & (opposite[opposite] == np.arange(len(ends)))
    return np.where(measured[:, None], (ends.point + ends.point[opposite]) / 2, ends.centre), measured
