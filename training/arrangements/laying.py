"""Lays a position out in any of the ways that people do."""

import math
from collections.abc import Sequence

from kabal.rules.klondike import COLUMNS
from kabal.vision.layouts.klondike.features import Part
from training.arrangements.blocks import HEIGHT, Block, Placed, in_line, joined, stack
from training.chance import Chance
from training.decks.deck import BACK
from training.scenes.layout import Laid, Piles

_SQUARED = (0.0, 0.0)


class Layer:
    """One person's way of laying the cards. The first column's head is the origin."""

    def __init__(self, chance: Chance, tightest: float = 0.2) -> None:
        """`tightest` is the least of a face that is left showing."""
        self._chance = chance
        self._mess, self._scatter = chance.spread(0.008, 0.06), chance.spread(0.02, 0.2)
        self._gap = chance.spread(0.08, 0.75) if chance.odds(0.95) else chance.uniform(0.75, 1.2)
        self._face_step = max(chance.spread(0.25, 0.62) if chance.odds(0.93) else chance.uniform(0.2, 1.1), tightest)
        self._back_step = 0.0 if chance.odds(0.2) else chance.spread(0.08, 0.55)
        self._tightest = tightest

    def lay(self, piles: Piles, tops_only: bool = False) -> list[Placed]:
        """With `tops_only`, the columns are squared."""
        chance, columns = self._chance, self._columns(piles.columns, tops_only)
        is_finish = not any(piles.columns)
        talon_left = chance.odds(0.78)
        if chance.odds(0.16) and not is_finish:
            return self._add(columns, [self._as_on_a_screen(piles, columns, talon_left)])
        if chance.odds(0.52) and not is_finish:
            return self._add(columns, [self._one_row(piles, columns, talon_left)])
        sides = chance.choices(["above", "below", "beside"], [5, 3, 3]) + chance.choices(
            ["above", "below", "beside"], [7, 1, 3]
        )
        built_left = talon_left if chance.odds(0.15) else not talon_left
        talon = self._talon(piles, talon_left, downward=chance.odds(0.6 if sides[0] == "beside" else 0.06))
        built = self._foundations(piles, self._any_gap(), sides[1] == "beside", is_finish)
        return self._add(
            columns, [self._by(columns, talon, sides[0], talon_left), self._by(columns, built, sides[1], built_left)]
        )

    def _add(self, columns: Block, blocks: list[Block]) -> list[Placed]:
        if len(blocks) > 1 and blocks[0].meets(blocks[1]):  # move one out of the other's way
            talon, built = blocks
            gap, is_left = self._chance.uniform(0.3, 1.5), talon.left + talon.right < columns.left + columns.right
            blocks = [talon.at(built.left - gap - talon.width if is_left else built.right + gap, talon.top), built]
        return joined([columns, *blocks]).piles

    def _any_gap(self) -> float:
        return self._gap if self._chance.odds(0.5) else self._chance.spread(0.08, 0.9)

    def _columns(self, columns: Sequence[Sequence[int]], tops_only: bool) -> Block:
        chance, columns = self._chance, list(columns)
        if chance.odds(0.02):  # dealt from the right
            columns.reverse()
        places = [float(number) for number in range(COLUMNS)]
        gaps = [number for number, column in enumerate(columns) if not column]
        if gaps and chance.odds(0.06):  # the others have been slid together
            places = [place - sum(gap < place for gap in gaps) for place in places]
        crowned = [n for n, column in enumerate(columns) if column and column[0] != BACK and column[0] % 13 == 12]
        if crowned and chance.odds(0.04):  # a king took a new place beside the others
            places.pop(moved := chance.choice(crowned))
            king, is_first = columns.pop(moved), chance.odds(0.4)
            places, columns = ([-1, *places], [king, *columns]) if is_first else ([*places, COLUMNS], [*columns, king])
        slope, bow, splay = chance.gauss(0, 0.035), chance.gauss(0, 0.012), chance.gauss(0, 0.008)
        uneven, drift, blocks = self._scatter * chance.uniform(0.7, 1.8), 0.0, []
        for number, (column, place) in enumerate(zip(columns, places, strict=True)):
            lean = chance.gauss(splay * (place - 3), self._mess * 0.7)
            downs = [0 if tops_only else self._back_step if card == BACK else self._face_step for card in column]
            block = stack(chance, number, column, [(lean * down, down) for down in downs], self._mess, -lean)
            x, y = place * (1 + self._gap) + drift, slope * place + bow * (place - 3) ** 2 + chance.gauss(0, uneven)
            blocks.append(block.shifted(x, y + chance.odds(0.01) * chance.uniform(0, 1.2)))
            drift += max(chance.gauss(0, self._scatter * 0.8), -self._gap)
        return joined(blocks)

    def _talon(self, piles: Piles, stock_first: bool, downward: bool = False) -> Block:
        chance, waste = self._chance, piles.waste[-8:]
        backs = [BACK] * min(piles.stock, 6) * chance.odds(0.8)  # else it is in the hand
        slant = (chance.gauss(0, 0.06), chance.gauss(0, 0.06)) if chance.odds(0.15) else _SQUARED
        turn = chance.choices([0, math.pi / 2, chance.gauss(0, 0.4)], [17, 1, 2])[0]
        stock = stack(chance, Part.STOCK, backs, [slant] * len(backs), self._mess, turn)
        style, step = (
            chance.choices(["squared", "heap", "sideways", "down"], [10, 3, 5, 1])[0],
            chance.uniform(0.2, 0.55),
        )
        fanned = {"sideways": (step * chance.choice([1, 1, 1, -1]), 0.0), "down": (0.0, step)}.get(style, _SQUARED)
        showing = 3 if chance.odds(0.85) else len(waste)
        steps = [fanned if number >= len(waste) - showing else _SQUARED for number in range(len(waste))]
        mess = chance.uniform(0.06, 0.22) if style == "heap" else self._mess
        pair = [stock, stack(chance, Part.WASTE, waste, steps, mess, turn * chance.odds(0.3))]
        gap = self._any_gap() + chance.odds(0.06) * chance.uniform(0, 2)
        return in_line(chance, pair if stock_first == chance.odds(0.85) else pair[::-1], gap, self._scatter, downward)

    def _foundations(self, piles: Piles, gap: float, is_beside: bool = False, is_finish: bool = False) -> Block:
        chance, built = self._chance, list(piles.foundations)
        if chance.odds(0.6):  # each takes the next place
            built.sort(key=bool, reverse=chance.odds(0.6))
        step = max(chance.uniform(0.2, 0.6), self._tightest)
        fans = [_SQUARED, (0.0, step), (step * chance.choice([1, 1, 1, -1]), 0.0)]
        fan = chance.choices(fans, [1, 1, 1] if is_finish else [90, 8, 2])[0]
        mess = self._mess * chance.choice([1, 1, 2] if fan == _SQUARED else [0.7])
        turn = math.pi / 2 * (fan == _SQUARED and not is_finish and chance.odds(0.03))
        blocks = [stack(chance, Part.FOUNDATION, pile, [fan] * len(pile), mess, turn) for pile in built]
        odds = [1, 8, 2] if fan[0] and is_finish else [3, 5, 2] if is_beside and not fan[1] else [20, 0, is_finish * 4]
        shape = chance.choices(["row", "file", "square"], odds)[0]
        if shape == "square":
            blocks = [in_line(chance, pair, gap, self._scatter) for pair in (blocks[:2], blocks[2:])]
        return in_line(chance, blocks, gap, self._scatter, downward=shape != "row")

    def _one_row(self, piles: Piles, columns: Block, talon_left: bool) -> Block:
        chance, gap = self._chance, self._any_gap()
        pair = [self._talon(piles, talon_left), self._foundations(piles, gap)]
        rest = columns.width - pair[0].width - pair[1].width
        between = max(rest + chance.gauss(0, 0.3), gap) if chance.odds(0.65) else gap + chance.uniform(0, 2.5)
        row = in_line(chance, pair if talon_left else pair[::-1], between, 1.5 * self._scatter)
        return self._by(columns, row, "above" if chance.odds(0.86) else "below", chance.odds(0.5))

    def _as_on_a_screen(self, piles: Piles, columns: Block, talon_left: bool) -> Block:
        """The foundations lie straight above the four columns at one end, and the stock at the other."""
        pitch, top = 1 + self._gap, columns.top - HEIGHT - self._chance.spread(0.1, 0.9)
        talon, built = self._talon(piles, talon_left), self._foundations(piles, self._gap)
        talon = talon.at(-0.5 if talon_left else 6 * pitch + 0.5 - talon.width, top + HEIGHT - talon.height)
        built = built.at(3 * pitch - 0.5 if talon_left else -0.5, top + HEIGHT - built.height)
        return self._one_row(piles, columns, talon_left) if talon.meets(built) else joined([talon, built])

    def _by(self, columns: Block, block: Block, side: str, on_the_left: bool) -> Block:
        chance = self._chance
        if side == "beside":
            gap = chance.spread(0.3, 2.5) + self._gap * chance.odds(0.5)
            level = chance.gauss(0, self._scatter) if chance.odds(0.45) else chance.uniform(-2.5, 3)
            return block.at(
                columns.left - gap - block.width if on_the_left else columns.right + gap, level - HEIGHT / 2
            )
        left = columns.left if on_the_left else columns.right - block.width
        if chance.odds(0.15):
            left = chance.uniform(columns.left, columns.right - block.width)
        left, gap = left + chance.gauss(0, chance.choice([0.1, 0.4, 1])), chance.spread(0.08, 1.6)
        if side == "above":
            return block.at(left, columns.top - gap - block.height)
        over = [c.y for pile in columns.piles for c in pile.cards if left - 0.6 < c.x < left + block.width + 0.6]
        return block.at(left, max([0, *over]) + HEIGHT / 2 + gap + chance.uniform(0, 2) * chance.odds(0.6))


def in_arcs(chance: Chance, piles: Piles) -> list[Placed]:
    """A finish whose suits are fanned as in a hand."""
    turn, radius, across = chance.uniform(0.07, 0.2), chance.spread(0.6, 4), chance.choice([2, 2, 4])
    wide, long = 2 * (radius + 1) * math.sin(6 * turn) + chance.uniform(1.2, 2.5), chance.uniform(2.6, 4)
    placed = []
    for number, suit in enumerate(piles.foundations):
        x, y = chance.gauss(wide * (number % across), 0.2), chance.gauss(long * (number // across), 0.2)
        angles = (chance.gauss((n - 6) * turn, 0.02) for n in range(len(suit)))
        laid = (
            Laid(c, x + radius * math.sin(a), y - radius * math.cos(a), a) for c, a in zip(suit, angles, strict=True)
        )
        placed.append(Placed(Part.FOUNDATION, tuple(laid), (x, y - radius)))
    return placed
