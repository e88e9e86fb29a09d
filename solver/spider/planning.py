"""A *plan* leads to the best position in which a card is turned or a row is dealt. It uses the face-up cards alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kabal.rules import Card
from kabal.rules.spider import DEAL, Move, SpiderRules, Table
from kabal.solver.spider.kernel import search as kernel
from kabal.solver.spider.kernel.value import W_EMPTY, W_MORE_EMPTY
from kabal.solver.spider.searching import Row, Search, spelled

Line = tuple[Move, ...]


class Effort(NamedTuple):
    positions: int
    foresight: int = 0  # positions, for each card that may be turned
    fills: bool = False  # it looks for a way to fill the empty columns


_MEMORY = 1 << 17
_UNWANTED = -2000
_CONSIDERED, _EACH_COLUMN, _RIVALS = 400, 3, 8  # endings
_EACH_MOVE = 4


def plan(table: Table, rules: SpiderRules, effort: Effort, weights: Sequence[int]) -> Line:
    """For a table as it is seen."""
    search, weights = Search.of_size(_MEMORY), list(weights)
    if effort.fills:
        weights[W_EMPTY] = weights[W_MORE_EMPTY] = _UNWANTED
    search.begin(search.load(table, rules, weights), kernel.PLAN, effort.positions)
    if search.run(effort.positions) == kernel.WON:
        return spelled(table, search.way_to(search.winner), rules)
    if not (endings := search.best_endings(_CONSIDERED if effort.foresight else 1)):
        return ()
    way, rivals = search.way_to(endings[0][1]), _turnings(search, endings) if effort.foresight else []
    if len(rivals) > 1:
        cards = _possible_cards(table, rules)
        scores = [_prospect(search, row, cards, rules, effort.foresight) - _EACH_MOVE * len(way) for way, row in rivals]
        way = rivals[scores.index(max(scores))][0]
    return spelled(table, way, rules) or (DEAL,) * table.may_deal


def _turnings(search: Search, endings: list[tuple[int, int]]) -> list[tuple[list[int], Row]]:
    """The best few ways to turn a card, in several columns."""
    counts, rivals = Counter[int](), list[tuple[list[int], Row]]()
    for _, number in endings:
        if not (columns := search.unnamed(row := search.row(number))) or len(rivals) == _RIVALS:
            break
        counts[columns[0]] += 1
        if counts[columns[0]] <= _EACH_COLUMN:
            rivals.append((search.way_to(number), row))
    return rivals


def _possible_cards(table: Table, rules: SpiderRules) -> dict[Card, int]:
    """One of each rank stands for all of it that have not been seen."""
    ranks = defaultdict(list)
    for card in table.unseen_cards(rules):
        ranks[card.rank].append(card)
    return {cards[5 * rank % len(cards)]: len(cards) for rank, cards in ranks.items()}


def _prospect(search: Search, row: Row, cards: dict[Card, int], rules: SpiderRules, positions: int) -> float:
    """The mean score of the next plan."""
    total, number = 0, search.unnamed(row)[0]
    for card, count in cards.items():
        search.begin(search.named(row, number, card, rules), kernel.PLAN, positions)
        search.run(positions)
        total += count * next(iter(search.best_endings(1)), (search.worth(),))[0]
    return total / max(sum(cards.values()), 1)
