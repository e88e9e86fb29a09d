"""A small piece of a table, as a camera would take it."""

from collections.abc import Sequence
from typing import NamedTuple

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.deck import Deck
from training.scenes.camera import photograph
from training.scenes.layout import Laid
from training.scenes.painter import paint

_WORST = 1.7  # times the most blur that is usual


class Lens(NamedTuple):
    view: Floats  # from the table to the picture's pixels
    size: tuple[int, int]
    blur: tuple[float, float]  # the least and the most, in pixels
    most_noise: float
    out_of_focus: float = 0.0  # the share of pictures with more blur than that


def close_up(chance: Chance, deck: Deck, top: Image, laid: Sequence[Laid], lens: Lens) -> Image:
    wide, high = lens.size
    x, y = chance.randint(0, top.shape[1] - wide), chance.randint(0, len(top) - high)
    picture = top[y : y + high, x : x + wide].copy()
    paint(picture, deck, laid, lens.view)
    is_out_of_focus = lens.out_of_focus and chance.odds(lens.out_of_focus)
    blur = lens.blur[1] * chance.uniform(1, _WORST) if is_out_of_focus else chance.spread(*lens.blur)
    return photograph(chance, picture, max(blur, 0.3), noise=chance.spread(0.7, lens.most_noise))
