"""The numbered deals of Microsoft's FreeCell."""

from kabal.rules.cards import KING, Card, Suit
from kabal.rules.freecell.table import Table

NUMBERS = range(1, 2**31)
_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)


def numbered(number: int) -> Table:
    """Each card is picked by the C library's random numbers, and the last one fills its place."""
    left, state, picked = [Card(rank, suit) for rank in range(1, KING + 1) for suit in _SUITS], number, []
    for size in range(len(left), 0, -1):
        state = (214013 * state + 2531011) & 0x7FFFFFFF
        place = (state >> 16) % size
        picked.append(left[place])
        left[place] = left[size - 1]
    return Table.deal(picked)
