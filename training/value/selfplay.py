"""Plays games by the network's own choices, and says what each plan turned out to be worth."""

import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kabal.rules import DECK
from kabal.rules.klondike import STRICT, Rules, Table
from kabal.solver.jit import lowest
from kabal.solver.klondike.encoding import encode
from kabal.solver.klondike.kernel.features import MOST_FEATURES, describe
from kabal.solver.klondike.kernel.lookahead import Desk, best_value, make_desk, rate_plans, show
from kabal.solver.klondike.kernel.masks import UNKNOWN
from kabal.solver.klondike.kernel.plans import SLOT, unseen_cards
from kabal.solver.klondike.kernel.position import NO_SLOT, Game, Ints, Position, load
from kabal.solver.klondike.kernel.value import Weights
from training.value.compiled import compiled

_BREADTH = 40
_EXPLORING = 0.04
_KNOWN, _SEES_ALL, _SEES_TOPS = range(3)  # of the stock: known from the start, or which of the drawn cards show
_GAMES_A_SETTING = 25


class Samples(NamedTuple):
    features: NDArray[np.int16]
    lengths: Ints
    targets: NDArray[np.float64]


def random_rules(network: str, chance: random.Random) -> Rules:
    take_back, whole_runs = chance.random() < 0.6, chance.random() < 0.06
    if network != "other":
        return Rules(draw=3 if network == "three" else 1, take_back=take_back, whole_runs=whole_runs)
    draw, kind = chance.choice([1, 3]), chance.random()
    if kind < 0.3:
        return STRICT
    if kind < 0.7:
        return Rules(draw=draw, passes=chance.choice([1, 2, 3, 3, 5]), take_back=take_back)
    rules = Rules(draw=draw, passes=chance.choice([None, 1, 3]), take_back=take_back, whole_runs=chance.random() < 0.4)
    return replace(rules, build="up") if kind < 0.8 else replace(rules, table_first=True)


def play_games(network: str, weights: Weights, games: int, seed: int, trace: float) -> tuple[Samples, float]:
    """The samples, and the share of games won. `trace` is how far a target looks past the next plan."""
    chance, desk, size = random.Random(seed), make_desk(1 << 11), games * 46
    samples = Samples(np.zeros((size, MOST_FEATURES), np.int16), np.zeros(size, np.int64), np.zeros(size))
    used, won = 0, 0.0
    for _ in range(games // _GAMES_A_SETTING):
        game, start = encode(Table.deal(DECK), random_rules(network, chance))
        sight = chance.choices([_KNOWN, _SEES_ALL, _SEES_TOPS], [80 * game["cycle"], 8, 12])[0]
        generator = np.random.default_rng(chance.getrandbits(64))
        for _ in range(_GAMES_A_SETTING):
            deck, dice = generator.permutation(52), generator.random(104)
            used, result = _play(game, start, deck, sight, dice, trace, weights, desk, samples, used)
            won += result
    return Samples(samples.features[:used], samples.lengths[:used], samples.targets[:used]), won / games


@compiled
def _deal(game: Game, start: Position, deck: Ints, sight: int) -> Position:
    for slot in range(52):
        game.cards[slot], game.slots[slot] = UNKNOWN, NO_SLOT
    at = Position(start.waiting, 0, 0, 0, 0, start.turn)
    for column in range(7):
        slot = lowest(game.columns[column]) + column
        at = show(game, at, slot, deck[slot])
    for slot in range(28, 52 if sight == _KNOWN else 0):
        show(game, at, slot, deck[slot])
    return at


@compiled
def _play(
    game: Game, start: Position, deck: Ints, sight: int, dice: NDArray[np.float64], trace: float,
    weights: Weights, desk: Desk, samples: Samples, first: int,
) -> tuple[int, float]:  # fmt: skip
    at, used, explored = _deal(game, start, deck, sight), first, 0
    found = rate_plans(game, at, weights, desk, _BREADTH)
    while found:
        plan = 0
        for other in range(found):
            plan = other if desk.values[other] > desk.values[plan] else plan
        samples.targets[used], step = desk.values[plan], used - first
        if dice[2 * step] < _EXPLORING and found > 1:
            plan, explored = int(dice[2 * step + 1] * found), explored | 1 << step
        at, slot = load(desk.plans, plan), desk.plans[plan, SLOT]
        samples.lengths[used] = describe(game, at, slot, desk.features)
        for number in range(samples.lengths[used]):
            samples.features[used, number] = desk.features[number]
        used += 1
        at = show(game, at, slot, deck[slot])
        for drawn in range(28, slot if sight == _SEES_ALL else 0):
            if at.waiting >> drawn & 1:
                show(game, at, drawn, deck[drawn])
        found = rate_plans(game, at, weights, desk, _BREADTH) if unseen_cards(game, at) else 0
    result = target = 0.0 if unseen_cards(game, at) else best_value(game, at, weights, desk, _BREADTH)
    for sample in range(used - 1, first - 1, -1):
        best, samples.targets[sample] = samples.targets[sample], target
        target = best if explored >> sample - first & 1 else (1 - trace) * best + trace * target
    return used, result
