"""How many draws a plan takes. They are most of a game's moves, and the dullest."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kabal.solver.klondike.kernel.position import MARK, Game, Position
from kabal.solver.klondike.kernel.shortcuts import safe_cards
from kabal.solver.klondike.thinking import cards_in


def draws_along(game: Game, at: Position, path: Sequence[Position]) -> int:
    """From there, to fetch each talon card that the path uses. A redeal counts as one."""
    line, mark, draw, total = list(cards_in(at.waiting & int(game["talon"]))), at.turn & MARK, int(game["draw"]), 0
    for slot in (slot for slot in _fetched(game, path) if slot in line):
        place = line.index(slot) + 1
        if place < mark or ((place - mark) % draw and place < len(line)):
            total, mark = total + math.ceil((len(line) - mark) / draw) + 1, 0
        total, mark = total + math.ceil((place - mark) / draw), place - 1
        line.remove(slot)
    return total


def _fetched(game: Game, path: Sequence[Position]) -> Iterator[int]:
    """Safe cards are built as they come by. Cards that are laid in one step go from the highest down."""
    talon, cards = int(game["talon"]), game["cards"].tolist()
    for before, after in pairwise(path):
        in_passing = after.built & safe_cards(game, after.built) if game["defer"] else 0
        slots = [
            slot for slot in cards_in((before.waiting ^ after.waiting) & talon) if not in_passing >> cards[slot] & 1
        ]
        yield from sorted(slots, key=lambda slot: -cards[slot])
