"""Best-first search. It keeps every position, so an empty queue proves a loss."""

import numpy as np
from numpy.typing import NDArray

from kabal.solver.freecell.kernel.position import (
    CELLS,
    COLUMNS,
    HEIGHTS,
    KEY_WORDS,
    MOST_CELLS,
    PLACES,
    TABLE,
    TO_CELL,
    TO_FOUNDATION,
    TOPS,
    WIDTH,
    Rows,
    build_one_safely,
    fits,
    follows,
    shift,
    source_number,
    wide,
)
from kabal.solver.freecell.kernel.value import MOVE, cost
from kabal.solver.jit import entry, inner

Words = NDArray[np.int64]
Numbers = NDArray[np.int32]

OPEN, WON, LOST, FULL = range(4)
PARENT, MADE, DEPTH, NEXT, SLOT, LINKS = range(6)  # of each position; SLOT is its place in the hash table
SIZE, EXPANDED, CHEAPEST, WINNER, TALLIES = range(5)
BUCKETS = 4096
GIVEN, ROOT = 0, 1  # rows: the position as it was given, and after its safe moves
_MOST_CHILDREN = 64


@inner
def _copy(words: Words, origin: int, copy: int) -> None:
    for word in range(WIDTH // 8):
        words[copy, word] = words[origin, word]


@inner
def _is_new(words: Words, links: Numbers, slots: Numbers, row: int) -> bool:
    """If so, it is entered in the hash table."""
    mixed = 0
    for word in range(KEY_WORDS):
        mixed = (mixed ^ words[row, word]) * 0x1E3779B97F4A7C15
        mixed ^= mixed >> 29
    slot = mixed & (len(slots) - 1)
    while slots[slot]:
        other, unlike = slots[slot], 0
        for word in range(KEY_WORDS):
            unlike |= words[row, word] ^ words[other, word]
        if not unlike:
            return False
        slot = (slot + 1) & (len(slots) - 1)
    slots[slot], links[row, SLOT] = row, slot
    return True


@inner
def _list_moves(rows: Rows, row: int, cells: int, moves: Numbers) -> int:
    """Each as its source times 1024, plus the move. Of those that lead to the same, or can be made in two, one."""
    free, empty, gap, made = cells, 0, -1, 0
    for cell in range(MOST_CELLS):
        free -= rows[row, CELLS + cell] < TABLE
    for column in range(COLUMNS - 1, -1, -1):
        if rows[row, TOPS + column] == TABLE:
            empty, gap = empty + 1, column
    longest = (free + 1) << empty
    for number in range(COLUMNS + MOST_CELLS):
        source = source_number(number)
        top = wide(rows[row, source])
        if top == TABLE:
            continue
        if number < COLUMNS and free:
            moves[made], made = source * 1024 + top * PLACES + TO_CELL, made + 1
        card, length, into_gap = top, 1, top
        while True:
            for column in range(COLUMNS):
                if fits(card, wide(rows[row, TOPS + column])):
                    moves[made], made = source * 1024 + card * PLACES + column, made + 1
            into_gap = card if 2 * length <= longest else into_gap
            holder = wide(rows[row, card])
            if length == longest or not fits(card, holder):
                break
            card, length = holder, length + 1
        if empty and rows[row, into_gap] != TABLE:
            moves[made], made = source * 1024 + into_gap * PLACES + gap, made + 1
        if empty and into_gap != top and not free:
            moves[made], made = source * 1024 + top * PLACES + gap, made + 1
        if follows(rows, row, top):
            moves[made], made = source * 1024 + top * PLACES + TO_FOUNDATION, made + 1
    return made


@entry
def begin(rows: Rows, words: Words, links: Numbers, slots: Numbers, queue: Numbers, tally: Numbers) -> None:
    """From the row GIVEN. Only what the last search used is cleared."""
    for row in range(ROOT, tally[SIZE]):
        slots[links[row, SLOT]] = 0
    for bucket in range(BUCKETS):
        queue[bucket] = 0
    _copy(words, GIVEN, ROOT)
    while build_one_safely(rows, ROOT) >= 0:
        pass
    _is_new(words, links, slots, ROOT)
    links[ROOT, DEPTH], links[ROOT, NEXT], queue[0] = 0, 0, ROOT
    tally[SIZE], tally[EXPANDED], tally[CHEAPEST], tally[WINNER] = ROOT + 1, 0, 0, ROOT
    for suit in range(4):
        tally[WINNER] *= rows[ROOT, HEIGHTS + suit] == 13


@entry
def search(
    rows: Rows, words: Words, links: Numbers, slots: Numbers, queue: Numbers, tally: Numbers, moves: Numbers,
    weights: Words, cells: int, until: int,
) -> int:  # fmt: skip
    """Goes on until so many positions have been expanded in all."""
    while not tally[WINNER]:
        while tally[CHEAPEST] < BUCKETS and not queue[tally[CHEAPEST]]:
            tally[CHEAPEST] += 1
        if tally[CHEAPEST] == BUCKETS:
            return LOST
        if tally[EXPANDED] >= until or tally[SIZE] + _MOST_CHILDREN > len(rows):
            return OPEN if tally[EXPANDED] >= until else FULL
        parent = wide(queue[tally[CHEAPEST]])
        queue[tally[CHEAPEST]] = links[parent, NEXT]
        tally[EXPANDED] += 1
        for number in range(_list_moves(rows, parent, cells, moves)):
            move, child = wide(moves[number]), wide(tally[SIZE])
            _copy(words, parent, child)
            shift(rows, child, move >> 10, move >> 4 & 63, move & 15)
            # Only a card that has been uncovered or built can make another safe.
            bared = wide(rows[child, move >> 10])
            if move & 15 == TO_FOUNDATION or (bared < TABLE and follows(rows, child, bared)):
                while build_one_safely(rows, child) >= 0:
                    pass
            if not _is_new(words, links, slots, child):
                continue
            tally[SIZE] += 1
            depth, left = links[parent, DEPTH] + 1, cost(rows, child, cells, weights)
            bucket = min((left + weights[MOVE] * depth) >> 2, BUCKETS - 1)
            links[child, PARENT], links[child, MADE], links[child, DEPTH] = parent, move, depth
            links[child, NEXT], queue[bucket], tally[CHEAPEST] = queue[bucket], child, min(bucket, tally[CHEAPEST])
            if not left:
                tally[WINNER] = child
                break
    return WON


@entry
def spell(rows: Rows, links: Numbers, tally: Numbers, line: Numbers) -> int:
    """Plays the win on the row GIVEN, and writes its moves, the safe ones too. Gives their number."""
    row, later, made = wide(tally[WINNER]), 0, 0
    while row != ROOT:  # the queue is done with, so its links may lead from the root to the win
        links[row, NEXT], later, row = later, row, wide(links[row, PARENT])
    while True:
        card = build_one_safely(rows, GIVEN)
        if card >= 0:
            line[made], made = card * PLACES + TO_FOUNDATION, made + 1
            continue
        if not later:
            return made
        move = wide(links[later, MADE])
        shift(rows, GIVEN, move >> 10, move >> 4 & 63, move & 15)
        line[made], made, later = move & 1023, made + 1, wide(links[later, NEXT])
