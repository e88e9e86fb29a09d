"""The chance of winning one or two unseen cards ahead, for a player who chooses without peeking."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kabal.solver.jit import count, entry, lowest
from kabal.solver.klondike.kernel.features import MOST_FEATURES, describe
from kabal.solver.klondike.kernel.masks import UNKNOWN
from kabal.solver.klondike.kernel.moves import turned
from kabal.solver.klondike.kernel.nodes import EXPANDED, Nodes, make_nodes
from kabal.solver.klondike.kernel.plans import MOST_PLANS, SLOT, find_plans, unseen_cards
from kabal.solver.klondike.kernel.position import NO_SLOT, Game, Ints, Position, load
from kabal.solver.klondike.kernel.search import LOST, WON, begin, search
from kabal.solver.klondike.kernel.value import WIDTH, Weights, evaluate

_ENDGAME_NODES = 1000


class Desk(NamedTuple):
    """One thread's working memory."""

    nodes: Nodes
    plans: Ints
    values: NDArray[np.float64]  # of the plans
    features: Ints
    layers: Weights
    work: Ints  # one count, of the positions that were searched or rated


def make_desk(capacity: int) -> Desk:
    plans, features = np.zeros((MOST_PLANS, 8), np.int64), np.zeros(MOST_FEATURES, np.int64)
    layers, work = np.zeros((2, WIDTH), np.float32), np.zeros(1, np.int64)
    return Desk(make_nodes(capacity), plans, np.zeros(MOST_PLANS), features, layers, work)


@entry
def show(game: Game, at: Position, slot: int, card: int) -> Position:
    """Names the card in that slot, in the game itself, until `hide`."""
    game.cards[slot], game.slots[card] = card, slot
    return at if game.talon >> slot & 1 else turned(game, at, slot)


@entry
def hide(game: Game, slot: int) -> None:
    game.slots[game.cards[slot]], game.cards[slot] = NO_SLOT, UNKNOWN


@entry
def rate_plans(game: Game, at: Position, weights: Weights, desk: Desk, breadth: int) -> int:
    """Leaves the plans and their values on the desk, and says how many there are."""
    found = find_plans(game, at, desk.nodes, desk.plans, breadth)
    desk.work[0] += found + desk.nodes.counters[EXPANDED]
    for plan in range(found):
        number = describe(game, load(desk.plans, plan), desk.plans[plan, SLOT], desk.features)
        desk.values[plan] = evaluate(weights, desk.features, number, desk.layers)
    return found


@entry
def best_value(game: Game, at: Position, weights: Weights, desk: Desk, breadth: int) -> float:
    if not unseen_cards(game, at):
        begin(game, desk.nodes, at)
        outcome = search(game, desk.nodes, _ENDGAME_NODES, 0)
        return 1.0 if outcome == WON else 0.0 if outcome == LOST else 0.5
    best = 0.0
    for plan in range(rate_plans(game, at, weights, desk, breadth)):
        best = max(best, desk.values[plan])
    return best


@entry
def expected_value(game: Game, at: Position, slot: int, weights: Weights, desk: Desk, breadth: int) -> float:
    """Of a plan, over every card that may show."""
    cards = unseen_cards(game, at)
    total, number = 0.0, count(cards)
    while cards:
        total += best_value(game, show(game, at, slot, lowest(cards)), weights, desk, breadth)
        hide(game, slot)
        cards &= cards - 1
    return total / number
