"""The exact search: best first over every position that can be reached, in slices that can be resumed."""

from kabal.solver.jit import count, entry, inner
from kabal.solver.klondike.kernel.masks import ALL
from kabal.solver.klondike.kernel.moves import CARD
from kabal.solver.klondike.kernel.nodes import (
    CURSOR,
    EXPANDED,
    LEFT_OUT,
    LINK,
    LINKS,
    QUEUES,
    WINNER,
    Nodes,
    add,
    clear,
)
from kabal.solver.klondike.kernel.position import Game, Position, load
from kabal.solver.klondike.kernel.shortcuts import DRAWS, MOST, MOVE, PREPARED, costed_successors, settle, successors

LOST, WON, OPEN, OUT_OF_MEMORY = range(4)
_BURST = 64  # expansions between jumps to another queue
_LEVELS = 128


@entry
def begin(game: Game, nodes: Nodes, at: Position) -> None:
    clear(game, nodes)
    for queue in range(len(nodes.queues)):
        nodes.queues[queue] = 0
    at = settle(game, at)
    nodes.queues[0] = add(game, nodes, at, 0)
    nodes.counters[WINNER] = at.built == ALL


@entry
def search(game: Game, nodes: Nodes, budget: int, haste: int) -> int:
    """Expands that many nodes at most. With a `haste`, it counts the moves too, and the less haste the more."""
    counters, rows, found = nodes.counters, nodes.rows, nodes.successors
    for _ in range(budget):
        if counters[WINNER]:
            return WON
        node = _take(nodes, QUEUES if haste else _LEVELS)
        if not node or counters[LEFT_OUT]:
            return OUT_OF_MEMORY if counters[LEFT_OUT] else LOST
        at = load(rows, node)
        number = costed_successors(game, at, found) if haste else successors(game, at, found)
        counters[LEFT_OUT] = number >= MOST
        for row in range(number):
            after = settle(game, load(found, row))
            child = add(game, nodes, after, node)
            if not child:
                continue
            cost, covered, loose = 0, count(after.waiting & ~game.talon), count(after.waiting & game.talon)
            if haste:
                # The moves at the table, beyond the one to a foundation that every card needs.
                cost = found[row, DRAWS] + (found[row, MOVE] > CARD) + 2 * count(found[row, PREPARED])
                cost += rows[node, LINKS] >> 48
                queue = min(cost + haste * (3 * covered + 2 * loose) // 4, QUEUES - 1)
            else:
                queue = min(3 * covered + loose // 2, _LEVELS - 1)
            rows[child, LINKS] = node | nodes.queues[queue] << 24 | cost << 48
            nodes.queues[queue], counters[CURSOR] = child, min(counters[CURSOR], queue)
            if after.built == ALL:
                counters[WINNER] = child
        counters[EXPANDED] += 1
        if not haste and counters[EXPANDED] % _BURST == 0:
            # An early mistake can leave millions of promising positions that are all lost.
            counters[CURSOR] = counters[EXPANDED] // _BURST * 37 % _LEVELS
    return WON if counters[WINNER] else OPEN


@inner
def _take(nodes: Nodes, queues: int) -> int:
    queue = nodes.counters[CURSOR]
    for _ in range(queues):
        node = int(nodes.queues[queue])
        if node:
            nodes.queues[queue], nodes.counters[CURSOR] = nodes.rows[node, LINKS] >> 24 & LINK, queue
            return node
        queue = queue + 1 & queues - 1
    return 0
