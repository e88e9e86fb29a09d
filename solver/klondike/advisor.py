"""The play with the best chance of winning, from what the player has seen.

Each hint is asked for afresh, yet they never go round in circles: the plan is chosen from a root that its own
steps do not change, and each hint is a step on the shortest way to something that cannot be undone.
"""

import math
import threading
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, permutations, takewhile

from kabal.rules.klondike import DRAW, REDEAL, Move, Rules, Table
from kabal.rules.klondike.outlook import to_first_uncovering
from kabal.solver.klondike import heuristic
from kabal.solver.klondike.advice import Advice, Note, Reason
from kabal.solver.klondike.chances import stated_chance
from kabal.solver.klondike.encoding import encode
from kabal.solver.klondike.exact import path_to, winning_path
from kabal.solver.klondike.kernel.lookahead import Desk, make_desk, show
from kabal.solver.klondike.kernel.masks import UNKNOWN
from kabal.solver.klondike.kernel.nodes import LEFT_OUT
from kabal.solver.klondike.kernel.plans import unseen_cards
from kabal.solver.klondike.kernel.position import MARK, Game, Position
from kabal.solver.klondike.kernel.search import LOST, WON, begin, search
from kabal.solver.klondike.knowledge import as_seen, completed, fully_named, is_whole
from kabal.solver.klondike.leafing import draws_along
from kabal.solver.klondike.reasons import explained
from kabal.solver.klondike.routes import Routes, Step
from kabal.solver.klondike.spelling import spell
from kabal.solver.klondike.thinking import (
    Plan,
    cards_in,
    choose,
    rated_plans,
)

_FIRST_BREADTH = 400
_PRICED = 64  # plans
_A_DRAW = 0.003  # of the chance
_IN_PASSING = {1: 0.0, 3: 0.005}  # the same, by the cards in a draw
_FORESIGHT = 100_000  # positions, after which the rest of a run of draws is not looked into
_PROOF_NODES = 20_000
_MOST_DEALINGS = 720  # of the unseen cards, that are tried for a proof of loss
_HOPELESS = 0.004
_LAYING = 3  # draws that are worth making to build a card rather than lay one
_threads = threading.local()


def best_advice(table: Table, rules: Rules, must_stop: Callable[[], bool]) -> Advice:
    """Tables that the kernel cannot hold, such as one with a card still to be turned, get a rule of thumb."""
    seen = as_seen(table)
    whole, notes = completed(seen)
    if seen.is_won or not is_whole(whole):
        return heuristic.advise(seen, rules)
    # The last hidden card is known by the others. With few passes, the plans may miss the one way to it that wins.
    if rules.passes and not notes and any(column.down for column in whole.columns):
        whole = fully_named(whole) or whole
    game, at = encode(whole, rules)
    # A card or two that stay unseen pass after pass may be a miscount, and not worth going round for.
    missed = whole.pass_number > 1 and isinstance(whole.stock, tuple) and (whole.waste + whole.stock).count(None) <= 2
    game["curious"] = Note.ASSUMED_STOCK not in notes and not missed
    routes = Routes(game)
    if (root := routes.root(at)) is None:
        return heuristic.advise(seen, rules)
    if unseen_cards(game, at):
        line, chance, proof = _plan(whole, rules, routes, (at, root), must_stop)
    else:
        line, chance, proof = _finish(whole, rules, routes, (at, root))
    if line and not (notes and any(move.card is None for move in line)):
        advice = explained(seen, rules, to_first_uncovering(seen, line, rules), worked_out=not unseen_cards(game, at))
    else:  # in a lost game, no card is worth taking back
        advice = heuristic.advise(seen, replace(rules, take_back=False) if proof == Note.LOST and not notes else rules)
    if advice.reason == Reason.STUCK:
        return advice
    if notes or not proof:  # what rests on a guess is never certain
        return replace(advice, chance=chance and min(max(chance, 0.001), 0.999), notes=notes)
    return replace(advice, chance=chance, notes=(proof,))


def _plan(
    table: Table, rules: Rules, routes: Routes, places: tuple[Position, Position], must_stop: Callable[[], bool]
) -> tuple[list[Move], float | None, Note | None]:
    (at, root), game, desk = places, routes.game, _desk()
    if (plan := _best_plan(game, at, root, must_stop)) is None:
        return [], 0.0, None if desk.nodes.counters[LEFT_OUT] else Note.LOST
    safe = [step for step in routes.safe_steps(at) if not step.draws][:1]
    line = spell(table, rules, safe)[0] or _line_of(plan, table, rules, routes, at, path_to(desk.nodes, plan.node))
    if plan.value < _HOPELESS and _is_lost(game, root):
        return line, 0.0, Note.LOST
    draws = len(list(takewhile(lambda move: not move.card, line)))
    if game["cycle"] and (taken := _first_stop(routes, at, plan, draws, must_stop)):
        line, plan = spell(table, rules, taken[:1])[0], plan if taken[0].draws else taken[1]
    return line, stated_chance(rules, plan.value) or 0.001, Note.CERTAIN if plan.value == 1 else None


def _best_plan(game: Game, at: Position, root: Position, must_stop: Callable[[], bool]) -> Plan | None:
    plans = rated_plans(game, root, _desk(), _FIRST_BREADTH)
    if not game["curious"]:
        plans = [plan for plan in plans if not game["talon"] >> plan.slot & 1] or plans
    if game["cycle"]:
        paths = {plan: [*path_to(_desk().nodes, plan.node), plan.end] for plan in plans[:_PRICED]}
        plans = [plan._replace(price=_A_DRAW * draws_along(game, at, path)) for plan, path in paths.items()]
    return choose(game, plans, must_stop) if plans else None


def _first_stop(
    routes: Routes, at: Position, plan: Plan, draws: int, must_stop: Callable[[], bool]
) -> tuple[Step, Plan] | None:
    """The first card on the plan's way through the stock that is safe, or costs next to nothing to play in passing.

    Later it might take a pass to fetch. It is sought ahead, so that a run of draws is announced as it will be.
    """
    if not draws:
        return None
    game, safe, spent = routes.game, routes.safe_steps(at), plan.work
    fetching = [step for step in routes.steps(at) if (at.waiting ^ step.after.waiting) & game["talon"]]
    for drawn in range(draws):
        steps, options = [step for step in fetching if step.draws == drawn], []
        if built := next((step for step in steps if step in safe), None):
            return built, plan
        for step in steps if not drawn or spent < _FORESIGHT else ():
            root = routes.root(step.after) if unseen_cards(game, step.after) else None
            if root and (later := _best_plan(game, step.after, root, must_stop)):
                options.append((step, later))
                spent += later.work
        best = max(options, key=lambda option: option[1].worth, default=None)
        drawing_on = plan._replace(price=_A_DRAW * (round(plan.price / _A_DRAW) - drawn))  # exact, for ties
        if best and best[1].worth >= drawing_on.worth - _IN_PASSING[int(game["draw"])] * plan.value:
            return best
    return None


def _line_of(plan: Plan, table: Table, rules: Rules, routes: Routes, at: Position, path: list[Position]) -> list[Move]:
    looks = routes.game["talon"] >> plan.slot & 1
    steps = _steps_along(routes, at, path if looks else [*path, plan.end], to_the_end=True)
    line, table = spell(table, rules, steps)
    # Safe cards that the plan counts as built may still lie in the talon, so the card is found by its slot.
    waiting = (steps[-1].after if steps else at).waiting & int(routes.game["talon"])
    place = (waiting & (2 << plan.slot) - 1).bit_count()
    for _ in range(2 * MARK if looks else 0):
        move = DRAW if table.has_stock else REDEAL
        if table.waste[-1:] == (None,) or len(table.waste) == place or table.foul(move, rules):
            break
        line, table = [*line, move], table.force(move, rules)
    return line


def _steps_along(routes: Routes, at: Position, path: list[Position], to_the_end: bool) -> list[Step]:
    """Aims only at positions that cannot be left again, since a way to any other may be walked back."""
    targets = [after for before, after in pairwise(path) if routes.is_progress(before, after)]
    if to_the_end and routes.game["table_first"] and path[-1:] != targets[-1:]:
        targets += path[-1:]  # the table must be so arranged that drawing is allowed
    steps: list[Step] = []
    for target in targets:
        steps += routes.route(steps[-1].after if steps else at, target)
        if steps and not to_the_end:
            break
    return steps


def _finish(
    table: Table, rules: Rules, routes: Routes, places: tuple[Position, Position]
) -> tuple[list[Move], float | None, Note | None]:
    """With every card known, the nearest step that keeps the win."""
    (at, root), game = places, routes.game
    outcome = _outcome(game, root, 4 * _PROOF_NODES)
    if outcome != WON:
        return ([], 0.0, Note.LOST) if outcome == LOST else ([], None, None)
    path = winning_path(_desk().nodes)
    safe = routes.safe_steps(at)
    onward = [step for step in routes.steps(at) if step in safe or routes.is_progress(at, step.after)]

    def length(step: Step) -> int:
        """A card may have to be shifted off the one that is built."""
        lays = sum(move.column is not None for move in spell(table, rules, [step])[0])
        return step.draws + _LAYING * lays

    onward.sort(key=lambda step: (length(step), step not in safe, step.move))
    steps = next(([step] for step in onward if _outcome(game, step.after, _PROOF_NODES // 10) == WON), None)
    steps = steps or _steps_along(routes, at, path, to_the_end=False) or _last_steps(routes, at, path[-1])
    return spell(table, rules, steps)[0], 1.0, Note.CERTAIN


def _last_steps(routes: Routes, at: Position, won: Position) -> list[Step]:
    """Where all that is left could be taken back again."""
    return routes.route(at, won) or [step for step in routes.steps(at) if step.after.built > at.built][:1]


def _is_lost(game: Game, at: Position) -> bool:
    """Whether every way to deal the unseen cards is lost."""
    cards = list(cards_in(unseen_cards(game, at)))
    if math.factorial(len(cards)) > _MOST_DEALINGS:
        return False
    slots = [slot for slot in cards_in(at.waiting) if game["cards"][slot] == UNKNOWN]
    dealt, budget = game.copy(), 4 * _PROOF_NODES // math.factorial(len(cards))
    for order in permutations(cards):
        for slot, card in zip(slots, order, strict=True):
            show(dealt, at, slot, card)
        if _outcome(dealt, at, budget) != LOST:
            return False
    return True


def _outcome(game: Game, at: Position, budget: int) -> int:
    begin(game, _desk().nodes, at)
    return search(game, _desk().nodes, budget, 0)


def _desk() -> Desk:
    if not hasattr(_threads, "desk"):
        _threads.desk = make_desk(1 << 17)
    desk: Desk = _threads.desk
    return desk
