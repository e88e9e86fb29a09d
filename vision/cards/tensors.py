"""What goes into and comes out of the networks that see cards. Training and reading both take it from here."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image

STRIDE = 8  # pixels to a cell of the finder's grid
FINDER_MULTIPLE = 32  # the finder's input sides are multiples of this
CARD_PIXELS = 80  # the card width at which the finder is at its best
REACH = 32.0  # pixels to a unit of the finder's vectors

# The finder's channels. It finds two things: corner indices, and card ends (short edges).
INDEX_SCORE, FACE_SCORE, BACK_SCORE = 0, 1, 2
# Each has a point (in cells), two vectors (in REACH), and how much of its card shows (a logit).
INDEX_SHAPE = slice(3, 10)  # the rank's centre; down to the pip; to the card's centre
END_SHAPE = slice(10, 17)  # the edge's middle; along it to a corner; to the card's centre
FINDER_CHANNELS = 17

CROP_WIDTH, CROP_HEIGHT = 48, 40
CROP_RANK = (23.5, 12.0)  # where the rank's centre lies in a crop
CROP_DROP = 14.0  # how far below it the pip's centre lies

# The namer's logits.
RANKS, SUITS, IS_INDEX, IS_MIRRORED, IS_JOKER = slice(0, 13), slice(13, 17), 17, 18, 19
NAMER_CHANNELS = 20

# The pip network sees a card's end, as far as past its middle, at CARD_PIXELS.
END_SIZE = (88, 72)
END_EDGE = (43.5, 4.0)  # where the middle of the card's short edge lies
_MARGIN = 19

# The back network sees a column from its first face outward, and answers with a logit for each count.
STRIP_SIZE = (56, 256)
STRIP_EDGE = (27.5, 241.5)  # where the middle of that face's far edge lies
STRIP_PIXELS = (38, 60)  # to a card's width, across and along
COUNTS = 9


def finder_input(pictures: Image) -> Floats:
    """(n, height, width, 3) bytes as the finder takes them."""
    return np.multiply(pictures.transpose(0, 3, 1, 2), np.float32(1 / 255), dtype=np.float32)


def crop_matrix(rank: Floats, drop: Floats) -> Floats:
    """From a crop's pixels to those in which the rank lies at `rank`, and the pip at `rank + drop`."""
    return placing(np.array(CROP_RANK), rank, drop / CROP_DROP)


def placing(pixel: Floats, point: Floats, down: Floats) -> Floats:
    """The matrix that sends `pixel` to `point`, and one pixel down to the vector `down`."""
    x, y = down
    matrix = np.array([[y, x, 0.0], [-x, y, 0.0], [0.0, 0.0, 1.0]])
    matrix[:2, 2] = point - matrix[:2, :2] @ pixel
    return matrix


def cut(picture: Image, matrix: Floats, size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT)) -> Image:
    """The part of a picture that `matrix` sends the result's pixels to."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def namer_input(crops: Image) -> Floats:
    return _balanced(crops, crops[:, 4:32:2, 16:32])


def pips_input(ends: Image, body_alone: Floats | bool = False) -> Floats:
    """With `body_alone`, for all or for each, the margins where the indices lie are left blank."""
    pixels = _balanced(ends, ends[:, 7:31:2, 7:81:2])
    chosen = np.broadcast_to(body_alone, len(ends))
    pixels[chosen, ..., :_MARGIN] = pixels[chosen, ..., -_MARGIN:] = 0
    return pixels


def backs_input(strips: Image) -> Floats:
    """In logarithms, so that the edges between black backs count for as much as those between pale ones."""
    levels = np.log(strips.transpose(0, 3, 1, 2) + np.float32(20))
    return np.asarray(2 * (levels - levels[:, :, -64:, 12:-12].mean(axis=(2, 3), keepdims=True)))


def _balanced(crops: Image, printed: Image) -> Floats:
    """Balances white and contrast by each crop's `printed` part, which takes out lamps and shade."""
    pixels = crops.transpose(0, 3, 1, 2).astype(np.float32)
    levels = np.sort(printed.transpose(0, 3, 1, 2).reshape(len(crops), 3, -1).astype(np.float32))
    paper = levels[:, :, levels.shape[2] * 7 // 8, None, None] + 4
    ink = levels[:, :, levels.shape[2] // 25, None, None] + 4
    contrast = np.maximum(1 - (ink / paper).min(axis=1, keepdims=True), 0.12)
    return np.asarray(np.clip((1 - (pixels + 4) / paper) / contrast, -1, 2), dtype=np.float32)
