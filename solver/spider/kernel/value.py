"""What a position is worth, by named features. `training.spider` fits their weights."""

from typing import Any

from kabal.solver.jit import count, entry, inner

FEATURES = (
    "a face-down card",
    "a column with any",
    "a link in suit",
    "each card above that link in its run",
    "that link's rank",
    "a link out of suit",
    "a break in rank",
    "a break that rises",
    "a break above face-down cards",
    "a king that does not head its column",
    "the rank that heads a column",
    "a column that is easy to empty",
    "the mess of a face-down card",
    "the mess of a link out of suit",
    "the mess of a break",
    "the first empty column",
    "each further one",
    "a rank that some column takes",
    "a run that could be lifted off a break or a back",
    "a run that is taken off",
    "a card that is about to be turned",
    "a move, while searching",
    "a column that is one run, when a row is dealt",
    "a rank that such a column ends in",
)
(
    W_DOWN, W_ANY_DOWN, W_SUIT, W_LONG, W_HIGH, W_LINK, W_BREAK, W_RISE, W_BLOCK, W_KING, W_HEAD, W_CLEAN, M_DOWN,
    M_LINK, M_BREAK, W_EMPTY, W_MORE_EMPTY, W_HOST, W_READY, W_RUN, W_TURN, W_MOVE, W_NEAT, W_VARIED,
) = range(len(FEATURES))  # fmt: skip

COLUMNS, KING = 10, 13
RANK, DOWN = 15, 64  # a card is its rank, its suit times 16, and this flag; an unknown one has no rank
# A column is its last card and the column below that, which has a row of its own. Row 0 is the empty one.
BELOW, CARD, SIZE, DOWNS, RUN, WANTS, SCORE, MESS, WORTH, FIELDS = range(10)


@inner
def describe(column: int, piles: Any, weights: Any) -> None:
    """From the column below it."""
    below, card = piles[column, BELOW], piles[column, CARD]
    lower, rank, downs = piles[below, CARD], card & RANK, piles[below, DOWNS]
    score, mess, run, wants = piles[below, SCORE], piles[below, MESS], 1, 0
    if card & DOWN:
        score -= weights[W_DOWN] + weights[W_ANY_DOWN] * (downs == 0)
        mess, downs = mess + weights[M_DOWN], downs + 1
    elif below == 0:
        score += weights[W_HEAD] * rank // 8
    elif rank and lower == card + 1:
        run, wants = piles[below, RUN] + 1, piles[below, WANTS]
        score += weights[W_SUIT] + (weights[W_LONG] * run + weights[W_HIGH] * rank) // 8
    elif rank and not lower & DOWN and lower & RANK == rank + 1:
        score, mess = score + weights[W_LINK], mess + weights[M_LINK]
    else:
        score, wants = score - weights[W_KING] * (rank == KING), rank + 1 if rank else 0
        if not lower & DOWN:
            score -= weights[W_BREAK] + weights[W_RISE] * (rank >= lower & RANK) + weights[W_BLOCK] * (downs > 0)
            mess += weights[M_BREAK]
    piles[column, SIZE], piles[column, DOWNS] = piles[below, SIZE] + 1, downs
    piles[column, RUN], piles[column, WANTS], piles[column, SCORE], piles[column, MESS] = run, wants, score, mess
    piles[column, WORTH] = score + 100 * weights[W_CLEAN] // (100 + mess)


@entry
def worth(rows: Any, row: int, runs: int, is_dealt_on: bool, piles: Any, weights: Any) -> int:
    """With that many `runs` taken off, whose links still count. Last cards matter little if it `is_dealt_on`."""
    links = (KING - 1) * weights[W_SUIT] + (90 * weights[W_LONG] + 78 * weights[W_HIGH]) // 8
    total, hosts, empty = runs * (links + weights[W_RUN]), 0, 0
    for number in range(COLUMNS):
        column = rows[row, number]
        total += piles[column, WORTH] if column else weights[W_CLEAN] + weights[W_MORE_EMPTY if empty else W_EMPTY]
        hosts |= 1 << (piles[column, CARD] & RANK)
        empty += column == 0
    if is_dealt_on:
        ends = 0
        for number in range(COLUMNS):
            column = rows[row, number]
            is_neat = piles[column, RUN] == piles[column, SIZE]
            total, ends = total + weights[W_NEAT] * is_neat, ends | is_neat << (piles[column, CARD] & RANK)
        return int(total + weights[W_VARIED] * count(ends))
    hosts &= ~3
    for number in range(COLUMNS):
        total += weights[W_READY] * (hosts >> piles[rows[row, number], WANTS] & 1)
    return int(total + weights[W_HOST] * count(hosts))
