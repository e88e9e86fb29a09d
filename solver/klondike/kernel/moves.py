"""The legal moves, and what they do. A move is a way and a card: `way + card`."""

from kabal.solver.jit import count, inner, lowest
from kabal.solver.klondike.kernel.masks import ALL, EVEN, KINGS, UNKNOWN, next_to_build, tops, twins, with_twins
from kabal.solver.klondike.kernel.position import Game, Position, with_turn
from kabal.solver.klondike.kernel.talon import next_turn, place_of, turn_at

BUILD, LAY, CROSS, FOOT, DRAW = 0, 64, 128, 192, 256  # FOOT is to an empty column
CARD = 63


@inner
def hosts_of(game: Game, cards: int) -> int:
    """One of the two cards that each may lie on."""
    return cards >> 4 if game.builds_up else cards << 4 & ALL


@inner
def held_by(game: Game, cards: int) -> int:
    return cards << 4 & ALL if game.builds_up else cards >> 4


@inner
def free_cards(game: Game, at: Position) -> int:
    """The cards on which nothing lies. With twins merged, both are free if one is, as a run can be shifted."""
    riders = at.shown & ~at.heads
    covered = hosts_of(game, riders & ~at.crossed | twins(riders & at.crossed))
    if not game.twins:
        return at.shown & ~covered
    both, any_ = at.shown & at.shown >> 1, at.shown | at.shown >> 1
    return ((both & ~(covered & covered >> 1) | any_ & ~(covered | covered >> 1)) & EVEN) * 3 & at.shown


@inner
def covers_a_card(game: Game, at: Position, card: int) -> bool:
    """Whether a waiting card lies beneath that head."""
    return bool((at.waiting & ~game.bottoms & ~game.talon) >> game.slots[card] & 1)


@inner
def options(game: Game, at: Position, reach: int) -> tuple[int, int, int, int]:
    """The cards that can go each way, where `reach` holds the talon's playable cards."""
    free = free_cards(game, at)
    movers = reach & ALL | (tops(at.built) if game.take_back else 0)
    if game.whole_runs:
        movers |= at.heads & ~game.stacked
    elif game.twins:
        movers |= at.heads
    else:
        movers |= at.shown
    fitting = held_by(game, with_twins(free) if game.twins else free)
    kings = 0
    if count(at.heads) < 7:
        kings = (movers if game.whole_runs else movers | at.shown) & KINGS
        standing = kings & at.heads
        while standing:
            if not covers_a_card(game, at, lowest(standing)):  # it would only change columns
                kings ^= standing & -standing
            standing &= standing - 1
    return (
        next_to_build(at.built) & (free | reach),
        movers & fitting,
        0 if game.twins else movers & twins(fitting),
        kings,
    )


@inner
def may_draw(game: Game, at: Position) -> bool:
    turn = next_turn(game, at)
    if turn < 0 or not game.table_first or turn & CARD == 0:
        return turn >= 0
    builds, lays, crosses, foots = options(game, at, 0)
    return not (builds or (lays | crosses | foots) & at.heads & ~game.stacked)


@inner
def turned(game: Game, at: Position, slot: int) -> Position:
    """With the card in that slot, which nothing covers any more, face up."""
    waiting, shown, crossed, card = at.waiting, at.shown, at.crossed, game.cards[slot]
    while game.fitting >> card & 1:
        beneath = game.cards[slot - 1]
        waiting, shown = waiting ^ 1 << slot, shown | 1 << card
        crossed |= 0 if game.twins else ((card ^ beneath) & 1) << card
        slot, card = slot - 1, beneath
    return Position(waiting, shown | 1 << card, at.heads | 1 << card, at.built, crossed, at.turn)


@inner
def play(game: Game, at: Position, move: int) -> Position:
    """A card that is uncovered, and is not known, leaves its column without a head."""
    if move == DRAW:
        return with_turn(at, next_turn(game, at))
    card, way = move & CARD, move & ~CARD
    bit, slot, turn = 1 << card, game.slots[card], at.turn
    if (at.waiting & game.talon) >> slot & 1:
        turn = turn_at(game, at, place_of(game, at, slot)) - 1
    after = Position(
        at.waiting & ~(1 << slot),
        at.shown & ~bit if way == BUILD else at.shown | bit,
        at.heads | bit if way == FOOT else at.heads & ~bit,
        at.built | bit if way == BUILD else at.built & ~bit,
        at.crossed | bit if way == CROSS else at.crossed & ~bit,
        turn,
    )
    if covers_a_card(game, at, card) and game.cards[slot - 1] != UNKNOWN:
        return turned(game, after, slot - 1)
    return after
