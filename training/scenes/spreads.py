"""Cards that lie in other ways than Klondike's piles, for the finder, which knows no game."""

import math

from training.chance import Chance
from training.decks.deck import BACK
from training.scenes.layout import Laid


def any_spread(chance: Chance, aspect: float) -> list[Laid]:
    cards, mess = chance.sample(range(52), 20), chance.spread(0.003, 0.04)
    places = chance.choice([_rows, _rows, _rows, _rows, _long_columns, _long_columns, _fans, _pyramid])(chance, aspect)
    backs = chance.choice([0, 0, 0, 0.15])
    return [
        Laid(BACK if chance.odds(backs) else chance.choice(cards), *(chance.gauss(part, mess) for part in place))
        for place in places
    ]


def _rows(chance: Chance, aspect: float) -> list[tuple[float, float, float]]:
    step = chance.choice([chance.uniform(0.15, 0.5), chance.uniform(0.15, 0.5), chance.uniform(0.5, 1.3)])
    step, pitch = step * chance.choice([1, 1, 1, -1]), aspect * chance.uniform(0.95, 1.4)
    return [(n * step, row * pitch, 0) for row in range(3) for n in range(chance.randint(3, 13))]


def _long_columns(chance: Chance, aspect: float) -> list[tuple[float, float, float]]:
    step, pitch = aspect * chance.uniform(0.12, 0.26), chance.uniform(1.03, 1.5)
    return [(column * pitch, n * step, 0) for column in range(4) for n in range(chance.randint(4, 13))]


def _fans(chance: Chance, aspect: float) -> list[tuple[float, float, float]]:
    places = []
    for hand in range(3):
        start, step, radius = chance.uniform(0, 6.3), chance.uniform(0.1, 0.3), chance.uniform(0.4, 1.2) * aspect
        turns = [start + n * step for n in range(chance.randint(3, 10))]
        places += [(3.2 * hand + radius * math.sin(turn), -radius * math.cos(turn), turn) for turn in turns]
    return places


def _pyramid(chance: Chance, aspect: float) -> list[tuple[float, float, float]]:
    step, pitch = aspect * chance.uniform(0.3, 0.75), chance.uniform(1.02, 1.4)
    everywhere = [((n - row / 2) * pitch, row * step, 0.0) for row in range(7) for n in range(row + 1)]
    return [place for number, place in enumerate(everywhere) if number < 6 or chance.odds(0.8)]
