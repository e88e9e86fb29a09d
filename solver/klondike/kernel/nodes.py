"""The positions that a search has met, each with its parent, and a hash index over them."""

from typing import NamedTuple

import numpy as np

from kabal.solver.jit import inner
from kabal.solver.klondike.kernel.masks import KINGS
from kabal.solver.klondike.kernel.position import Game, Ints, Position, load, store
from kabal.solver.klondike.kernel.shortcuts import ROWS, WIDTH
from kabal.solver.klondike.kernel.talon import within_reach

REACHED, LINKS = 6, 7  # in a node's row, after its position
LINK = (1 << 24) - 1  # LINKS holds the parent, the next node in its queue, and the cost so far
USED, _MASK, CURSOR, EXPANDED, LEFT_OUT, WINNER = range(6)  # in `counters`
QUEUES = 2048


class Nodes(NamedTuple):
    rows: Ints  # row 0 stands for no node
    index_: Ints
    queues: Ints
    counters: Ints
    successors: Ints


def make_nodes(capacity: int) -> Nodes:
    """`capacity` is a power of two. Memory is taken from the system only as it is used."""
    shapes = ((capacity, 8), 2 * capacity, QUEUES, 6, (ROWS, WIDTH))
    return Nodes(*(np.zeros(shape, np.int64) for shape in shapes))


@inner
def clear(game: Game, nodes: Nodes) -> None:
    for counter in range(len(nodes.counters)):
        nodes.counters[counter] = 0
    nodes.counters[USED] = 1
    _reindex(game, nodes, 512)


@inner
def add(game: Game, nodes: Nodes, at: Position, parent: int) -> int:
    """The new node, or 0 if the position has been met.

    While the stock can be cycled, the waste's length matters only by the cards that it puts within reach,
    so a position counts as met once each of those cards has been within reach in it.
    """
    rows, counters = nodes.rows, nodes.counters
    reached = within_reach(game, at) if game.cycle and game.draw == 3 else 0
    place, tag = _find(game, nodes, at)
    earlier = nodes.index_[place] & LINK
    if earlier:
        if not reached & ~rows[earlier, REACHED]:
            return 0
        reached |= rows[earlier, REACHED]
    node = int(counters[USED])
    if node == len(rows):
        counters[LEFT_OUT] = 1
        return 0
    store(rows, node, at)
    rows[node, REACHED], rows[node, LINKS] = reached, parent
    nodes.index_[place], counters[USED] = tag | node, node + 1
    if 2 * node > counters[_MASK]:
        _reindex(game, nodes, min(4 * (counters[_MASK] + 1), len(nodes.index_)))
    return node


@inner
def _find(game: Game, nodes: Nodes, at: Position) -> tuple[int, int]:
    """The position's place in the index, and the high bits of its hash."""
    mixed = np.uint64(at.waiting ^ (at.heads & KINGS) << 4) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(29) ^ np.uint64(at.built)) * np.uint64(0xBF58476D1CE4E5B9)
    rest = np.uint64(at.crossed ^ (0 if game.cycle else at.turn << 44))
    mixed = (mixed ^ mixed >> np.uint64(32) ^ rest) * np.uint64(0x94D049BB133111EB)
    hashed = np.int64(mixed ^ mixed >> np.uint64(31))
    rows, mask, tag = nodes.rows, nodes.counters[_MASK], hashed & ~LINK
    place = hashed & mask
    while nodes.index_[place]:
        if nodes.index_[place] & ~LINK == tag:
            other = load(rows, nodes.index_[place] & LINK)
            same = other.waiting == at.waiting and other.built == at.built and other.heads == at.heads
            if same and other.crossed == at.crossed and (game.cycle or other.turn == at.turn):
                break
        place = place + 1 & mask
    return place, tag  # type: ignore[return-value]


@inner
def _reindex(game: Game, nodes: Nodes, size: int) -> None:
    nodes.counters[_MASK] = size - 1
    for place in range(size):
        nodes.index_[place] = 0
    for node in range(1, nodes.counters[USED]):
        place, tag = _find(game, nodes, load(nodes.rows, node))
        nodes.index_[place] = tag | node
