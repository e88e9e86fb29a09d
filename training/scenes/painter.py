"""Paints laid cards as a camera sees them."""

from collections.abc import Sequence

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, length, project, similarity
from training.decks.deck import MARGIN, Deck
from training.decks.ink import HEIGHT, WIDTH
from training.scenes.layout import Laid

_SPRITE = np.array([WIDTH, HEIGHT]) + 2 * MARGIN
_SPRITE_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * _SPRITE - MARGIN


def card_to_table(laid: Laid, aspect: float) -> Floats:
    """From the pixels of a card's picture to the table."""
    centred = np.array([[1 / WIDTH, 0, -0.5], [0, aspect / HEIGHT, -aspect / 2], [0, 0, 1]])
    return np.asarray(similarity(1, laid.angle, laid.x, laid.y) @ centred)


def perspective(tilt: float, towards: float, distance: float) -> Floats:
    """The table around its origin, from `distance` card widths away, leaning `tilt` radians."""
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    return np.asarray(similarity(1, towards) @ lean @ similarity(1, -towards))


def paint(picture: Image, deck: Deck, cards: Sequence[Laid], view: Floats) -> list[Laid]:
    """Paints onto `picture`, which `view` sends the table to. Returns the cards that came into it."""
    canvas = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)
    painted = []
    for laid in cards:
        to_picture = view @ card_to_table(laid, deck.aspect)
        corners = project(to_picture, _SPRITE_CORNERS)
        left, top = np.maximum(corners.min(axis=0), 0).astype(int)
        right, bottom = np.minimum(corners.max(axis=0) + 1, picture.shape[1::-1]).astype(int)
        if right <= left or bottom <= top:
            continue
        sprite = deck.sprite(laid.card, float(length(corners[1] - corners[0])) * WIDTH / _SPRITE[0])
        across, down = _SPRITE / sprite.shape[1::-1]
        from_sprite = np.array([[across, 0, across / 2 - MARGIN], [0, down, down / 2 - MARGIN], [0, 0, 1]])
        matrix = similarity(1, 0, -left, -top) @ to_picture @ from_sprite
        card = cv2.warpPerspective(sprite, matrix, (right - left, bottom - top))
        clear = cv2.merge([cv2.bitwise_not(cv2.extractChannel(card, 3))] * 4)
        part = canvas[top:bottom, left:right]
        # No two cards lie quite flat, so each catches the light a little differently.
        light = 1 - 0.06 * (laid.x * 977 % 1)
        part[:] = cv2.addWeighted(card, light, cv2.multiply(part, clear, scale=1 / 255), 1, 0)
        painted.append(laid)
    picture[:] = cv2.cvtColor(canvas, cv2.COLOR_BGRA2BGR)
    return painted


def uncovered(points: Floats, above: Sequence[Laid], aspect: float) -> Floats:
    """Which points (n, 2) of the table none of the cards `above` lies on."""
    if not above:
        return np.ones(len(points), bool)
    x, y, angle = np.array([(laid.x, laid.y, laid.angle) for laid in above]).T
    dx, dy = points[:, :1] - x, points[:, 1:] - y
    across, down = dx * np.cos(angle) + dy * np.sin(angle), dy * np.cos(angle) - dx * np.sin(angle)
    return np.asarray(~((abs(across) < 0.5) & (abs(down) < aspect / 2)).any(axis=1))
