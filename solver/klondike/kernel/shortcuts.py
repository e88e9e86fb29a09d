"""The positions that a search must try next. `kabal.solver.klondike.encoding` says when each shortcut is sound."""

from kabal.solver.jit import count, entry, inner, lowest
from kabal.solver.klondike.kernel.masks import (
    ALL,
    KINGS,
    SUITS,
    UNKNOWN,
    following,
    next_to_build,
    tops,
    twins,
    with_twins,
)
from kabal.solver.klondike.kernel.moves import (
    BUILD,
    CARD,
    CROSS,
    DRAW,
    FOOT,
    LAY,
    covers_a_card,
    free_cards,
    may_draw,
    options,
    play,
)
from kabal.solver.klondike.kernel.position import Game, Ints, Position, load, store
from kabal.solver.klondike.kernel.talon import draws_to, place_of, within_reach

MOVE, PREPARED, DRAWS = 6, 7, 8  # in a row of successors: the move, and the cards laid out and draws made for it
MOST = 4096  # successors
ROWS, WIDTH = MOST + 256, 10  # the rest of the rows are a stack
_BUILDS, _LAYS, _LAST = 6, 8, 9


@entry
def safe_cards(game: Game, built: int) -> int:
    """Whatever these could hold can go to its foundation instead, and so can whatever that could hold."""
    if not game.safe:
        return 0
    spades, clubs = count(built & SUITS[0]), count(built & SUITS[1])
    hearts, diamonds = count(built & SUITS[2]), count(built & SUITS[3])
    black, red = min(spades, clubs), min(hearts, diamonds)
    black_rank, red_rank = min(red + 2, black + 3), min(black + 2, red + 3)
    if not game.take_back:  # then it is enough that both cards that it could hold are gone
        black_rank, red_rank = max(black_rank, red + 1), max(red_rank, black + 1)
    return (SUITS[0] | SUITS[1]) & (1 << 4 * black_rank) - 1 | (SUITS[2] | SUITS[3]) & (1 << 4 * red_rank) - 1


@inner
def uncovers_unknown(game: Game, at: Position, card: int) -> bool:
    return covers_a_card(game, at, card) and game.cards[game.slots[card] - 1] == UNKNOWN


@entry
def settle(game: Game, at: Position) -> Position:
    """Builds what loses nothing: safe cards, and with take-back any card that can come straight back."""
    talon = within_reach(game, at) if game.defer else 0
    while True:
        ready = next_to_build(at.built) & (free_cards(game, at) | talon)
        if ready:
            ready &= safe_cards(game, at.built) | (at.shown & ~at.heads if game.fold else 0)
        while ready and uncovers_unknown(game, at, lowest(ready)):
            ready &= ready - 1
        if not ready:
            return at
        at = play(game, at, BUILD + lowest(ready))


@inner
def _add(game: Game, at: Position, way: int, cards: int, prepared: int, rows: Ints, found: int) -> int:
    while cards and found < MOST:
        move = way + lowest(cards)
        store(rows, found, play(game, at, move))
        rows[found, MOVE], rows[found, PREPARED] = move, prepared
        found, cards = found + 1, cards & cards - 1
    return found


@entry
def costed_successors(game: Game, at: Position, rows: Ints) -> int:
    found = successors(game, at, rows)
    for row in range(found):
        move = rows[row, MOVE]
        from_talon = move != DRAW and (at.waiting & game.talon) >> game.slots[move & CARD] & 1
        rows[row, DRAWS] = draws_to(game, at, place_of(game, at, game.slots[move & CARD])) if from_talon else 0
    return found


@inner
def successors(game: Game, at: Position, rows: Ints) -> int:
    """Fills the rows, and says how many. MOST means that there may be more."""
    reach = within_reach(game, at) & ALL
    builds, lays, crosses, foots = options(game, at, reach)
    # Cards that could as well be laid later are laid only where that makes another move possible.
    spare = (at.built if game.fold else 0) | (reach if game.defer else 0)
    barred = spare | at.built & safe_cards(game, at.built)
    found = 0
    for way, cards in ((FOOT, foots & ~barred), (CROSS, crosses & ~barred), (LAY, lays & ~barred), (BUILD, builds)):
        found = _add(game, at, way, cards, 0, rows, found)
    if not game.reach and may_draw(game, at):
        found = _add(game, at, DRAW, 1, 0, rows, found)
    spare &= ~(at.built & safe_cards(game, at.built))
    if spare:
        useful = _useful(at, spare, (at.heads | reach & ~spare) & ~lays, builds)
        if useful & (lays | foots):
            found = _add_prepared(game, at, reach, useful, barred, rows, found)
    return found


@inner
def _useful(at: Position, spare: int, homeless: int, builds: int) -> int:
    """The spare cards that could hold a card or free a twin, or make way for one that could."""
    useful = (with_twins(homeless) << 4 | twins(next_to_build(at.built) & at.shown & ~builds)) & spare
    while True:
        more = (with_twins(useful) << 4 | following(useful & at.built) & at.built) & spare & ~useful
        if not more:
            return useful
        useful |= more


@inner
def _add_prepared(game: Game, start: Position, reach: int, useful: int, barred: int, rows: Ints, found: int) -> int:
    """Lays useful cards from the highest down, each rank serving the next, and adds the moves that this opens."""
    top = MOST
    store(rows, top, start)
    rows[top, _BUILDS], rows[top, PREPARED], rows[top, _LAYS], rows[top, _LAST] = ALL, 0, ALL, UNKNOWN
    while top >= MOST:
        at, prepared, last = load(rows, top), rows[top, PREPARED], rows[top, _LAST]
        old_builds, old_lays = rows[top, _BUILDS], rows[top, _LAYS]
        top -= 1
        builds, lays, _, foots = options(game, at, reach & ~prepared)
        candidates = (lays | foots) & useful & (tops(at.built) | reach & ~prepared)
        if prepared:
            for way, cards in ((LAY, lays & ~old_lays & ~barred), (BUILD, builds & ~old_builds & ~prepared)):
                found = _add(game, at, way, cards, prepared, rows, found)
            candidates &= (1 << last) - 1 & -1 << max((last & ~3) - 4, 0)
            builds, lays = builds | old_builds, lays | old_lays
        while candidates:
            card, top = lowest(candidates), top + 1
            store(rows, top, play(game, at, (FOOT if KINGS >> card & 1 else LAY) + card))
            rows[top, _BUILDS], rows[top, PREPARED] = builds, prepared | 1 << card
            rows[top, _LAYS], rows[top, _LAST] = lays, card
            candidates &= candidates - 1
    return found
