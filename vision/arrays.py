"""Names for the arrays that the stages pass around, and the plane geometry that they share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs give no element type, so these names say what the checker cannot.
Image = NDArray[Any]  # (height, width, 3) bytes, in OpenCV's BGR order
Floats = NDArray[Any]

HALF_TURN = np.diag([-1.0, -1.0, 1.0])


def project(matrix: Floats, points: Floats) -> Floats:
    """Sends points (..., 2) through a 3x3 homography."""
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def similarity(scale: float = 1.0, angle: float = 0.0, x: float = 0.0, y: float = 0.0) -> Floats:
    """Scales, turns clockwise by `angle` radians, then shifts."""
    cos, sin = scale * np.cos(angle), scale * np.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0.0, 0.0, 1.0]])


def inside(points: Floats, size: tuple[int, int]) -> Floats:
    return np.asarray(((points >= 0) & (points < size)).all(axis=-1))


def sampled(mask: Image, shares: Floats) -> Floats:
    """Its values at points (..., 2) that are given in shares of its width and height."""
    cells = (np.clip(shares, 0, 0.999) * mask.shape[1::-1]).astype(int)
    return np.asarray(mask[cells[..., 1], cells[..., 0]])


def length(vectors: Floats) -> Floats:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def cross(first: Floats, second: Floats) -> Floats:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(length(vectors), 1e-9)[..., None])


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=np.float64)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def groups_of(linked: Floats) -> list[Floats]:
    """The numbers in each group that the links, (n, n) and one way or both, hold together."""
    labels, linked = np.arange(len(linked)), linked | linked.T | np.eye(len(linked), dtype=bool)
    while ((lowest := np.where(linked, labels, len(labels)).min(axis=1, initial=len(labels))) != labels).any():
        labels = lowest
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]
