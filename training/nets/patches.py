"""The namer's samples: an index as the reader would cut it out, or something that is none."""

from collections.abc import Iterator

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image, project, similarity
from kabal.vision.cards import tensors
from training.chance import Chance
from training.decks.deck import BACK, JOKER, Deck
from training.decks.ink import HEIGHT, WIDTH
from training.decks.materials import Materials
from training.nets.closeups import Lens, close_up
from training.scenes.layout import Laid
from training.scenes.painter import card_to_table, perspective
from training.scenes.surfaces import add_clutter, table_top

BORDER = 6  # around the crop, so that a patch can be cut in many ways
SIZE = (tensors.CROP_WIDTH + 2 * BORDER, tensors.CROP_HEIGHT + 2 * BORDER)
NO_INDEX = -1
PATCHES_A_DECK = 60
_LETTERED, _ALPHABETS = 0.3, ["E Kn D K", "E Kn D K", "E B D K", "1 V D R"]


def patches(chance: Chance, materials: Materials) -> Iterator[tuple[Image, Floats]]:
    """Each patch with its card's number, or JOKER, or NO_INDEX."""
    while True:
        deck, cards = _deck(chance, materials)
        top = table_top(chance, materials, (200, 200))
        if chance.odds(0.3):
            add_clutter(chance, top)
        for number in range(PATCHES_A_DECK):
            card = JOKER if number < 4 else cards[number % len(cards)]
            laid, rank, drop = _around_index(chance, deck, card, cards)
            if card == JOKER:  # the finder may point at any letter of its name
                rank = rank + drop * chance.uniform(-0.2, 2.5) * (laid[-1].card == JOKER and chance.odds(0.4))
                drop = drop * chance.spread(0.75, 1.4)
            elif chance.odds(0.14):
                card = NO_INDEX
                laid, rank, drop = _astray(chance, deck, laid, rank, drop)
            yield _patch(chance, deck, top, laid, rank, drop), np.array([card])


def _deck(chance: Chance, materials: Materials) -> tuple[Deck, list[int]]:
    """And the cards to show of it. Kn, B and R are rare, and so like K that they need more than their share."""
    cards = chance.sample(range(52), 22)
    if not chance.odds(_LETTERED):
        return Deck.any(chance, materials), cards
    courts = [13 * chance.randrange(4) + rank for rank in (10, 10, 10, 10, 11, 12, 12, 12)]
    return Deck(chance, materials, alphabet=chance.choice(_ALPHABETS)), [*cards[: -len(courts)], *courts]


def _around_index(chance: Chance, deck: Deck, card: int, others: list[int]) -> tuple[list[Laid], Floats, Floats]:
    place, between = deck.index_place(card), chance.uniform
    side = -1 if card != JOKER and deck.four_indices and chance.odds(0.5) else 1
    x = place.x if side > 0 else WIDTH - place.x
    own = Laid(card, 0, 0)
    rank, pip = project(card_to_table(own, deck.aspect), np.array([(x, place.y), (x, place.y + place.drop)]))

    def other(x: float, y: float, turn: float = 0.04) -> Laid:
        return Laid(chance.choice(others), x, y, chance.gauss(0, turn))

    if card != JOKER and chance.odds(0.12):  # in a row
        step = side * max((place.x + place.width * between(0.45, 1.5)) / WIDTH, 0.14)
        return [other(n * step, chance.gauss(0, 0.04), 0.03) if n else own for n in range(-2, 4)], rank, pip - rank
    laid = []
    if chance.odds(0.15):
        laid.append(other(-side * between(1, 1.2), between(-0.5, 0.5)))
    match chance.randrange(6):
        case 0 | 1:
            laid.append(other(chance.gauss(0, 0.04), -between(0.2, 0.5)))
        case 2:
            laid.append(Laid(BACK, chance.gauss(0, 0.04), -between(0.05, 0.5), chance.gauss(0, 0.04)))
        case 3:
            laid.append(other(-side * between(0, 0.35), chance.gauss(0, 0.05), 0.15))
    laid.append(own)
    if chance.odds(0.45):
        # The next card's edge lies anywhere from the rank's foot to below the pip. A joker's J alone is a jack's.
        edge = place.y + place.height * 0.45 + place.drop * between(0.9 * (card == JOKER), 1.5)
        laid.append(other(chance.gauss(0, 0.04), edge / HEIGHT * deck.aspect))
    elif chance.odds(0.15):
        edge = place.x + place.width * between(0.35, 1.5)
        laid.append(other(side * edge / WIDTH, chance.gauss(0, 0.04), 0.03))
    return laid, rank, pip - rank


def _astray(
    chance: Chance, deck: Deck, laid: list[Laid], rank: Floats, drop: Floats
) -> tuple[list[Laid], Floats, Floats]:
    """What the finder may mistake for an index."""
    between = chance.uniform
    match chance.randrange(7):
        case 0:
            return laid, rank + drop * chance.choice([0, 1, 1]), -drop
        case 1:
            laid = [Laid(BACK, 0, 0), Laid(BACK, chance.gauss(0, 0.04), between(0.15, 0.5))]
            return laid, rank + np.array([between(0, 0.5), between(0, 0.3)]), drop
        case 2:
            return laid[:1] * chance.odds(0.5), np.array([between(-1.2, -0.62), between(-0.7, 0.7)]) - 1.2, drop
    alone = [card for card in laid if (card.x, card.y) == (0, 0)]
    turned = project(similarity(1, chance.choice([0, np.pi, between(0, 6.3)])), drop)
    return alone, np.array([between(-0.24, 0.24), between(-0.55, 0.55)]), turned * between(0.8, 1.4)


def _patch(chance: Chance, deck: Deck, top: Image, laid: list[Laid], rank: Floats, drop: Floats) -> Image:
    """Photographs the scene at a camera's resolution and tilt, then straightens it as the reader does."""
    pixels = chance.spread(6.5, 26)  # from the rank to the pip
    tilt = chance.choice([chance.uniform(0, 0.6), chance.uniform(0, 1.05)])
    pixels = max(pixels, 5 / np.cos(tilt))
    side = int(pixels * 5) + 4
    view = similarity(pixels / np.hypot(*drop), chance.gauss(0, 0.15), side / 2, side / 2)
    view = view @ perspective(tilt, chance.gauss(0, 0.5), 30) @ similarity(1, 0, *(-rank - drop / 2))
    picture = close_up(chance, deck, top, laid, Lens(view, (side, side), (0.022 * pixels, 0.095 * pixels), 13, 0.2))
    matrix = view @ tensors.crop_matrix(rank, drop) @ similarity(1, 0, -BORDER, -BORDER)
    if pixels > 1.4 * tensors.CROP_DROP:
        picture = cv2.GaussianBlur(picture, (3, 3), 0.6)
    if chance.odds(0.05):
        picture, matrix = _at_the_edge(chance, picture, matrix, pixels)
    return tensors.cut(picture, matrix, SIZE)


def _at_the_edge(chance: Chance, picture: Image, matrix: Floats, pixels: float) -> tuple[Image, Floats]:
    """The frame ends beside the index or within it, so that the namer learns to doubt what is cut off."""
    middle, axis = len(picture) // 2, chance.randrange(2)
    room = round(pixels * chance.uniform(0.05, 1.1) * (1 + 0.3 * axis))
    start, stop = chance.choice([(middle - room, len(picture)), (0, middle + room + 1)])
    kept = picture[start:stop] if axis else picture[:, start:stop]
    return np.ascontiguousarray(kept), similarity(1, 0, *np.eye(2)[axis] * -start) @ matrix


def jittered(chance: Chance, patch: Image) -> Image:
    """A crop that is off by as much as the finder and the table's plane may be."""
    error = chance.uniform(0.4, 1.3)
    rank = np.array([chance.gauss(middle + BORDER, 0.9 * error) for middle in tensors.CROP_RANK])
    drop = np.array([chance.gauss(0, 1.1 * error), chance.gauss(tensors.CROP_DROP, 1.2 * error)])
    stretch, shear = chance.spread(0.85, 1.18), chance.gauss(0, 0.06)
    x = tensors.CROP_RANK[0]
    skew = np.array([[stretch, 0, x * (1 - stretch)], [shear, 1, -shear * x], [0, 0, 1]])
    return tensors.cut(patch, tensors.crop_matrix(rank, drop) @ skew)
