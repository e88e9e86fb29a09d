"""The back network's samples: a column's face-down cards, as the reader would cut them out."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kabal.vision.arrays import Floats, Image, project, similarity
from kabal.vision.cards import tensors
from kabal.vision.cards.backs import strip_matrix
from kabal.vision.cards.plane import CARD_HEIGHT
from training.chance import Chance
from training.decks.deck import BACK, Deck
from training.decks.materials import Materials
from training.nets.closeups import Lens, close_up
from training.scenes.layout import Laid
from training.scenes.painter import perspective
from training.scenes.surfaces import table_top

NO_EDGE = -100.0
_BORDER = 6  # around the strip, so that it can be cut in many ways
_SIZE = (tensors.STRIP_SIZE[0] + 2 * _BORDER, tensors.STRIP_SIZE[1] + 2 * _BORDER)
_STRIPS_A_DECK = 8
_THINNEST, _LONGEST = 0.045, 3.7  # card widths of one back, and of them all
_COUNT_ODDS = [6, 6, 5, 5, 5, 4, 4, 1, 0.3]


def strips(chance: Chance, materials: Materials) -> Iterator[tuple[Image, Floats]]:
    """Each with the rows of its backs' far edges, padded with NO_EDGE, and last that of a face that was overlooked."""
    while True:
        deck, top = Deck.any(chance, materials), table_top(chance, materials, (240, 520))
        faces = chance.sample(range(52), 2)
        faces.append(chance.randrange(4) * 13 + chance.randint(10, 12))  # a court's frame is the most like a back
        for _ in range(_STRIPS_A_DECK):
            column = _column(chance, chance.choice([*faces[:2] * 8, BACK]))
            if column[-1].card != BACK and chance.odds(0.25):
                column = _with_covered_face(chance, column, chance.choice(faces))
            strip, from_table = _strip(chance, deck, top, column, _around(chance, deck, column, faces))
            edges = np.array([(card.x, card.y - deck.aspect / 2) for card in column])
            rows = project(from_table, edges)[:-1, 1]
            backs = rows[: sum(card.card == BACK for card in column[:-1])]
            padded = np.pad(backs, (0, tensors.COUNTS - len(backs)), constant_values=NO_EDGE)
            yield strip, np.append(padded, rows[-1] if len(backs) < len(rows) else NO_EDGE)


def _column(chance: Chance, first_face: int) -> list[Laid]:
    """From the far end to that face, which lies at the origin."""
    count, scatter = chance.choices(range(tensors.COUNTS), _COUNT_ODDS)[0], chance.uniform(0.04, 0.42)
    step, mess, lean = chance.spread(0.055, 0.6), chance.spread(0.006, 0.06), chance.gauss(0, 0.03)
    steps = np.array([max(step * math.exp(chance.gauss(0, scatter)), _THINNEST) for _ in range(count)])
    upside_down = chance.choice([0, 0.5, 0.5, 1])
    backs = [
        Laid(BACK, chance.gauss(lean * y, mess), y, chance.gauss(-lean, mess) + math.pi * chance.odds(upside_down))
        for y in -steps.cumsum()[::-1] * min(1, _LONGEST / (steps.sum() + 1e-9))
    ]
    return [*backs, Laid(first_face, 0, 0, chance.gauss(0, mess))]


def _with_covered_face(chance: Chance, column: list[Laid], face: int) -> list[Laid]:
    """So little of it shows that the finder may miss it, or take it for a back."""
    step = chance.uniform(0.11, 0.33)
    beneath = [*column[:-1], Laid(face, chance.gauss(0, 0.02), 0, chance.gauss(0, 0.02))]
    return [*(replace(card, y=card.y - step) for card in beneath), column[-1]]


def _around(chance: Chance, deck: Deck, column: list[Laid], faces: list[int]) -> list[Laid]:
    """The next columns, and a pile of the row above."""
    laid = []
    for side in (-1, 1):
        if chance.odds(0.35):
            other = _column(chance, faces[0])
            x, y = side * chance.uniform(1.04, 1.3), column[0].y - other[0].y + chance.gauss(0, 0.1)
            laid += [Laid(card.card, card.x + x, card.y + y, card.angle) for card in other[::2]]
    if chance.odds(0.55):
        x, y = chance.gauss(0, chance.choice([0.08, 0.6])), column[0].y - deck.aspect - chance.spread(0.1, 1.5)
        card = chance.choice([*faces, BACK])
        laid += [Laid(card, *(chance.gauss(part, 0.025) for part in (x, y, 0))) for _ in range(chance.randint(1, 2))]
    return laid


def _strip(chance: Chance, deck: Deck, top: Image, column: list[Laid], around: list[Laid]) -> tuple[Image, Floats]:
    """Photographed and straightened, with the matrix from the table to its pixels."""
    pixels, tilt = chance.spread(55, 115), chance.choice([chance.uniform(0, 0.6), chance.uniform(0, 1.0)])
    to_table = np.diag([1, deck.aspect / CARD_HEIGHT, 1]) @ strip_matrix(np.array([0, -CARD_HEIGHT / 2]), np.eye(2)[1])
    to_table = to_table @ similarity(1, 0, -_BORDER, -_BORDER)
    view = similarity(pixels, chance.gauss(0, 0.03)) @ perspective(tilt, chance.gauss(0, 0.15), 30)
    corners = project(view @ to_table, np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * _SIZE)
    if chance.odds(0.3):  # the picture ends somewhere beyond the column
        head = project(view, np.array([column[0].x, column[0].y - deck.aspect / 2 - 0.03]))[1]
        corners[:, 1] = np.maximum(corners[:, 1], chance.uniform(min(corners[0, 1], head), head))
    view = similarity(1, 0, *-corners.min(axis=0)) @ view
    wide, high = np.minimum(np.ptp(corners, axis=0).astype(int), top.shape[1::-1])
    lens = Lens(view, (wide, high), (0.004 * pixels, 0.016 * pixels), 9)
    picture = close_up(chance, deck, top, around + column, lens)
    return tensors.cut(picture, view @ to_table, _SIZE), np.linalg.inv(to_table)


def jittered(chance: Chance, strip: Image, rows: Floats) -> tuple[Image, Floats]:
    """A strip that is off by as much as the finder and the table's plane may be, and its edges' rows in it."""
    error = chance.uniform(0.3, 1.3)
    edge = np.add(tensors.STRIP_EDGE, [chance.gauss(_BORDER, 1.5 * error), chance.gauss(_BORDER, 1.3 * error)])
    down = np.array([chance.gauss(0, 0.015 * error), chance.uniform(0.9, 1.02)])
    cut = tensors.cut(strip, tensors.placing(np.array(tensors.STRIP_EDGE), edge, down), tensors.STRIP_SIZE)
    moved = np.where(rows == NO_EDGE, NO_EDGE, (rows - edge[1]) / down[1] + tensors.STRIP_EDGE[1])
    return cut[:, :: chance.choice([1, -1]), chance.sample(range(3), 3)], moved
