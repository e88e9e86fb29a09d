"""What else a look at the talon says for a line: whether the stock is there, and what shows in the waste's fan."""

from collections.abc import Iterator

from kabal.referee.klondike.talon.lines import Line, StockState
from kabal.referee.klondike.talon.notes import StockSign
from kabal.rules import Card

_PICKED_UP, _STILL_THERE, _FROM_NOWHERE = 2.5, 3.5, 4.5
_WRONG_FAN, _A_HEAP = 4.0, 1.0


def with_stock(line: Line, sign: StockSign, counted: bool, just_showed: bool) -> Iterator[Line]:
    """A stock that `just_showed` cannot run out without a draw."""
    drew = bool(line.drawing.drawn)
    if sign == StockSign.HIDDEN:
        yield line
    elif sign == StockSign.SHOWS:
        surprising = line.stock == StockState.RAN_OUT or (counted and not line.rest and not line.under)
        put_down = line.stock == StockState.VANISHED and drew and not line.drawing.to_the_end
        cost = line.cost + _STILL_THERE * surprising + _PICKED_UP * put_down
        line = line._replace(stock=StockState.THERE, cost=cost)
        yield line if line.rest else line._replace(under=0, left=line.under)
    elif line.stock == StockState.IN_HAND:
        yield line
    else:
        if line.mark == len(line.cards):
            drawing = line.drawing._replace(drawn=(None,) * line.left + line.drawing.drawn)
            cost = line.cost + 0.2 * line.left + _STILL_THERE * (just_showed and not drew)
            yield line._replace(
                under=line.under + line.left,
                left=0,
                stock=StockState.RAN_OUT,
                last=line.top,
                cost=cost,
                drawing=drawing,
            )
        if line.stock == StockState.VANISHED:
            yield line._replace(stock=StockState.IN_HAND, cost=line.cost + 0.5) if drew else line
        elif line.stock == StockState.THERE and (line.rest or not counted):
            yield line._replace(stock=StockState.VANISHED, cost=line.cost + _PICKED_UP)


def played_straight(line: Line) -> Line:
    """A card that nobody saw on the waste needs a stock to come from."""
    doubted = line.stock == StockState.VANISHED and bool(line.drawing.drawn)
    return line._replace(cost=line.cost + _FROM_NOWHERE) if doubted else line


def with_fan(line: Line, beneath: tuple[Card, ...], by_threes: bool, counted: bool) -> Iterator[Line]:
    """A fan shows cards that lie next to each other, but older ones may peek out of a heap."""
    if any(card in line.cards[line.mark :] for card in beneath):
        yield line._replace(cost=line.cost + _WRONG_FAN)
        return
    named = _with_neighbours(line, beneath, by_threes, counted)
    if named is not line:
        yield line._replace(cost=line.cost + _A_HEAP * len(beneath))
    if named:
        yield named


def _with_neighbours(line: Line, beneath: tuple[Card, ...], by_threes: bool, counted: bool) -> Line | None:
    for depth, card in enumerate(reversed(beneath), 2):
        cards, place = line.cards, line.mark - depth
        if place >= 0 and cards[place] == card:
            continue
        if card in cards or (place < 0 or cards[place] if by_threes else counted and not line.under + line.left):
            return None
        if by_threes:
            line = line._replace(cards=(*cards[:place], card, *cards[place + 1 :]))
            continue
        flicked = counted and not line.under
        line = line._replace(
            cards=(*cards[: place + 1], card, *cards[place + 1 :]),
            mark=line.mark + 1,
            under=max(line.under - 1, 0),
            left=line.left - flicked,
            drawing=line.drawing._replace(drawn=(None,) * flicked + line.drawing.drawn),
        )
    return line
