"""The pip network's samples: a card's end as the reader would cut it out, under whatever lies on it."""

from collections.abc import Iterator

import numpy as np

from kabal.vision.arrays import Floats, Image, similarity
from kabal.vision.cards import tensors
from kabal.vision.cards.pips import end_matrix
from kabal.vision.cards.plane import CARD_HEIGHT
from training.chance import Chance
from training.decks.deck import BACK, Deck
from training.decks.ink import HEIGHT
from training.decks.materials import Materials
from training.nets.closeups import Lens, close_up
from training.scenes.layout import Laid
from training.scenes.painter import perspective
from training.scenes.surfaces import table_top

_BORDER = 6  # around the crop, so that it can be cut in many ways
_SIZE = (tensors.END_SIZE[0] + 2 * _BORDER, tensors.END_SIZE[1] + 2 * _BORDER)
_ENDS_A_DECK = 36
RANK_ODDS = [4, *[1] * 9, 2, 2, 2]  # aces and courts have the fewest pips, and the oddest


def ends(chance: Chance, materials: Materials) -> Iterator[tuple[Image, Floats]]:
    """Each with its card's number, and whether it shows whole."""
    while True:
        deck, top = Deck.any(chance, materials), table_top(chance, materials, (200, 200))
        cards = [13 * (n % 4) + rank for n, rank in enumerate(chance.choices(range(13), RANK_ODDS, k=16))]
        for card in chance.choices(cards, k=_ENDS_A_DECK):
            laid = _pile(chance, deck, card, cards)
            yield _end(chance, deck, top, laid), np.array([card, (laid[-1].x, laid[-1].y) == (0, 0)])


def _pile(chance: Chance, deck: Deck, card: int, others: list[int]) -> list[Laid]:
    def other(x: float, y: float, turn: float = 0.03) -> Laid:
        return Laid(chance.choice(others), chance.gauss(x, 0.03), y, chance.gauss(0, turn))

    place, own = deck.index_place(card), Laid(card, 0, 0, np.pi * chance.odds(0.5))
    match chance.choices(["column", "top", "row", "heap"], [9, 7, 2, 1])[0]:
        case "row":
            step = chance.uniform(0.18, 0.7) * (-1 if deck.four_indices and chance.odds(0.3) else 1)
            return [other(n * step, chance.gauss(0, 0.03)) if n else own for n in range(-1, 3)]
        case "heap":
            return [other(chance.gauss(0, 0.2), chance.gauss(0, 0.2), 0.3), own]
        case kind:
            step = (place.y + place.drop * chance.spread(0.7, 2.4)) / HEIGHT * deck.aspect
            beneath = [[], [other(0, -step)], [Laid(BACK, chance.gauss(0, 0.03), -chance.uniform(0.05, 0.4))]]
            covering = chance.randint(1, 3) * (kind == "column")
            return [*chance.choice(beneath), own, *(other(0, n * step) for n in range(1, covering + 1))]


def _end(chance: Chance, deck: Deck, top: Image, laid: list[Laid]) -> Image:
    """Photographs the pile at a camera's resolution and tilt, then straightens it as the reader does."""
    pixels, tilt = chance.spread(48, 125), chance.choice([chance.uniform(0, 0.6), chance.uniform(0, 1.05)])
    side = int(pixels * 1.45)
    view = similarity(pixels, chance.gauss(0, 0.12), side / 2, side / 2) @ perspective(tilt, chance.gauss(0, 0.5), 30)
    view = view @ similarity(1, 0, 0, deck.aspect / 2 - 0.4)
    picture = close_up(chance, deck, top, laid, Lens(view, (side, side), (0.004 * pixels, 0.016 * pixels), 10))
    to_table = np.diag([1, deck.aspect / CARD_HEIGHT, 1]) @ end_matrix(np.zeros(2), np.array([0.0, 1.0]))
    return tensors.cut(picture, view @ to_table @ similarity(1, 0, -_BORDER, -_BORDER), _SIZE)


def jittered(chance: Chance, end: Image) -> Image:
    """A crop that is off by as much as the finder and the table's plane may be. Pips are the same in a mirror."""
    error = chance.uniform(0.3, 1.4)
    edge = np.add(tensors.END_EDGE, [chance.gauss(_BORDER, 2.6 * error), chance.gauss(_BORDER, 1.6 * error)])
    down = np.array([chance.gauss(0, 0.035 * error), chance.gauss(1, 0.05 * error)])
    crop = tensors.cut(end, tensors.placing(np.array(tensors.END_EDGE), edge, down), tensors.END_SIZE)
    return crop[:, :: chance.choice([1, 1, 1, -1])]
