"""Sets of cards as bits.

Each rank has four bits. Twins, of one rank and colour, are neighbours, and the colours swap places from
rank to rank, so that the two cards that can hold a card lie exactly one rank's shift away.
"""

from kabal.solver.jit import inner, leading_zeros

UNKNOWN = 52  # in place of a card's bit
ALL = (1 << 52) - 1
ACES, KINGS = 0xF, 0xF << 48
EVEN = ALL // 3  # one of every two twins
_FIRST_COLOUR = ALL // 5
SPADES = sum(1 << 4 * rank + 2 * (rank % 2) for rank in range(13))
HEARTS = sum(4 << 4 * rank >> 2 * (rank % 2) for rank in range(13))
SUITS = (SPADES, SPADES << 1, HEARTS, HEARTS << 1)  # by the place of the ace


@inner
def highest(mask: int) -> int:
    return 63 - leading_zeros(mask)


@inner
def twins(cards: int) -> int:
    return (cards & EVEN) << 1 | cards >> 1 & EVEN


@inner
def with_twins(cards: int) -> int:
    return cards | twins(cards)


@inner
def following(cards: int) -> int:
    """The next higher card of each one's suit."""
    return ((cards & _FIRST_COLOUR) << 6 | (cards & ~_FIRST_COLOUR) << 2) & ALL


@inner
def preceding(cards: int) -> int:
    return (cards & ~ACES & _FIRST_COLOUR) >> 2 | (cards & ~_FIRST_COLOUR) >> 6


@inner
def next_to_build(built: int) -> int:
    return (following(built) | ACES) & ~built


@inner
def tops(built: int) -> int:
    return built & ~preceding(built)
