"""Small copies of frames, and the grid of cells on which they are compared."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, similarity

SIDE, CELL = 384, 6  # pixels
RIM = 0.08  # of the picture's long side
_SLACK = 0.2  # of an edge's contrast, which a little shake or blur changes
_SHADE = 2.2  # the most by which a shadow or a lamp's flicker changes the light
_AROUND = np.ones((3, 3), np.uint8)
BURNT = 242  # a level at which a colour is as good as lost


def thumbnail(picture: Image) -> Image:
    scale = SIDE / max(picture.shape)
    size = [max(round(side * scale / CELL), 1) * CELL for side in picture.shape[1::-1]]
    return cv2.pyrDown(cv2.resize(picture, [2 * side for side in size]))


def scaling(source: tuple[int, ...], target: tuple[int, ...]) -> Floats:
    """From the pixels of a picture of one shape, to those of its thumbnail."""
    y, x = np.divide(target[:2], source[:2])
    return np.array([[x, 0, x / 2 - 0.25], [0, y, y / 2 - 0.25], [0, 0, 1]])


def brightest(small: Image) -> float:
    return _level(small, 0.98)


def detail(small: Image, cells: Floats) -> float:
    """It grows as a camera finds its focus and exposure."""
    edges = cv2.convertScaleAbs(cv2.Laplacian(cv2.extractChannel(small, 1), cv2.CV_16S))
    return cv2.mean(edges, in_pixels(cells).astype(np.uint8))[0]


def _level(picture: Image, share: float) -> float:
    """That so much of it lies below. It is asked often, and NumPy's percentile is slow."""
    sample = picture[::8, ::8].ravel()
    return float(np.searchsorted(np.bincount(sample).cumsum(), share * len(sample)))


def differs(first: Image, second: Image, where: Floats | None = None) -> Floats:
    """Which cells differ by more than noise, exposure, white balance, soft shade and a little blur can explain.

    With `where`, only those cells are asked about.
    """
    gains = _gains(first, second)
    # The darker is brightened, so that it burns out where the other has.
    first, second = _amplified(first, 1 / gains), _amplified(second, gains)
    difference, light = _distance(first, second), brightest(first)
    limit = max(0.11 * light, min(4 * _level(difference, 0.5) + 4, max(0.16 * light, 14)))
    asked = True if where is None else where
    if not (cells := _crowded(difference, limit) & asked).any():
        return np.asarray(cells)
    greys = [cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (first, second)]
    lit, was_lit = (cv2.boxFilter(grey, cv2.CV_32F, (7, 7)) + 2 for grey in greys)
    shade = np.clip(lit / was_lit, 1 / _SHADE, _SHADE)
    shaded = cv2.multiply(second, cv2.merge([shade] * 3), dtype=cv2.CV_8U)
    edges = cv2.max(*(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, _AROUND) for grey in greys))
    difference = cv2.addWeighted(cv2.min(difference, _distance(first, shaded)), 1, edges, -_SLACK, 0)
    return np.asarray(_crowded(difference, limit) & asked)


def _gains(first: Image, second: Image) -> Floats:
    """The median ratio in each colour. Bright parts count most, since a black cloth says nothing of the exposure."""
    new, old = (picture[3::11, 3::11].reshape(-1, 3).T + np.float32(1) for picture in (first, second))
    weights = np.minimum(new, old) * np.where(np.maximum(new, old) < BURNT, 1, 0.01)
    order = np.argsort(new / old)
    ratios, weights = (np.take_along_axis(part, order, axis=1) for part in (new / old, weights**2))
    return np.asarray(ratios[range(3), (weights.cumsum(axis=1) < weights.sum(axis=1, keepdims=True) / 2).sum(axis=1)])


def _amplified(picture: Image, gains: Floats) -> Image:
    return picture if gains.max() < 1.02 else cv2.transform(picture, np.diag(np.maximum(gains, 1)))


def _distance(first: Image, second: Image) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(first, second))
    return cv2.max(cv2.max(blue, green), red)


def _crowded(difference: Image, limit: float) -> Floats:
    strong = cv2.threshold(difference, limit, 255, cv2.THRESH_BINARY)[1]
    cells = cv2.resize(strong, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)
    return np.asarray(cells > 2.5 * 255 / CELL**2)


def in_pixels(cells: Floats) -> Floats:
    return cells.repeat(CELL, axis=1).repeat(CELL, axis=0)


def grown(cells: Floats, by: int = 1) -> Floats:
    return np.asarray(cv2.dilate(cells.astype(np.uint8), _AROUND, iterations=by) > 0)


def joined(cells: Floats, seeds: Floats, least: int = 1) -> Floats:
    """The patches of `cells` that hold so many of the `seeds`."""
    count, patches = cv2.connectedComponents(cells.astype(np.uint8))
    return np.asarray((np.bincount(patches[cells & seeds], minlength=count) >= least)[patches.astype(int)])


def without_specks(cells: Floats, least: int = 3) -> Floats:
    """Leaves out what is as small as a glint."""
    return np.asarray(cells & joined(grown(cells), cells, least)) if cells.any() else cells


def inner(shape: tuple[int, ...], rim: float = RIM) -> Floats:
    """All but the picture's edge, where knees and neighbours show."""
    cells, breadth = np.zeros(shape[:2], bool), round(rim * max(shape))
    cells[breadth:-breadth, breadth:-breadth] = True
    return cells


def outermost(shape: tuple[int, ...]) -> Floats:
    return ~inner(shape, 1 / max(shape))


def carried(cells: Floats, matrix: Floats, beyond: float = 0.0) -> Floats:
    """A value for each cell, sent through a homography between thumbnails."""
    to_pixels = similarity(CELL, 0, (CELL - 1) / 2, (CELL - 1) / 2)
    between = np.linalg.inv(to_pixels) @ matrix @ to_pixels
    moved = cv2.warpPerspective(
        cells.astype(np.float64), between, cells.shape[::-1], flags=cv2.INTER_NEAREST, borderValue=(beyond,)
    )
    return moved.astype(cells.dtype)
