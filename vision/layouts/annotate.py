"""Draws a reading onto its picture."""

import math
from collections.abc import Collection

import cv2
import numpy as np

from kabal.rules import Card
from kabal.vision.arrays import Floats, Image
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import Face

_SURE, _DOUBT, _FOUL, _PILE = (60, 135, 20), (0, 130, 215), (40, 30, 200), (60, 50, 40)
_LONG_SIDE = 1600


def annotate(picture: Image, reading: AnyReading, fouled: Collection[Card] = ()) -> Image:
    """Doubts get a `?` and fouls a `!`, so that colour is not the only sign."""
    scale = _LONG_SIDE / max(picture.shape)
    canvas = cv2.resize(
        picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    widths = [math.dist(face.corners[0], face.corners[1]) for face in reading.faces]
    width = scale * float(np.median(widths or [80]))
    for face in reading.faces:
        _card(canvas, face, np.array(face.corners) * scale, width, face.card in fouled)
    for pile, title in reading.titled():
        if pile.place:
            _label(
                canvas,
                title,
                np.multiply(pile.place, scale) - np.multiply(reading.towards_player, 0.86 * width),
                width,
                _PILE,
            )
    return canvas


def _card(canvas: Image, face: Face, corners: Floats, width: float, fouled: bool) -> None:
    colour = _FOUL if fouled else _SURE if face.sure else _DOUBT
    name = str(face.card or "?").replace("T", "10") + ("!" if fouled else "" if face.sure else "?")
    top = (corners[0] + corners[1]) / 2
    _label(canvas, name, top + 0.11 * (corners[3] - corners[0]), width, colour)


def _label(canvas: Image, text: str, centre: Floats, card_width: float, colour: tuple[int, int, int]) -> None:
    font, size = cv2.FONT_HERSHEY_DUPLEX, max(card_width / 170, 0.4)
    (wide, high), _ = cv2.getTextSize(text, font, size, 1)
    x, y = round(centre[0] - wide / 2), round(centre[1] + high / 2)
    cv2.rectangle(canvas, (x - 3, y - high - 1), (x + wide + 3, y + 4), colour, -1)
    cv2.putText(canvas, text, (x, y), font, size, (255, 255, 255), 1, cv2.LINE_AA)
