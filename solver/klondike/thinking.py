"""Chooses among plans by looking ahead over the cards that may show.

Every later choice is made on what would be seen by then, so finding a card out has its true value. The amount
of work depends on the position alone, and so does the answer, unless the caller cuts it short.
"""

import io
import os
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import accumulate
from typing import NamedTuple, TypeVar

import numpy as np

from kabal import models
from kabal.solver.klondike.kernel.lookahead import Desk, best_value, expected_value, hide, make_desk, rate_plans, show
from kabal.solver.klondike.kernel.plans import NODE, SLOT, unseen_cards
from kabal.solver.klondike.kernel.position import Game, Position
from kabal.solver.klondike.kernel.talon import within_reach
from kabal.solver.klondike.kernel.value import Weights

Job = TypeVar("Job")
BREADTH = 40  # positions searched for plans, further ahead


class Round(NamedTuple):
    depth: int  # unseen cards ahead, the last of them by the network
    plans: int
    margin: float  # behind the best, beyond which a plan is dropped
    most_unseen: int


_ROUNDS = (Round(2, 24, 0.2, 52), Round(3, 4, 0.04, 21), Round(4, 3, 0.025, 7))
_LATER_PLANS, _LATER_MARGIN = 2, 0.05
_MOST_WORK = 120_000  # positions in a round past the first, which keeps a hint under half a second
_DETOUR = 0.0003  # for each card that a plan brings into play, so that the shorter of two equals is chosen
_REMEMBERED = 20_000
_threads = threading.local()
_remembered: dict[tuple[Hashable, int], tuple[float, int]] = {}


class Plan(NamedTuple):
    value: float
    end: Position
    slot: int  # where a card is about to show
    node: int
    price: float = 0.0  # of its draws, as a share of the value
    work: int = 0  # that its latest value took; for the chosen plan, that the whole choice took

    @property
    def worth(self) -> float:
        """A proven win comes first, however long it takes."""
        return self.value * (1 - self.price) + (self.value == 1)


class _CutShortError(Exception):
    pass


def network_for(game: Game) -> str:
    return "other" if not game["cycle"] or game["builds_up"] else "three" if game["draw"] == 3 else "one"


@cache
def load_weights(network: str) -> Weights:
    with np.load(io.BytesIO(models.load(f"value-{network}"))) as stored:
        return np.asarray(stored["weights"], np.float32)


def rated_plans(game: Game, at: Position, desk: Desk, breadth: int) -> list[Plan]:
    """By the network alone, the best first."""
    found = rate_plans(game, at, load_weights(network_for(game)), desk, breadth)
    rows = zip(desk.values[:found].tolist(), desk.plans[:found].tolist(), strict=True)
    plans = (Plan(value, Position(*row[:SLOT]), row[SLOT], row[NODE]) for value, row in rows)
    return sorted(plans, key=lambda plan: -plan.value)


def choose(game: Game, plans: list[Plan], must_stop: Callable[[], bool]) -> Plan:
    """The best of `rated_plans`, with its value from the deepest look that was finished."""
    unseen = unseen_cards(game, plans[0].end).bit_count()
    plans, spent = sorted(plans, key=lambda plan: -plan.worth), 0
    for lookahead in _ROUNDS:
        plans = [plan for plan in plans[: lookahead.plans] if plan.worth >= plans[0].worth - lookahead.margin]
        more = _LATER_PLANS * (unseen - lookahead.depth + 2)
        plans = plans[: max(sum(work * more <= _MOST_WORK for work in accumulate(p.work for p in plans)), 1)]
        # A lone plan is looked into only where that may prove the win.
        settled = len(plans) == 1 and lookahead.depth > 2 and unseen >= lookahead.depth + 1
        if settled or unseen > lookahead.most_unseen or plans[0].value == 1 or must_stop():
            break
        try:
            values = _values(game, plans, lookahead.depth, must_stop)
        except _CutShortError:
            break
        plans = [plan._replace(value=value, work=work) for plan, (value, work) in zip(plans, values, strict=True)]
        plans.sort(key=_rank)
        spent += sum(plan.work for plan in plans)
    return plans[0]._replace(work=spent)


def cards_in(mask: int) -> Iterator[int]:
    return (card for card in range(mask.bit_length()) if mask >> card & 1)


def _rank(plan: Plan) -> tuple[bool, float]:
    """Rounded, or a sum's last bit would choose between equals."""
    return plan.value < 1, -round(plan.worth * (1 + _DETOUR * plan.end.waiting.bit_count()), 9)


def _values(game: Game, plans: list[Plan], depth: int, must_stop: Callable[[], bool]) -> list[tuple[float, int]]:
    """With the work that each took. A plan is met again at each of its steps, so its value is kept."""
    keys = [(_identity(game, plan), depth) for plan in plans]
    values = {key: value for key in keys if (value := _remembered.get(key)) is not None}
    fresh = {key: plan for key, plan in zip(keys, plans, strict=True) if key not in values}
    if depth == 2:
        done = _shared_out(lambda plan: _value(game.copy(), plan, 2, must_stop), fresh.values())
        values |= zip(fresh, done, strict=True)
    else:
        cards = list(cards_in(unseen_cards(game, plans[0].end)))
        jobs = [(plan, card) for plan in fresh.values() for card in cards]
        parts = _shared_out(lambda job: _after(game.copy(), job[0], job[1], depth, must_stop), jobs)
        for key in fresh:
            chances, works = zip(*(next(parts) for _ in cards), strict=True)
            values[key] = sum(chances) / len(cards), sum(works)
    if len(_remembered) > _REMEMBERED:
        _remembered.clear()
    _remembered.update(values)
    return [values[key] for key in keys]


def _shared_out(value: Callable[[Job], float], jobs: Iterable[Job]) -> Iterator[tuple[float, int]]:
    """Over the cores."""

    def counted(job: Job) -> tuple[float, int]:
        _desk().work[0] = 0
        return value(job), int(_desk().work[0])

    try:
        return _pool().map(counted, jobs)
    except RuntimeError:  # the program is ending, and the pool takes no more
        raise _CutShortError from None


def _value(game: Game, plan: Plan, depth: int, must_stop: Callable[[], bool]) -> float:
    if must_stop():
        raise _CutShortError
    if depth == 2:
        return expected_value(game, plan.end, plan.slot, load_weights(network_for(game)), _desk(), BREADTH)
    values = [_after(game, plan, card, depth, must_stop) for card in cards_in(unseen_cards(game, plan.end))]
    return sum(values) / len(values)


def _after(game: Game, plan: Plan, card: int, depth: int, must_stop: Callable[[], bool]) -> float:
    """The plan's value if that card shows."""
    at = show(game, plan.end, plan.slot, card)
    if unseen_cards(game, at):
        plans = rated_plans(game, at, _desk(), BREADTH)[:_LATER_PLANS]
        close = (later for later in plans if later.value >= plans[0].value - _LATER_MARGIN)
        value = max((_value(game, later, depth - 1, must_stop) for later in close), default=0.0)
    else:
        value = best_value(game, at, load_weights(network_for(game)), _desk(), BREADTH)
    hide(game, plan.slot)
    return value


def _identity(game: Game, plan: Plan) -> Hashable:
    """All that the plan's value depends on. Slots are numbered afresh for each table, so they are left out."""
    end, cards = plan.end, game["cards"].tolist()
    piles = (*game["columns"].tolist(), int(game["talon"]))
    waiting = tuple(tuple(-1 if s == plan.slot else cards[s] for s in cards_in(end.waiting & pile)) for pile in piles)
    in_the_dark = any(card >= 52 or card < 0 for card in waiting[-1])
    turn = within_reach(game, end) if game["cycle"] and not in_the_dark else end.turn
    return waiting, end[1:5], turn, game.tolist()[5:]


def _desk() -> Desk:
    if not hasattr(_threads, "desk"):
        _threads.desk = make_desk(1 << 11)
    desk: Desk = _threads.desk
    return desk


@cache
def _pool() -> ThreadPoolExecutor:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return ThreadPoolExecutor(min(cores or 1, 8), "thinking")
