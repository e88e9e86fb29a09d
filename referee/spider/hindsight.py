"""What a game's later tables tell of an earlier one. Cards are followed by their places, since names repeat."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from statistics import mode

from kabal.referee.record import Played
from kabal.rules import Card
from kabal.rules.cards import KING, Cards
from kabal.rules.spider import COLUMNS, Column, Move, Table

_Thing = list[Card]  # one card, as the name that it had on each table
Choice = Callable[[Sequence[Card]], Card]
CHOICES: tuple[Choice, ...] = (itemgetter(-1), mode, itemgetter(0))  # among those names


def with_hindsight(
    turns: Sequence[Played[Table, Move]], last: Table, choose: Choice = CHOICES[0]
) -> tuple[Table, tuple[Move, ...]] | None:
    """The table before those turns, and their moves, with every name that was learnt. None where they do not join."""
    first = turns[0].before if turns else last
    columns = [[_Thing() for _ in column.up] for column in first.columns]
    laid, turned = [list(column) for column in columns], [list[_Thing]() for _ in range(COLUMNS)]
    dealt: list[_Thing] = []
    moved: list[_Thing] = []
    taken_off: list[_Thing] = []

    def names(things: Sequence[_Thing]) -> Cards:
        return tuple(choose(thing) if thing else None for thing in things)

    def follow(table: Table) -> bool:
        for things, earlier, (_, up) in zip(columns, turned, table.columns, strict=True):
            if len(things) >= max(len(up) + KING - 1, KING):
                taken_off.extend(things[-KING:])
                del things[-KING:]
            if up and not things:
                things.append(_Thing())
                earlier.append(things[0])
            elif not up and things == [[]] and earlier and earlier[-1] is things[0]:  # it was miscounted
                del things[0], earlier[-1]
            for thing, card in zip(things, up, strict=False):
                thing += filter(None, [card])
        return all(len(things) == len(column.up) for things, column in zip(columns, table.columns, strict=True))

    for turn in turns:
        if not turn.move or not follow(turn.before):
            return None
        source, card, target = turn.move
        if card is None:
            dealt += ([card] if card else [] for card in turn.before.stock[:COLUMNS])
            for things, thing in zip(columns, dealt[-COLUMNS:], strict=True):
                things.append(thing)
        count = len(turn.before.columns[source].cards_from(card)) if card else 0
        moved.append(columns[source][-count] if count else _Thing())
        if count:
            columns[target] += columns[source][-count:]
            del columns[source][-count:]
    if not follow(last):
        return None
    for thing, card in zip(taken_off, last.removed[len(first.removed) :], strict=False):
        thing.append(card)
    piles = (
        Column(end.down + names(down[::-1]), names(up))
        for end, down, up in zip(last.columns, turned, laid, strict=True)
    )
    moves = tuple(
        turn.move._replace(card=names([thing])[0]) for turn, thing in zip(turns, moved, strict=True) if turn.move
    )
    return Table(tuple(piles), names(dealt) + last.stock, first.removed), moves
