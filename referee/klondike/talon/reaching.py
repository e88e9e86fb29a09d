"""Each way in which a card can have come to the top of the waste, or the waste have become empty."""

from collections.abc import Iterator

from kabal.referee.evidence import LIFTED
from kabal.referee.klondike.talon.lines import NO_ROOM, Drawing, Line, StockState, drawing_cost
from kabal.referee.klondike.talon.notes import Effort
from kabal.rules import Card

_PASSED_UNSEEN = 1.2  # the card under one that is played had gone by unseen
_MISORDERED, _WRONG_PLACE, _PUT_BACK = 3.0, 4.5, 3.5
_AFTER_THE_LAST = 6.0
_NEVER_OUT = 8  # cards that are taken to be left in a stock that has never been seen to run out
_NEAR_THE_END = 5  # cards


def by_threes(line: Line, card: Card, effort: Effort, spare: float) -> Iterator[Line]:
    """Every card has its own place, since three are turned at a time. Ways dearer than `spare` are left out."""
    known, length = card in line.cards, len(line.cards)
    start = mark = line.mark
    steps, redeal, tried = 0, False, set()
    while True:
        if mark and mark not in tried and line.cards[mark - 1] == (card if known else None):
            tried.add(mark)
            too_many = len(tried) > 1 and steps > effort.draws
            if too_many or (cost := drawing_cost(steps, effort, line, redeal)) > spare:
                return
            cards = line.cards if known else (*line.cards[: mark - 1], card, *line.cards[mark:])
            stock = StockState.THERE if redeal and line.stock == StockState.RAN_OUT else line.stock
            drawing = Drawing(redeal, line.cards[start:mark])
            yield Line(cards, mark, 0, 0, line.passes + redeal, stock, line.last, line.cost + cost, drawing, line)
        if mark == length and redeal:
            return
        if mark == length:
            start, mark, redeal = 0, 0, True
        else:
            mark = min(mark + 3, length)
        steps += 1


def in_order(line: Line, card: Card, effort: Effort, counted: bool, uncovered: int) -> Iterator[Line]:
    """Only the order of the cards that were seen is held. `uncovered` is 1 or 3, by the rules, just after a play."""
    cards, mark = line.cards, line.mark
    if card in cards:
        place = cards.index(card) + 1
        if place == mark:
            yield _after(line, 0.0)
        elif place > mark:
            moved = _after(line, drawing_cost(place - mark, effort, line))
            yield moved._replace(mark=place, drawing=Drawing(False, cards[mark:place]))
        else:
            yield _around(line, place, effort, counted=counted)._replace(
                mark=place, drawing=Drawing(True, cards[:place])
            )
        return
    crowded = NO_ROOM * (counted and not line.under + line.left)
    if uncovered:
        yield _beneath_the_played(line, card, counted, crowded, uncovered)
    ahead = range(mark, min(len(cards), mark + effort.draws) + 1) if line.stock != StockState.RAN_OUT else range(0)
    for place in ahead:
        extra = crowded + _AFTER_THE_LAST * (place == len(cards) and cards[-1:] == (line.last,))
        moved = _after(line, drawing_cost(place - mark + 1, effort, line) + extra)
        yield _with_new(moved, card, place, Drawing(False, (*cards[mark:place], None)))
    # A new card could as well lie ahead, so a redeal is supposed only where little of the stock is known to be left.
    for place in range(min(mark + 1, effort.draws) if mark and len(cards) - mark <= _NEAR_THE_END else 0):
        moved = _around(line, place + 1, effort, extra=crowded, counted=counted)
        yield _with_new(moved, card, place, Drawing(True, (*cards[:place], None)))


def under_a_lifted_card(line: Line, card: Card, exact: bool, counted: bool, doubt: float) -> Iterator[Line]:
    """A card may show because the waste's top is being held. `doubt` is against its having been flicked past."""
    cards, place = line.cards, line.mark - 1
    if not line.top:
        return
    child = _after(line, LIFTED)._replace(drawing=Drawing(lifted=True))
    if place and cards[place - 1] == card:
        yield child
    elif exact:
        if place and cards[place - 1] is None and card not in cards:
            yield child._replace(cards=(*cards[: place - 1], card, *cards[place:]))
    elif cards[line.mark : line.mark + 1] == (card,):  # the two were never seen in turn
        swapped = (*cards[:place], card, cards[place], *cards[place + 2 :])
        yield child._replace(cards=swapped, mark=place + 2, cost=child.cost + _MISORDERED + doubt)
    elif card not in cards and (line.under or line.left or not counted):
        under, left = (line.under - 1, line.left) if line.under else (0, max(line.left - 1, 0))
        cost = child.cost + (_PASSED_UNSEEN + doubt) * bool(place or (counted and not line.under))
        yield child._replace(
            cards=(*cards[:place], card, *cards[place:]), mark=place + 2, under=under, left=left, cost=cost
        )


def under_a_draw_put_back(line: Line, card: Card, effort: Effort) -> Iterator[Line]:
    """In draw three. The stock's last draw may have been of fewer."""
    turned = (1, 2, 3) if line.mark == len(line.cards) else (3,)
    for mark in (line.mark - count for count in turned if line.mark > count and effort.touched):
        if line.cards[mark - 1] == card:
            stock = StockState.THERE if line.stock == StockState.RAN_OUT else line.stock
            yield _after(line, _PUT_BACK)._replace(mark=mark, stock=stock, drawing=Drawing(put_back=True))


def reordered(line: Line, card: Card, effort: Effort, uncovered: bool) -> Iterator[Line]:
    """The card's place was a guess, made after a flick. It is really the next, or lay under the one just played."""
    if card not in line.cards or card in (line.top, line.last) or card in line.cards[line.mark : line.mark + 1]:
        return
    rest = line.without(line.cards.index(card))
    price = _MISORDERED if abs(line.cards.index(card) - line.mark) <= 2 and card in line.rest else _WRONG_PLACE
    moved = _after(rest, price + (0 if uncovered else drawing_cost(1, effort, line)))
    cards, drawing = (*rest.cards[: rest.mark], card, *rest.cards[rest.mark :]), Drawing(False, (card,), uncovered)
    yield moved._replace(cards=cards, mark=rest.mark + 1, drawing=drawing, parent=line)


def emptied(line: Line, effort: Effort, draw: int) -> Line:
    """`draw` is how many of the line's cards each draw turns."""
    if not line.mark:
        return _after(line, 1.0 * bool(line.under))._replace(under=0, left=line.left + line.under)
    return _around(line, 0, effort, draw)._replace(mark=0, drawing=Drawing(True))


def _after(line: Line, cost: float, redeal: bool = False) -> Line:
    stock = StockState.THERE if redeal and line.stock == StockState.RAN_OUT else line.stock
    return Line(*line[:4], line.passes + redeal, stock, line.last, line.cost + cost, Drawing(), line)


def _around(line: Line, draws: int, effort: Effort, draw: int = 1, extra: float = 0.0, counted: bool = True) -> Line:
    steps = -((line.mark - len(line.cards)) // draw) + 1 + draws
    cost = drawing_cost(
        steps,
        effort,
        line,
        redeal=True,
        unseen=line.left if counted else _NEVER_OUT * (line.stock == StockState.THERE and not line.last),
    )
    return _after(line, cost + extra, redeal=True)._replace(under=0, left=line.left + line.under)


def _with_new(line: Line, card: Card, place: int, drawing: Drawing) -> Line:
    under, left = (line.under, line.left - 1) if line.left else (max(line.under - 1, 0), 0)
    cards = (*line.cards[:place], card, *line.cards[place:])
    return line._replace(cards=cards, mark=place + 1, under=under, left=left, drawing=drawing)


def _beneath_the_played(line: Line, card: Card, counted: bool, crowded: float, draw: int) -> Line:
    expected = (draw > 1 or not line.mark) and (line.under > 0 or not counted)
    moved = _after(line, crowded + (0.1 if expected else _PASSED_UNSEEN))
    cards = (*line.cards[: line.mark], card, *line.cards[line.mark :])
    if line.under or not counted:
        return moved._replace(
            cards=cards, mark=line.mark + 1, under=max(line.under - 1, 0), drawing=Drawing(earlier=True)
        )
    return _with_new(moved, card, line.mark, Drawing(False, (None,), earlier=True))
