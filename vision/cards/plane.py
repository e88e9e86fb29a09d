"""Finds the table's plane from the cards alone: seen from above, they are all one rectangle."""

import numpy as np

from kabal.vision.arrays import Floats, length, project, similarity, unit
from kabal.vision.cards.finder import Marks

CARD_HEIGHT = 1.44  # in card widths, between poker and bridge size
_SCATTER = 0.05  # of the finder's lengths and right angles
_LEAST_DEPTH = 0.3  # a fit may not put the horizon among the cards


def fit_plane(ends: Marks) -> Floats:
    """A homography to coordinates in which a card is one wide, and stands upright or upside down."""
    width = 2 * np.median(length(ends.first))
    middle = np.median(ends.point, axis=0)
    centred = similarity(1 / width) @ similarity(1, 0, *-middle)
    ends = ends.through(centred)
    centres, measured = _centres(ends)
    points = np.stack([ends.point, ends.point + ends.first, centres])
    # Where the finder has to guess at a card's far end, it guesses that the camera is not tilted.
    depth_trust = np.where(measured, 1, 0.04 if measured.sum() >= 6 else 0.5)
    trust = np.concatenate([0.5 + 0.5 * measured, depth_trust, depth_trust]) * np.tile(ends.score, 3)

    def matrix(shape: Floats) -> Floats:
        return np.array([[np.exp(shape[0]), shape[2], 0], [0, np.exp(shape[1]), 0], [shape[3], shape[4], 1]])

    def misfits(shape: Floats) -> Floats:
        point, corner, centre = project(matrix(shape), points)
        across, down = corner - point, centre - point
        sizes = np.log(np.stack([2 * length(across), 2 * length(down) / CARD_HEIGHT]) + 1e-6)
        return np.asarray(np.concatenate([*sizes, (unit(across) * unit(down)).sum(axis=1)]) / _SCATTER)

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
