"""Names a lost game's hidden cards, once the player has turned them over and fanned them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from kabal.games import GAMES
from kabal.rules import DECK, Card
from kabal.rules.cards import Cards
from kabal.vision.cards.fans import fans_in
from kabal.vision.cards.spread import Spread
from kabal.vision.observation import LEGIBLE

_LONGEST_ROW = 24  # cards


class Hidden(NamedTuple):
    """What is to be shown next: the cards under the columns, and then those of the stock that never showed."""

    piles: list[int]  # the number of cards in each, from the left
    unseen: list[Card]
    is_the_stock: bool
    talon: Cards  # as it was followed


def hidden_in(table: Any, rules: Any) -> Hidden | None:
    """None if all are known, or if the table does not add up."""
    kind = GAMES[rules.game]
    unseen = kind.unseen(table, rules)
    if len(unseen) < 2 or table.loose_cards().count(None) != len(unseen):
        return None
    piles = [column.down.count(None) for column in getattr(table, "columns", ()) if None in (column.down or ())]
    if not piles and len(unseen) > _LONGEST_ROW:
        return None
    return Hidden(piles or [len(unseen)], unseen, not piles, kind.talon(table, rules))


def revealed(spread: Spread, hidden: Hidden) -> tuple[list[Card] | None, int]:
    """The cards in the table's own order, if all show and can only be so; and how many of them show."""
    fans = ((face.likeliest for face in fan.cards if face.clarity > LEGIBLE) for fan in fans_in(spread))
    named = [[DECK[number] for number in fan if number is not None] for fan in fans]
    # A pile that is turned over has its bottom card on top.
    ordered = (_as_drawn(fan, hidden) if hidden.is_the_stock else fan[::-1] for fan in named)
    groups = [new for fan in ordered if (new := [card for card in fan if card in hidden.unseen])]
    ways = set(_matchings(groups, hidden.piles, Counter(hidden.unseen)))
    showing = (Counter(card for fan in named for card in fan) & Counter(hidden.unseen)).total()
    return list(ways.pop()) if len(ways) == 1 else None, min(showing, sum(hidden.piles))


def _as_drawn(row: list[Card], hidden: Hidden) -> list[Card]:
    """Its known cards tell if it was laid backwards. Empty if they fit neither way: a verdict would be a guess."""
    followed = [card for card in hidden.talon if card is None or card in row]
    for way in (row, row[::-1]):
        if [card if card in followed else None for card in way if card in (*followed, *hidden.unseen)] == followed:
            return way
    return [] if any(followed) else row


def _matchings(groups: Sequence[list[Card]], piles: Sequence[int], left: Counter[Card]) -> Iterator[tuple[Card, ...]]:
    """Spider's face-up cards have twins among the hidden ones, so some groups are passed over."""
    if not piles:
        yield ()
    for number, group in enumerate(groups if piles else ()):
        if len(group) == piles[0] and Counter(group) <= left:
            rests = _matchings(groups[number + 1 :], piles[1:], left - Counter(group))
            yield from ((*group, *rest) for rest in rests)
