"""Depth first over the sets of cards that are left, each a bit: the pyramid's places, and then the talon in order.

Draws are no moves here. A removal takes place at the earliest *time* that it can: the pass, and the talon cards drawn
in it. An earlier time can do all that a later one can, so a set that has been met no later is not searched again.
"""

from typing import Any

from kabal.solver.jit import entry, inner, leading_zeros, lowest

PLACES, SLOTS = 28, 54
PASS = 32  # in the time
OPEN, WON, LOST, FULL = range(4)
LEFT, TIME, NEXT, LAST, DEPTH_FIELDS = range(5)  # of each depth: the cards, the time, and its range of moves
DEEPEST, MOST_MOVES = 30, 64
DEPTH, NODES, USED, STAMP, TALLIES = range(5)
_PYRAMID = (1 << PLACES) - 1
_KING, _SCATTER = 13, -0x61C8864680B583EB


@inner
def _can_be_paired(left: int, rank: int, of_rank: Any, partners: Any, needed: int) -> bool:
    """Whether each needed card of that rank can have a partner of its own, which lies neither on it nor under it."""
    cards = left & needed & of_rank[rank]
    chosen = cards
    while chosen:  # by Hall's theorem, every set of them must have as many partners
        reach, spare, rest = 0, 0, chosen
        while rest:
            reach |= partners[lowest(rest)]
            rest &= rest - 1
            spare -= 1
        reach &= left
        while reach and spare < 0:
            reach &= reach - 1
            spare += 1
        if spare < 0:
            return False
        chosen = (chosen - 1) & cards
    return True


@inner
def _add(moves: Any, first: int, last: int, cards: int, time: int, order: int) -> int:
    """They are kept sorted, the most promising first."""
    while last > first and moves[last - 1, 2] > order:
        for field in range(3):
            moves[last, field] = moves[last - 1, field]
        last -= 1
    moves[last, 0], moves[last, 1], moves[last, 2] = cards, time, order
    return 1


@inner
def _free_places(left: int, covers: Any) -> int:
    free = 0
    for place in range(PLACES):
        free |= 0 if covers[place] & left else left & 1 << place
    return free


@inner
def _list_moves(
    left: int, time: int, covers: Any, of_rank: Any, partners: Any, passes: int, moves: Any, first: int
) -> int:
    free, last = _free_places(left, covers), first
    kings = free & of_rank[_KING]
    if kings:
        return first + _add(moves, first, last, kings & -kings, time, 0)
    drawn = time % PASS
    under = (left >> PLACES) & ((1 << max(drawn - 1, 0)) - 1)
    waste_top = PLACES + 63 - leading_zeros(under) if under else -1
    rest, before = left & (free | ~_PYRAMID), -1
    while rest:
        slot = lowest(rest)
        rest &= rest - 1
        when = time  # that it is next turned
        if slot >= PLACES:
            when = time - drawn + slot - PLACES + 1 + PASS * (slot - PLACES + 1 < drawn)
            if before >= 0 and partners[slot] >> before & 1 and when < passes * PASS:
                last += _add(moves, first, last, 1 << slot | 1 << before, when, 4 * when + 3 * PASS)
            before, when = slot, time if slot == waste_top else when
        others = partners[slot] & free & ((1 << slot) - 1) if when < passes * PASS else 0
        while others:
            last += _add(moves, first, last, 1 << slot | (others & -others), when, 4 * when + (slot >= PLACES))
            others &= others - 1
    return last


@entry
def begin(left: int, time: int, ranks: Any, in_line: Any, of_rank: Any, partners: Any, depths: Any, tally: Any) -> None:
    """`in_line` holds, for each place, all that lie on it or under it."""
    for rank in range(_KING + 1):
        of_rank[rank] = 0
    for slot in range(SLOTS):
        of_rank[ranks[slot]] |= left & 1 << slot
    for slot in range(SLOTS):
        partners[slot] = of_rank[_KING - ranks[slot]] & ~in_line[slot] if 0 < ranks[slot] < _KING else 0
    depths[0, LEFT], depths[0, TIME], depths[0, NEXT], depths[0, LAST] = left, time, -1, 0
    tally[DEPTH] = tally[NODES] = tally[USED] = 0
    tally[STAMP] += 1


@entry
def search(
    ranks: Any,
    covers: Any,
    of_rank: Any,
    partners: Any,
    depths: Any,
    moves: Any,
    seen: Any,
    tally: Any,
    passes: int,
    needed: int,
    until: int,
) -> int:
    """Goes on until that many nodes. After a win, `depths` holds the way to it."""
    depth, size = tally[DEPTH], len(seen)
    for rank in range(1, _KING if tally[NODES] == 0 else 0):
        if not _can_be_paired(depths[0, LEFT], rank, of_rank, partners, needed):
            return LOST
    while depth >= 0:
        tally[DEPTH], left = depth, depths[depth, LEFT]
        if not left & needed:
            return WON
        if depths[depth, NEXT] < 0:
            if tally[NODES] >= until:
                return OPEN
            tally[NODES] += 1
            first = depths[depth, NEXT] = depth * MOST_MOVES
            depths[depth, LAST] = _list_moves(
                left, depths[depth, TIME], covers, of_rank, partners, passes, moves, first
            )
        move = depths[depth, NEXT]
        if move == depths[depth, LAST]:
            depth -= 1
            continue
        depths[depth, NEXT] += 1
        left, time, rank = left & ~moves[move, 0], moves[move, 1], ranks[lowest(moves[move, 0])]
        if rank < _KING and not (
            _can_be_paired(left, rank, of_rank, partners, needed)
            and _can_be_paired(left, _KING - rank, of_rank, partners, needed)
        ):
            continue
        row = (left * _SCATTER >> 32) & (size - 1)
        while seen[row, 1] >> 16 == tally[STAMP] and seen[row, 0] != left:
            row = (row + 1) & (size - 1)
        if seen[row, 1] >> 16 != tally[STAMP]:
            tally[USED] += 1
            if 4 * tally[USED] > 3 * size:
                return FULL
        elif seen[row, 1] & 0xFFFF <= time:
            continue
        seen[row, 0], seen[row, 1] = left, tally[STAMP] << 16 | time
        depth += 1
        depths[depth, LEFT], depths[depth, TIME], depths[depth, NEXT] = left, time, -1
    return LOST
