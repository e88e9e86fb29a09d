"""A position as rows of the value network's first layer: what each card is, needs, and is needed for.

Only what the player has seen goes in, and no suit is told from another.
"""

from kabal.solver.jit import count, inner, lowest
from kabal.solver.klondike.kernel.masks import ALL, KINGS, SUITS, UNKNOWN, next_to_build, tops, twins, with_twins
from kabal.solver.klondike.kernel.moves import free_cards, held_by, hosts_of
from kabal.solver.klondike.kernel.plans import unseen_cards
from kabal.solver.klondike.kernel.position import MARK, REDEAL, Game, Ints, Position
from kabal.solver.klondike.kernel.talon import within_reach

_STATES, _HOSTINGS, _DEBTS = 18, 11, 13
_BY_HOSTING = 0
_BY_DEBT = _BY_HOSTING + 13 * _STATES * _HOSTINGS
_BY_TWIN = _BY_DEBT + 13 * _STATES * _DEBTS
_BY_PLACE = _BY_TWIN + _STATES * _HOSTINGS * 5 * 4
_BY_NEIGHBOURS = _BY_PLACE + 24 * 5 * 4 * 2
_BY_DISTANCE = _BY_NEIGHBOURS + 3 * 2 * 5 * 5 * 5 * 3 * 3
_WHOLE = _BY_DISTANCE + 17 * 5 * 4 * 4
FEATURES = _WHOLE + 10 * 128
MOST_FEATURES = 3 * 52 + 3 * 24 + 10


@inner
def describe(game: Game, at: Position, slot: int, out: Ints) -> int:
    """`slot` is where a card is about to show. Fills `out`, and says with how many."""
    unseen, reach, free = unseen_cards(game, at), within_reach(game, at) & ALL, free_cards(game, at)
    talon, ready = ALL & ~unseen & ~at.shown & ~at.built, next_to_build(at.built)
    shallowest = 3
    for column in range(7):
        depth = count(at.waiting & game.columns[column])
        shallowest = min(shallowest, depth) if depth else shallowest
    empty = 7 - count(at.heads) - (0 if game.talon >> slot & 1 else 1)

    # Which cards have a place: now, after one card from the talon, or after a chain of them.
    placed = held_by(game, with_twins(free)) | (KINGS if empty else 0)
    soon, later = held_by(game, with_twins(reach & placed)), held_by(game, with_twins(talon & placed))
    spare, chained = talon | (at.built if game.take_back else 0), placed
    wanted = hosts_of(game, with_twins(at.heads & ~placed))
    helping = 0
    for _ in range(6):
        chained |= held_by(game, with_twins(spare & chained))
        helping |= hosts_of(game, with_twins(talon & (wanted | helping) & ~placed))
    awaited, taken_back = hosts_of(game, with_twins(unseen)), held_by(game, with_twins(at.built & placed))
    hidden_host, talon_host = held_by(game, unseen), held_by(game, with_twins(talon))

    found, cards = 0, ALL & ~at.built | tops(at.built)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        bit, rank = 1 << card, card >> 2
        if bit & placed:
            hosting = 0
        elif bit & (soon | later):
            hosting = 1 if bit & soon else 2
        elif bit & chained:
            hosting = 4 if bit & taken_back else 3
        elif bit & KINGS:
            hosting = 4 + shallowest
        else:
            hosting = 5 + 2 * count(hidden_host & 3 << (card & ~1)) + (talon_host >> card & 1)
        lower = SUITS[(card ^ card >> 1 & 2) & 3] & bit - 1
        debt = 12 if bit & ready else 3 * min(count(lower & unseen), 3) + min(count(lower & talon), 2)
        other = twins(bit)
        twin = 0 if other & unseen else 1 if other & talon else 2 if other & at.heads else 3 if other & at.shown else 4
        need = 3 if bit & wanted else 2 if bit & helping else awaited >> card & 1
        state = 0 if bit & unseen else 17 if bit & at.built else _state(game, at, card, free, reach)
        out[found] = _BY_HOSTING + (rank * _STATES + state) * _HOSTINGS + hosting
        out[found + 1] = _BY_DEBT + (rank * _STATES + state) * _DEBTS + debt
        out[found + 2] = _BY_TWIN + ((state * _HOSTINGS + hosting) * 5 + twin) * 4 + need
        found += 3
    if not game.defer:
        found = _describe_talon(game, at, reach, (ready, placed, chained), (wanted, helping, awaited), out, found)

    covered, length = min(count(at.waiting & ~game.talon), 31), min(count(at.waiting & game.talon), 24)
    beneath = 7
    for column in range(7):
        if game.columns[column] >> slot & 1:
            beneath = min(count(at.waiting & game.columns[column]) - 1, 6)
    left = min(max(length - (at.turn & MARK), 0), 24)
    whole = (
        covered * 4 + min(empty, 3),
        length * 4 + min(count(talon) * 4 // (length + 1), 3),
        beneath * 14 + min(count(unseen) // 2, 13),
        0 if game.cycle else left * 5 + min(at.turn // REDEAL, 4),
        covered * 2 + (game.draw == 3),
        covered * 2 + game.take_back,
        covered * 2 + game.whole_runs,
        covered * 2 + game.table_first,
        covered * 2 + game.builds_up,
        0,
    )
    for number in range(10):
        out[found + number] = _WHOLE + 128 * number + whole[number]
    return found + 10


@inner
def _state(game: Game, at: Position, card: int, free: int, reach: int) -> int:
    """Of a known card in a run (1 to 10) or in the talon (11 to 16)."""
    slot = game.slots[card]
    if at.heads >> card & 1:
        if not at.waiting >> slot & 1:
            return 3
        beneath = 0
        while not game.bottoms >> slot - beneath & 1:
            beneath += 1
        return 4 + min(beneath, 6)
    if at.shown >> card & 1:
        return 2 - (free >> card & 1)
    before = count(at.waiting & game.talon & (1 << slot) - 1)
    depth = (at.turn & MARK) - before
    spot = 0 if game.defer else before % 3 if game.cycle else 0 if depth <= 0 else 1 if depth <= 3 else 2
    return 11 + 2 * spot + (reach >> card & 1)


@inner
def _describe_talon(
    game: Game, at: Position, reach: int, uses: tuple[int, int, int], needs: tuple[int, int, int], out: Ints, found: int
) -> int:
    """Taking a card shifts those after it, and frees the one before, so each is told with its neighbours."""
    (ready, placed, chained), (wanted, helping, awaited) = uses, needs
    slots = at.waiting & game.talon
    earlier, playable = 0, count(reach & (ready | placed))
    for place in range(min(count(slots), 24)):
        card = game.cards[lowest(slots)]
        slots &= slots - 1
        use, reached = _use(card, ready, placed, chained), reach >> card & 1
        need = 3 if wanted >> card & 1 else 2 if helping >> card & 1 else awaited >> card & 1
        first = _use(game.cards[lowest(slots)], ready, placed, chained) if slots else 0
        second = _use(game.cards[lowest(slots & slots - 1)], ready, placed, chained) if slots & slots - 1 else 0
        plays = reached * (use >= 3)
        around = min(earlier, 2) * 3 + min(playable - earlier - plays, 2)
        earlier += plays
        out[found] = _BY_PLACE + ((place * 5 + use) * 4 + need) * 2 + reached
        out[found + 1] = (
            _BY_NEIGHBOURS + ((((place % 3 * 2 + reached) * 5 + use) * 5 + first) * 5 + second) * 9 + around
        )
        found += 2
        if not game.cycle:
            distance = min(max(place + 1 - (at.turn & MARK), -8), 8) + 8
            out[found] = _BY_DISTANCE + ((distance * 5 + use) * 4 + need) * 4 + min(at.turn // REDEAL, 3)
            found += 1
    return found


@inner
def _use(card: int, ready: int, placed: int, chained: int) -> int:
    if card == UNKNOWN:
        return 0
    return 4 if ready >> card & 1 else 3 if placed >> card & 1 else 2 if chained >> card & 1 else 1
