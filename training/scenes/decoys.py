"""Cloths and things of a card's size, in which a finder is apt to see cards."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, similarity
from training.chance import Chance

_PIXELS = 64  # to a card's width, as they are drawn


def loud_cloth(chance: Chance, view: Floats, size: tuple[int, int]) -> Image:
    """Stripes, checks, boards, tiles or flowers, on the table that `view` shows."""
    palette = [chance.colour(170, 255), *(chance.colour() * chance.uniform(0.3, 1) for _ in range(3))]
    repeat = chance.choice([_stripes, _checks, _boards, _flowers, _flowers])(chance, palette)
    turn = chance.choice([0, np.pi / 2, chance.uniform(0, 6.3)]) + chance.gauss(0, 0.05)
    matrix = view @ similarity(chance.spread(0.5, 2) / _PIXELS, turn)
    return cv2.warpPerspective(cv2.convertScaleAbs(repeat), matrix, size, borderMode=cv2.BORDER_WRAP)


def _stripes(chance: Chance, palette: list[Floats]) -> Floats:
    colours = [palette[0] if n % 2 else chance.choice(palette) for n in range(chance.choice([2, 2, 4, 8]))]
    return np.repeat(np.array(colours), [round(chance.spread(3, 70)) for _ in colours], axis=0)[:, None]


def _checks(chance: Chance, palette: list[Floats]) -> Floats:
    stripes = _stripes(chance, palette)
    crossing = stripes.transpose(1, 0, 2)
    return np.asarray((stripes + crossing) / 2 if chance.odds(0.7) else np.minimum(stripes, crossing))


def _boards(chance: Chance, palette: list[Floats]) -> Floats:
    colour = chance.choice([palette[1], np.array([0.45, 0.7, 1]) * chance.uniform(70, 230)])
    breadth, seam = chance.randint(25, 110), colour * chance.choice([0.3, 0.6, 1.5])
    reach = breadth * chance.choice([1, 2, 5])
    boards = []
    for _ in range(4):
        grain = cv2.resize(chance.arrays().uniform(0.85, 1.1, (12, 2)), (reach, breadth)) * chance.uniform(0.8, 1.1)
        board = grain[..., None] * colour
        board[:2] = board[:, :2] = seam
        boards.append(np.roll(board, chance.randrange(reach) * (reach > breadth), axis=1))
    return np.vstack(boards)


def _flowers(chance: Chance, palette: list[Floats]) -> Floats:
    side = chance.randint(60, 200)
    cloth = np.full((3 * side, 3 * side, 3), palette.pop(chance.choice([0, 0, 1])), np.uint8)
    for _ in range(chance.randint(4, 30)):
        x, y, size = chance.randrange(side, 2 * side), chance.randrange(side, 2 * side), chance.randint(3, 26)
        colour, petals = chance.choice(palette).tolist(), chance.choice([1, 1, 3, 5, 6])
        for turn in np.arange(petals) * 2 * np.pi / petals + chance.uniform(0, 6.3):
            middle = round(x + size * np.cos(turn)), round(y + size * np.sin(turn))
            cv2.ellipse(cloth, middle, (size, size // 2), float(np.degrees(turn)), 0, 360, colour, -1, cv2.LINE_AA)
        cv2.circle(cloth, (x, y), size // 3, chance.choice(palette).tolist(), -1, cv2.LINE_AA)
    return cloth[side : 2 * side, side : 2 * side]


def add_decoy(chance: Chance, picture: Image, view: Floats, x: float, y: float) -> None:
    """A slip of paper, a phone or a keyboard, at that place on the table."""
    thing = chance.choice([_slip, _slip, _slip, _phone, _keyboard])(chance)
    turn = chance.choice([chance.gauss(0, 0.08), chance.gauss(np.pi / 2, 0.08), chance.uniform(0, 6.3)])
    matrix = view @ similarity(1 / _PIXELS, turn, x, y) @ similarity(1, 0, -thing.shape[1] / 2, -len(thing) / 2)
    cv2.warpPerspective(thing, matrix, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)


def _blank(width: float, height: float, colour: Floats) -> Image:
    return np.full((round(height * _PIXELS), round(width * _PIXELS), 3), colour, np.uint8)


def _slip(chance: Chance) -> Image:
    paper = chance.colour(225, 252) - chance.choice([0, 0, 0, 1]) * np.array([110, 0, 0])
    slip = _blank(chance.uniform(0.7, 1.5), chance.uniform(0.8, 2), paper)
    for line in range(chance.choice([0, 0, 0, 1, 4])):
        text = "".join(chance.choices("aeknrstu 0123456789", k=chance.randint(1, 7)))
        where = chance.randint(4, 25), 25 + 16 * line
        cv2.putText(slip, text, where, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 0.5, (110, 50, 40), 1, cv2.LINE_AA)
    return slip


def _phone(chance: Chance) -> Image:
    phone = _blank(chance.uniform(1.2, 1.4), chance.uniform(2.5, 2.9), chance.colour(0, 10) + chance.uniform(5, 50))
    return cv2.rectangle(phone, (0, 0), phone.shape[1::-1], chance.colour(10, 120).tolist(), 5)


def _keyboard(chance: Chance) -> Image:
    keys, signs = chance.choice([(30, 210), (225, 50)])
    board = _blank(4.5, 1.8, np.full(3, keys * 0.6))
    for x in range(3, board.shape[1] - 18, 20):
        for y in range(3, len(board) - 18, 20):
            cv2.rectangle(board, (x, y), (x + 16, y + 16), (keys,) * 3, -1)
            sign = chance.choice("AKQJDEBR0123456789")
            cv2.putText(board, sign, (x + 3, y + 10), cv2.FONT_HERSHEY_SIMPLEX, 0.3, (signs,) * 3, 1, cv2.LINE_AA)
    return board
