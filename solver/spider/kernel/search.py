"""Best first over positions. Each gets a score as an *ending*: a place where a plan may stop."""

from typing import Any

from kabal.solver.jit import entry, inner
from kabal.solver.spider.kernel.columns import PILES, QUEUED, ROWS, SCATTER, WINNER, laid, settled
from kabal.solver.spider.kernel.value import (
    BELOW,
    CARD,
    COLUMNS,
    DOWNS,
    KING,
    RANK,
    RUN,
    SIZE,
    W_MOVE,
    W_TURN,
    worth,
)

# A position is a row: its columns, the next card of the stock, the runs taken off, and how it was reached.
DEALT, RUNS, FROM, MOVE, DEPTH, ENDING, WIDTH = range(COLUMNS, COLUMNS + 7)
DEAL = 0  # any other move is its count of cards, its source and its target, in four bits each
NO_ENDING = -(1 << 30)
# A plan ends where a card is turned or a row can be dealt; a stage after the deal; and a whole search only at a win.
PLAN, STAGE, WHOLE = range(3)
OPEN, WON, EXHAUSTED = range(3)
MOST_MOVES, MOST_NEW_PILES = 1200, 16_000  # from one position
_INDEX = (1 << 24) - 1
_EACH_MOVE = 4  # against an ending


@inner
def _push(queue: Any, tally: Any, key: int) -> None:
    place = tally[QUEUED] = tally[QUEUED] + 1
    while place > 1 and queue[place >> 1] < key:
        queue[place], place = queue[place >> 1], place >> 1
    queue[place] = key


@inner
def _pop(queue: Any, tally: Any) -> int:
    best, last, size, place = queue[1], queue[tally[QUEUED]], tally[QUEUED] - 1, 1
    tally[QUEUED] = size
    while 2 * place <= size:
        child = 2 * place + (2 * place < size and queue[2 * place + 1] > queue[2 * place])
        if queue[child] <= last:
            break
        queue[place], place = queue[child], child
    queue[place] = last
    return int(_INDEX - (best & _INDEX))


@inner
def _is_new(rows: Any, row: int, seen: Any, in_order: bool) -> bool:
    """Unless they are `in_order`, the same columns are the same position. A shorter way to an old one is kept."""
    key = rows[row, DEALT] + 0
    for number in range(COLUMNS):
        mixed = rows[row, number] * SCATTER
        key += (mixed ^ mixed >> 29) * (1 + 2 * number * in_order)
    slot = (key * SCATTER >> 32) & (len(seen) - 1)
    while seen[slot]:
        other, matched, moved = seen[slot] - 1, 0, False
        for number in range(COLUMNS if rows[other, DEALT] == rows[row, DEALT] else 0):
            for step in range(1 if in_order else COLUMNS):
                place = number + step - COLUMNS * (number + step >= COLUMNS)
                if rows[other, place] == rows[row, number] and not matched >> place & 1:
                    matched, moved = matched | 1 << place, moved or step > 0
                    break
            else:
                break
        if matched == (1 << COLUMNS) - 1:
            if not moved and rows[row, DEPTH] < rows[other, DEPTH]:
                rows[other, ENDING] += _EACH_MOVE * (rows[other, DEPTH] - rows[row, DEPTH])
                for field in range(FROM, ENDING):
                    rows[other, field] = rows[row, field]
            return False
        slot = (slot + 1) & (len(seen) - 1)
    seen[slot] = row + 1
    return True


@inner
def _may_deal(rows: Any, row: int, piles: Any, stock: Any) -> bool:
    cards, is_full = 0, True
    for number in range(COLUMNS):
        cards, is_full = cards + piles[rows[row, number], SIZE], is_full and rows[row, number] != 0
    return bool(rows[row, DEALT] < len(stock) and (is_full or cards < COLUMNS))


@inner
def _admit(
    turned: bool, mode: int, stock: Any, rows: Any, seen: Any, queue: Any, piles: Any, tally: Any, weights: Any
) -> None:
    """The row after the last."""
    row = tally[ROWS]
    has_stock, depth, columns = rows[row, DEALT] < len(stock), rows[row, DEPTH], 0
    if not _is_new(rows, row, seen, mode == WHOLE and has_stock):
        return
    tally[ROWS] += 1
    for number in range(COLUMNS):
        columns |= rows[row, number]
    if not columns and not has_stock:
        tally[WINNER] = row
    value = ending = worth(rows, row, rows[row, RUNS], row < 0, piles, weights)
    stops = (turned and mode == PLAN) or (mode == STAGE and depth > 0 and rows[row, MOVE] == DEAL)
    may_stop = stops or not has_stock or (mode == PLAN and _may_deal(rows, row, piles, stock))
    if may_stop and has_stock and not stops:
        ending = worth(rows, row, rows[row, RUNS], may_stop, piles, weights)
    rows[row, ENDING] = ending + weights[W_TURN] * stops - _EACH_MOVE * depth if may_stop else NO_ENDING
    if not stops:
        _push(queue, tally, (value - weights[W_MOVE] * depth) << 24 | _INDEX - row)


@inner
def _begin_child(rows: Any, row: int, child: int, move: int) -> None:
    for field in range(FROM):
        rows[child, field] = rows[row, field]
    rows[child, FROM], rows[child, MOVE], rows[child, DEPTH] = row, move, rows[row, DEPTH] + 1


@entry
def search(
    mode: int,
    stock: Any,
    rows: Any,
    seen: Any,
    queue: Any,
    piles: Any,
    slots: Any,
    tally: Any,
    weights: Any,
    until: int,
) -> int:
    """From row 0, or on from where it was, until there are that many rows or the columns' store is full."""
    if tally[ROWS] == 0:
        _admit(tally[ROWS] > 0, mode, stock, rows, seen, queue, piles, tally, weights)
    while tally[QUEUED] and tally[WINNER] < 0:
        if tally[ROWS] >= until or tally[PILES] + MOST_NEW_PILES > len(piles):
            return OPEN
        row = _pop(queue, tally)
        in_order = mode == WHOLE and rows[row, DEALT] < len(stock)
        for source in range(COLUMNS):
            rest = rows[row, source] + 0
            for count in range(1, piles[rest, RUN] + 1):
                head, rest, gaps = piles[rest, CARD] + 0, piles[rest, BELOW] + 0, 0
                for target in range(COLUMNS if head & RANK else 0):
                    column = rows[row, target] + 0
                    gaps += column == 0
                    if (
                        piles[column, CARD] & RANK != (head & RANK) + 1
                        if column
                        else not in_order and (gaps > 1 or not rest)
                    ):
                        continue
                    for step in range(count):
                        column = laid(column, head - step, piles, slots, tally, weights)
                    child, downs = tally[ROWS], piles[rest, DOWNS] + piles[column, DOWNS]
                    _begin_child(rows, row, child, count << 8 | source << 4 | target)
                    rows[child, RUNS] += piles[column, RUN] == KING
                    rows[child, source] = settled(rest, piles, slots, tally, weights)
                    rows[child, target] = settled(column, piles, slots, tally, weights)
                    turned = piles[rows[child, source], DOWNS] + piles[rows[child, target], DOWNS] < downs
                    _admit(turned, mode, stock, rows, seen, queue, piles, tally, weights)
        if mode != PLAN and _may_deal(rows, row, piles, stock):
            child = tally[ROWS]
            _begin_child(rows, row, child, DEAL + 0 * child)
            for number in range(COLUMNS):
                column = laid(rows[row, number] + 0, stock[rows[row, DEALT] + number] + 0, piles, slots, tally, weights)
                rows[child, RUNS] += piles[column, RUN] == KING
                rows[child, number] = settled(column, piles, slots, tally, weights)
            rows[child, DEALT] += COLUMNS
            _admit(child < 0, mode, stock, rows, seen, queue, piles, tally, weights)
    return WON if tally[WINNER] >= 0 else EXHAUSTED
