"""Which cards drawing can reach, and what it takes to get there."""

from kabal.solver.jit import count, entry, inner, lowest
from kabal.solver.klondike.kernel.masks import UNKNOWN, highest
from kabal.solver.klondike.kernel.position import ENDLESS, MARK, REDEAL, Game, Position


@entry
def within_reach(game: Game, at: Position) -> int:
    """The cards that can come to the waste's top. The bit UNKNOWN stands for all that have not been seen."""
    line, mark, cards = at.waiting & game.talon, at.turn & MARK, 0
    if not line:
        return 0
    again = game.reach and at.turn >= REDEAL
    if again:
        cards = _every(game, line if game.draw == 1 else _without_first(line, 2))
    if mark and not (again and (game.draw == 1 or mark % 3 == 0)):
        onward = _without_first(line, mark - 1)
        cards |= _every(game, onward if game.reach else onward & -onward)
    elif game.reach and not again:
        cards = _every(game, _without_first(line, game.draw - 1))
    return int(cards | 1 << game.cards[highest(line)] if game.reach else cards)


@inner
def _without_first(slots: int, number: int) -> int:
    for _ in range(number):
        slots &= slots - 1
    return slots


@inner
def _every(game: Game, slots: int) -> int:
    """The first slot's card, and each that drawing then shows."""
    cards = 0
    while slots:
        cards |= 1 << game.cards[lowest(slots)]
        slots &= slots - 1
        if game.draw == 3:
            slots &= slots - 1
            slots &= slots - 1
    return cards


@inner
def place_of(game: Game, at: Position, slot: int) -> int:
    """From 1."""
    return count(at.waiting & game.talon & (1 << slot) - 1) + 1


@inner
def comes_this_pass(game: Game, at: Position, place: int) -> bool:
    ahead = place - (at.turn & MARK)
    return ahead >= 0 and (game.draw == 1 or ahead % 3 == 0 or place == count(at.waiting & game.talon))


@inner
def draws_to(game: Game, at: Position, place: int) -> int:
    """A redeal counts as one."""
    mark, draw = at.turn & MARK, int(game.draw)
    if comes_this_pass(game, at, place):
        return (place - mark + draw - 1) // draw
    return (count(at.waiting & game.talon) - mark + draw - 1) // draw + 1 + (place + draw - 1) // draw


@inner
def turn_at(game: Game, at: Position, place: int) -> int:
    """The turn at which that card is the waste's top. It is fetched in this pass if it can be."""
    redeals = at.turn // REDEAL
    if redeals < ENDLESS and not comes_this_pass(game, at, place):
        redeals -= 1
    return redeals * REDEAL + place


@inner
def next_turn(game: Game, at: Position) -> int:
    """After one draw or redeal, or -1 if the talon allows neither."""
    length, mark, redeals = count(at.waiting & game.talon), at.turn & MARK, at.turn // REDEAL
    if mark < length:
        return redeals * REDEAL + min(mark + int(game.draw), length)
    return (redeals - (redeals < ENDLESS)) * REDEAL if length and redeals else -1


@inner
def next_unknown(game: Game, at: Position) -> int:
    """The slot of the unseen card that the fewest draws would show, or -1."""
    slots, place, nearest, fewest = at.waiting & game.talon, 0, -1, ENDLESS
    while slots:
        slot = lowest(slots)
        slots, place = slots & slots - 1, place + 1
        if game.cards[slot] == UNKNOWN:
            comes_again = at.turn >= REDEAL and place % game.draw == 0
            if (comes_again or comes_this_pass(game, at, place)) and draws_to(game, at, place) < fewest:
                nearest, fewest = slot, draws_to(game, at, place)
    return nearest
