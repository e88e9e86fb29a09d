"""Table tops, and what else lies on them."""

import cv2
import numpy as np

from kabal.vision.arrays import Image
from training.chance import Chance
from training.decks.materials import Materials
from training.decks.patterns import weave


def table_top(chance: Chance, materials: Materials, size: tuple[int, int]) -> Image:
    width, height = size
    if materials.backgrounds and chance.odds(0.7):
        turn = cv2.getRotationMatrix2D((0, 0), chance.choice([0, 90, chance.uniform(0, 360)]), chance.spread(0.5, 2))
        turn[:, 2] = chance.uniform(0, 300), chance.uniform(0, 300)
        top = cv2.warpAffine(chance.choice(materials.backgrounds), turn, size, borderMode=cv2.BORDER_REFLECT)
        return cv2.transform(top, np.diag(chance.colour(0.85, 1.15) * chance.uniform(0.4, 1.15)))
    grey = chance.choice([chance.uniform(5, 60), chance.uniform(170, 245)])
    colour = chance.colour(-8, 8) + grey if chance.odds(0.6) else chance.colour(10, 190)
    grain = chance.arrays().random((chance.randint(2, 90), chance.randint(2, 90)), np.float32)
    shade = 1 + (cv2.resize(grain, size) - 0.5) * chance.uniform(0, 0.2)
    if chance.odds(0.2):
        shade -= weave(chance, width, height) * chance.uniform(0.1, 0.8)
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=float(max(part, 0))) for part in colour])


def add_clutter(chance: Chance, picture: Image) -> None:
    """Cables, cups, papers, keys and writing: things with edges and glyphs that are no cards."""
    height, width = picture.shape[:2]
    for _ in range(chance.randint(1, 5)):
        x, y, size = chance.randrange(width), chance.randrange(height), chance.randint(10, 110)
        colour = chance.choice([chance.colour().tolist(), [chance.uniform(190, 255)] * 3, [25.0] * 3])
        match chance.randrange(5):
            case 0:
                axes = (size * 2, chance.randint(10, 200))
                cv2.ellipse(picture, (x, y), axes, x, 0, 200, colour, chance.randint(1, 7), cv2.LINE_AA)
            case 1:
                cv2.circle(picture, (x, y), size // 2, colour, chance.choice([-1, 5]), cv2.LINE_AA)
            case 2:
                box = cv2.boxPoints(((x, y), (size * 4, chance.randint(5, 400)), chance.uniform(0, 180)))
                cv2.fillPoly(picture, [box.astype(np.int32)], colour, cv2.LINE_AA)
            case _:
                for line in range(chance.randint(1, 4)):
                    text = " ".join(chance.choices("AKQJ2345678910EDBResv+*", k=chance.randint(2, 9)))
                    where = (x - 60, y + line * (10 + size // 4))
                    cv2.putText(picture, text, where, chance.randrange(5), 0.3 + size / 130, colour, 1, cv2.LINE_AA)
