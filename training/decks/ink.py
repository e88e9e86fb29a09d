"""Masks of ink (bytes, 255 where it lies), and printing with them."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image

WIDTH, HEIGHT = 180, 252  # of every card's picture


def trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect((mask > 100).astype(np.uint8))
    return mask[y : y + height, x : x + width] if width else mask


def sized(mask: Image, width: float, height: float) -> Image:
    return cv2.resize(mask, (max(round(width), 2), max(round(height), 2)), interpolation=cv2.INTER_AREA)


def beside(left: Image, right: Image, gap: int, raised: bool = False) -> Image:
    """Two glyphs as one, on a common foot line, or with their tops level if `raised`."""
    height = max(len(left), len(right))
    both = np.zeros((height, left.shape[1] + gap + right.shape[1]), np.uint8)
    both[height - len(left) :, : left.shape[1]] = left
    top = 0 if raised else height - len(right)
    both[top : top + len(right), -right.shape[1] :] = right
    return both


def stamp(picture: Image, mask: Image, x: float, y: float, colour: Floats) -> None:
    """Prints a mask with its centre at (x, y), moved inside the picture if need be."""
    mask = mask[: picture.shape[0], : picture.shape[1]]
    height, width = mask.shape
    left = min(max(round(x - width / 2), 0), picture.shape[1] - width)
    top = min(max(round(y - height / 2), 0), picture.shape[0] - height)
    part = picture[top : top + height, left : left + width]
    part[:] = part + (colour - part) * (mask[..., None] * np.float32(1 / 255))


def stamp_both_ends(picture: Image, mask: Image, x: float, y: float, colour: Floats) -> None:
    stamp(picture, mask, x, y, colour)
    stamp(picture, mask[::-1, ::-1], WIDTH - x, HEIGHT - y, colour)
