"""Cards that make no game of Klondike."""

import math
from dataclasses import replace

from kabal.vision.layouts.klondike.features import Part
from training.arrangements.blocks import HEIGHT, Placed, in_line, joined, stack
from training.arrangements.laying import Layer
from training.chance import Chance
from training.decks.deck import BACK
from training.scenes.layout import Laid, Piles
from training.scenes.spreads import any_spread


def no_game(chance: Chance) -> list[Placed]:
    kinds = [_spread, _scattered, _other_columns, _grid, _open_columns, _hands, _few, _poker_hand]
    return chance.choices(kinds, [3, 5, 5, 3, 4, 4, 7, 2])[0](chance)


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


def _open_columns(chance: Chance) -> list[Placed]:
    """In no order, as in Golf or Aces Up, with a stock and a waste that may lie as Klondike's do."""
    cards, count = chance.sample(range(52), 52), chance.choice([4, 4, 5, 6, 7, 7, 7])
    longest, played = chance.randint(3, 7) if count < 7 else 5, chance.choice([0, 0, 1, 2])
    columns = [[cards.pop() for _ in range(longest - chance.randint(0, played))] for _ in range(count)]
    columns += [[]] * (7 - count)
    piles = Layer(chance).lay(Piles(columns, [[]] * 4, cards[: chance.randint(0, 6)], 8))
    return [pile._replace(part=Part.STRAY) for pile in piles]


def _hands(chance: Chance) -> list[Placed]:
    """Players' cards around a few in the middle, as in poker or a game of tricks."""
    cards, mess, backs = chance.sample(range(52), 52), chance.spread(0.01, 0.08), chance.choice([0, 0, 0.5, 1])
    middle, held, players = chance.choice([0, 1, 3, 4, 5, 5]), chance.choice([2, 2, 2, 3, 5, 7]), chance.randint(1, 6)
    pitch, step = chance.uniform(1.05, 1.5), chance.choice([chance.uniform(0.25, 0.7), chance.uniform(1.03, 1.3)])
    laid = [Laid(cards.pop(), (n - (middle - 1) / 2) * pitch, 0, 0) for n in range(middle)]
    laid += [Laid(BACK, chance.choice([-1, 1]) * (middle / 2 + 1) * pitch, 0, 0)] * 3 * chance.odds(0.6)
    radius, face_the_middle = max(chance.uniform(1.8, 3.5), players * (held * step + 1) / 7), chance.odds(0.5)
    around = chance.choice([math.tau, math.tau, 2.5])  # or all on one side, as at a dealer's table
    for player in range(players):
        seat, is_hidden = around * (player - players // 2) / players, chance.odds(backs)
        x, y, turn = -1.5 * radius * math.sin(seat), radius * math.cos(seat), seat * face_the_middle
        for across in ((n - (held - 1) / 2) * step for n in range(held)):
            card = BACK if is_hidden else cards.pop()
            laid.append(Laid(card, x + across * math.cos(turn), y + across * math.sin(turn), turn))
    return _one([Laid(c.card, *(chance.gauss(part, mess) for part in (c.x, c.y, c.angle))) for c in laid])


def _few(chance: Chance) -> list[Placed]:
    """A handful laid down to try the camera. They are never all high, as those at the end of a game are."""
    cards = chance.sample(range(52), chance.randint(2, 10))
    cards[0] = next(card for card in chance.sample(range(52), 52) if card % 13 < 7 and card not in cards)
    mess, scatter = chance.spread(0.01, 0.15), chance.spread(0.03, 0.8)
    overlapping, heaps = chance.choice([0, 0.3]) if len(cards) < 7 else 0.4, list[list[int]]()
    for card in chance.sample(cards, len(cards)):
        heaps += [[]] * (not heaps or not chance.odds(overlapping))
        heaps[-1] = [*heaps[-1], card]
    heaps += [[BACK]] * chance.odds(0.3 * (len(heaps) < 6))
    steps = [(chance.gauss(0, 0.3), chance.uniform(0.1, 0.6)) for _ in heaps]
    blocks = [
        stack(chance, Part.STRAY, heap, [step] * len(heap), mess) for heap, step in zip(heaps, steps, strict=True)
    ]
    split = chance.choice([len(blocks), chance.randint(1, len(blocks))])
    rows = [in_line(chance, row, chance.spread(0.08, 1.5), scatter) for row in (blocks[:split], blocks[split:]) if row]
    return in_line(chance, rows, chance.spread(0.1, 1.5), chance.spread(0.1, 2), downward=True).piles


def _poker_hand(chance: Chance) -> list[Placed]:
    """Side by side, and mostly of a kind. Four alike could be foundations, but the fifth is too low to be left."""
    rank = chance.choice([0, 10, 11, 12, chance.randrange(13)])
    cards = [13 * suit + rank for suit in chance.sample(range(4), chance.choice([2, 3, 4, 4]))]
    low = [card for card in range(52) if card % 13 < 9 and card not in cards]
    cards += chance.sample(low, 5 - len(cards))
    order = chance.choice([cards, cards[::-1], chance.sample(cards, 5)])
    mess = chance.spread(0.008, 0.06)
    blocks = [stack(chance, Part.STRAY, [card], [(0, 0)], mess) for card in order]
    return in_line(chance, blocks, chance.spread(0.05, 0.8), chance.spread(0.02, 0.15)).piles
