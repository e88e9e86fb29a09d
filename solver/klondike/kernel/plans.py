"""Plans: short lines of play that end where an unseen card is about to show."""

from kabal.solver.jit import count, entry, inner, lowest
from kabal.solver.klondike.kernel.masks import ALL, UNKNOWN, next_to_build
from kabal.solver.klondike.kernel.moves import BUILD, CARD, DRAW, free_cards, options, play
from kabal.solver.klondike.kernel.nodes import EXPANDED, LINK, LINKS, USED, Nodes, add, clear
from kabal.solver.klondike.kernel.position import MARK, Game, Ints, Position, load, store, with_turn
from kabal.solver.klondike.kernel.shortcuts import MOVE, safe_cards, settle, successors, uncovers_unknown
from kabal.solver.klondike.kernel.talon import next_unknown, place_of, turn_at, within_reach

SLOT, NODE = 6, 7  # in a plan's row, after its position: where the card shows, and the node before the last move
MOST_PLANS = 256


@entry
def find_plans(game: Game, at: Position, nodes: Nodes, plans: Ints, enough: int) -> int:
    """Breadth first, over `enough` positions, or as many as it takes to find one plan. Says how many it found."""
    clear(game, nodes)
    add(game, nodes, settle(game, at), 0)
    if _is_forced(game, load(nodes.rows, 1), plans):
        return 1
    rows, after, found, node = nodes.rows, nodes.successors, 0, 0
    unseen = _has_unseen_talon(game, at)
    while node + 1 < nodes.counters[USED] and (node < enough or not found):
        node += 1
        at, parent = load(rows, node), rows[node, LINKS] & LINK
        # What could have been uncovered a move earlier is better uncovered then, with that move kept in hand.
        old_builds = old_lays = 0
        if parent and not game.table_first:
            old_builds, lays, crosses, foots = options(game, load(rows, parent), 0)
            old_lays = lays | crosses | foots
        if not parent or at.turn != rows[parent, 5] or (at.waiting ^ rows[parent, 0]) & game.talon or not game.reach:
            slot = next_unknown(game, at) if unseen and within_reach(game, at) >> UNKNOWN else -1
            if slot >= 0:
                found = _keep(plans, found, with_turn(at, turn_at(game, at, place_of(game, at, slot))), slot, node)
                if not game.reach:
                    continue
        for row in range(successors(game, at, after)):
            move = after[row, MOVE]
            card = move & CARD
            if move == DRAW or not uncovers_unknown(game, at, card):
                add(game, nodes, settle(game, load(after, row)), node)
            elif not (old_builds if move == BUILD + card else old_lays) >> card & 1:
                found = _keep(plans, found, settle(game, load(after, row)), game.slots[card] - 1, node)
    nodes.counters[EXPANDED] = node
    return found


@inner
def _has_unseen_talon(game: Game, at: Position) -> bool:
    slots = at.waiting & game.talon
    while slots and game.cards[lowest(slots)] != UNKNOWN:
        slots &= slots - 1
    return bool(slots)


@inner
def _is_forced(game: Game, at: Position, plans: Ints) -> bool:
    safe = next_to_build(at.built) & free_cards(game, at) & safe_cards(game, at.built)
    if safe:
        _keep(plans, 0, settle(game, play(game, at, BUILD + lowest(safe))), game.slots[lowest(safe)] - 1, 1)
        return True
    if not game.cycle or not game.curious or not within_reach(game, at) >> UNKNOWN:
        return False
    mark, slot = at.turn & MARK, next_unknown(game, at)
    if mark % game.draw and mark < count(at.waiting & game.talon):
        return False  # drawing on would pass cards that the next pass does not bring
    _keep(plans, 0, with_turn(at, turn_at(game, at, place_of(game, at, slot))), slot, 1)
    return True


@inner
def _keep(plans: Ints, found: int, at: Position, slot: int, node: int) -> int:
    for plan in range(found):
        if plans[plan, 0] == at.waiting and plans[plan, SLOT] == slot and load(plans, plan) == at:
            return found
    if found == MOST_PLANS:
        return found
    store(plans, found, at)
    plans[found, SLOT], plans[found, NODE] = slot, node
    return found + 1


@entry
def unseen_cards(game: Game, at: Position) -> int:
    cards, slots = ALL & ~at.built & ~at.shown, at.waiting
    while slots:
        cards &= ~(1 << game.cards[lowest(slots)])
        slots &= slots - 1
    return cards
