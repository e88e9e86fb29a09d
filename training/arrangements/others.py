"""Cards that make no game of Klondike."""

from dataclasses import replace

from kabal.vision.layouts.klondike.features import Part
from training.arrangements.blocks import HEIGHT, Placed, in_line, joined, stack
from training.chance import Chance
from training.decks.deck import BACK
from training.scenes.layout import Laid
from training.scenes.spreads import any_spread


def no_game(chance: Chance) -> list[Placed]:
    return chance.choice([_spread, _scattered, _scattered, _other_columns, _other_columns, _grid])(chance)


def _one(cards: list[Laid]) -> list[Placed]:
    return [Placed(Part.STRAY, tuple(cards), (0, 0))]


def _spread(chance: Chance) -> list[Placed]:
    laid = any_spread(chance, HEIGHT)[: chance.randint(6, 52)]
    return _one([replace(one, card=card) for one, card in zip(laid, chance.sample(range(52), 52), strict=False)])


def _scattered(chance: Chance) -> list[Placed]:
    count, backs, turn = int(chance.spread(2, 45)), chance.choice([0, 0, 0.1, 0.5]), chance.choice([0.05, 0.3, 3, 3])
    wide, long = (count**0.5 * chance.uniform(0.6, 3) for _ in range(2))
    return _one(
        [
            Laid(
                BACK if chance.odds(backs) else card,
                chance.uniform(0, wide),
                chance.uniform(0, long),
                chance.gauss(0, turn),
            )
            for card in chance.sample(range(52), count)
        ]
    )


def _other_columns(chance: Chance) -> list[Placed]:
    """As in FreeCell and Spider, or of a deck that is merely laid out."""
    count, cards = chance.choice([2, 3, 4, 5, 6, 7, 8, 8, 8, 9, 10, 10]), chance.sample(range(52), 52) * 2
    is_spider, step, mess = count == 10, chance.spread(0.22, 0.6), chance.spread(0.008, 0.05)
    shortest, longest = (1, 3) if is_spider else chance.choice([(2, 5), (6, 7), (2, 9)] if count != 7 else [(4, 8)])
    columns = [
        [BACK] * is_spider * chance.randint(1, 5) + [cards.pop() for _ in range(chance.randint(shortest, longest))]
        for _ in range(count)
    ]
    gap, scatter = chance.spread(0.08, 0.7), chance.spread(0.02, 0.15)
    row = in_line(chance, [stack(chance, Part.STRAY, c, [(0, step)] * len(c), mess) for c in columns], gap, scatter)
    cells = [[cards.pop()] * chance.odds(0.4 * (count == 8)) for _ in range(8)]
    above = in_line(chance, [stack(chance, Part.STRAY, cell, [(0, 0)], mess) for cell in cells], gap, scatter)
    return joined([row, above.at(row.left, row.top - above.height - chance.spread(0.1, 1))]).piles


def _grid(chance: Chance) -> list[Placed]:
    rows, cards = chance.randint(1, 4), chance.sample(range(52), 52)
    across, gap = chance.choice([2, 3, 4, 5, 6, 9, 10][: 7 if rows < 3 else 5]), chance.spread(0.05, 1)
    places = [(x * (1 + gap), y * (HEIGHT + gap)) for x in range(across) for y in range(rows)]
    return _one(
        [Laid(cards.pop(), chance.gauss(x, 0.05), chance.gauss(y, 0.05), chance.gauss(0, 0.04)) for x, y in places]
    )
