"""A small piece of a table, as a camera would take it."""

from collections.abc import Sequence
from typing import NamedTuple

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.deck import Deck
from training.scenes.camera import photograph
from training.scenes.layout import Laid
from training.scenes.painter import paint

_OUT_OF_FOCUS, _WORST = 0.2, 1.7  # the share of pictures, and by how many times they may pass the lens's usual blur


class Lens(NamedTuple):
    view: Floats  # from the table to the picture's pixels
    size: tuple[int, int]
    blur: tuple[float, float]  # the least and the most that is usual, in pixels
    most_noise: float


def close_up(chance: Chance, deck: Deck, top: Image, laid: Sequence[Laid], lens: Lens) -> Image:
    wide, high = lens.size
    x, y = chance.randint(0, top.shape[1] - wide), chance.randint(0, len(top) - high)
    picture = top[y : y + high, x : x + wide].copy()
    paint(picture, deck, laid, lens.view)
    blur = lens.blur[1] * chance.uniform(1, _WORST) if chance.odds(_OUT_OF_FOCUS) else chance.spread(*lens.blur)
    return photograph(chance, picture, max(blur, 0.3), noise=chance.spread(0.7, lens.most_noise))
