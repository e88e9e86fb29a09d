"""Piles that lie together, and the room that they take. The unit is a card's width, and y runs towards the player."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from training.chance import Chance
from training.games.beats import Point
from training.scenes.layout import Laid

HEIGHT = 1.45
_RIMS = 3  # cards of a squared pile that may show


class Placed(NamedTuple):
    part: int  # as in `kabal.vision.layouts.klondike.features`
    cards: tuple[Laid, ...]  # none, for an empty place
    head: Point


class Block(NamedTuple):
    piles: list[Placed]
    left: float
    top: float
    right: float
    bottom: float

    def shifted(self, x: float, y: float) -> "Block":
        piles = [
            Placed(part, tuple(Laid(c.card, c.x + x, c.y + y, c.angle) for c in cards), (head[0] + x, head[1] + y))
            for part, cards, head in self.piles
        ]
        return Block(piles, self.left + x, self.top + y, self.right + x, self.bottom + y)

    def at(self, left: float, top: float) -> "Block":
        return self.shifted(left - self.left, top - self.top)

    def meets(self, other: "Block") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def joined(blocks: Sequence[Block]) -> Block:
    _, left, top, right, bottom = zip(*blocks, strict=True)
    return Block([pile for block in blocks for pile in block.piles], min(left), min(top), max(right), max(bottom))


def stack(
    chance: Chance, part: int, cards: Sequence[int], steps: Sequence[Point], mess: float, turn: float = 0
) -> Block:
    """Each card lies its step before the next one."""
    laid, x, y = [], 0.0, 0.0
    for number, (card, (across, down)) in enumerate(zip(cards, steps, strict=False)):
        if number + _RIMS >= len(cards) or any(step != (0, 0) for step in steps[number : number + _RIMS]):
            angle = turn + chance.gauss(0, mess) + math.pi * chance.odds(0.5)
            laid.append(Laid(card, x + chance.gauss(0, mess), y + chance.gauss(0, 0.6 * mess), angle))
        stride = chance.gauss(1, 0.12)
        x, y = x + across * stride, y + down * stride
    xs, ys = [0, *(card.x for card in laid)], [0, *(card.y for card in laid)]
    wide, long = (HEIGHT / 2, 0.5) if abs(turn) > 1 else (0.5, HEIGHT / 2)
    return Block([Placed(part, tuple(laid), (0, 0))], min(xs) - wide, min(ys) - long, max(xs) + wide, max(ys) + long)


def in_line(chance: Chance, blocks: Sequence[Block], gap: float, scatter: float, downward: bool = False) -> Block:
    placed, reached = [], 0.0
    for block in blocks:
        aside = chance.gauss(0, scatter)
        placed.append(block.at(aside, reached) if downward else block.at(reached, aside))
        reached = (placed[-1].bottom if downward else placed[-1].right) + max(chance.gauss(gap, scatter), 0)
    return joined(placed)
