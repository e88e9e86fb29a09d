"""After a game: could it have been won, which move lost it, and was that a mistake or bad luck?"""

import math
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations

from kabal.rules.game import played_out
from kabal.rules.klondike import Column, Move, Rules, Table
from kabal.rules.klondike.outlook import to_first_uncovering
from kabal.solver.klondike.advice import Advice
from kabal.solver.klondike.advisor import best_advice
from kabal.solver.klondike.exact import Solver
from kabal.solver.klondike.knowledge import as_seen, is_whole, unnamed_cards, with_names

_DEALINGS = 48
_ALL_NODES = 1_500_000  # for one table, over all its dealings
_LIKELY = 0.2  # of the dealings, that a move must have lost to be named
_MISTAKE = 0.03  # of the chance that could be seen, thrown away by one move


@dataclass(frozen=True)
class Turn:
    number: int
    table: Table  # before the move, as it was known then
    move: Move


@dataclass(frozen=True)
class Slip:
    """The move after which the win was gone."""

    turn: Turn
    share: float  # of the dealings of the cards that were never turned
    better: tuple[Move, ...]  # as far as the first card that is uncovered
    chance_before: float | None  # by what could be seen then
    chance_after: float | None
    is_poor: bool  # by what could be seen then
    advice: Advice | None = None  # the hint that could have been given then, if it would have kept the win

    @property
    def is_mistake(self) -> bool:
        return bool(self.advice) and self.is_poor


@dataclass(frozen=True)
class Review:
    winnable: float  # the share of the dealings that could be won from the first turn reviewed, seeing all
    still_winnable: float  # the same, from the last table
    first: int  # the number of the first move reviewed
    never_turned: int
    every_dealing: bool  # whether all were tried, and not a sample
    undecided: float  # the share of the dealings for which a search ran out
    slip: Slip | None


def review(turns: Sequence[Turn], last: Table, rules: Rules, moves: int) -> Review | None:
    """`last` comes after all the `moves`, and may name face-down cards. None if too little is known of it."""
    if last.loose_cards().count(None) != len(unnamed_cards(last)):
        return None
    dealings = list(_dealings(last))
    if not is_whole(dealings[0]):
        return None
    solver, lost_at, undecided = Solver(1 << 21), Counter[int](), 0
    decide = cache(lambda table: solver.decide(table, rules, max_nodes=_ALL_NODES // len(dealings)).winnable)
    examples: dict[int, Table] = {}
    for final in dealings:
        tables = _in_hindsight(turns, final)
        # No legal move brings a win back, so the first lost table is found by halving.
        place = bisect_left(tables, True, key=lambda table: not decide(table)) if decide(tables[0]) else 0
        undecided += place < len(tables) and decide(tables[place]) is None
        lost_at[place] += 1
        examples.setdefault(place, tables[place - 1])
    total, reviewed = lost_at.total(), turns[len(turns) + 1 - len(tables) :]
    slip = None
    places = [place for place, count in lost_at.most_common() if 0 < place < len(tables) and count >= _LIKELY * total]
    if places and lost_at[places[0]] > lost_at[len(tables)]:  # or it is likelier still to be winnable
        slip = _slip(reviewed[places[0] - 1], examples[places[0]], lost_at[places[0]] / total, rules, solver)
    first, never_turned = reviewed[0].number if reviewed else moves + 1, len(unnamed_cards(last))
    winnable, still = 1 - lost_at[0] / total, lost_at[len(tables)] / total
    start = reviewed[0].table if reviewed else last
    is_proven_lost = not winnable and best_advice(start, rules, bool).chance == 0
    every_dealing = is_proven_lost or total == math.factorial(never_turned)
    return Review(winnable, still, first, never_turned, every_dealing, undecided / total * (not is_proven_lost), slip)


def _dealings(table: Table) -> Iterator[Table]:
    """Every way to name the unknown cards, or a seeded sample where they are many."""
    cards, chance = unnamed_cards(table), random.Random(0)
    few = math.factorial(len(cards)) <= _DEALINGS
    for order in permutations(cards) if few else (chance.sample(cards, len(cards)) for _ in range(_DEALINGS)):
        yield with_names(table, iter(order))


def _in_hindsight(turns: Sequence[Turn], final: Table) -> list[Table]:
    """The tables with every card named, as far back as they agree with what came later."""
    tables = [final]
    for turn in reversed(turns):
        earlier = _before(turn, tables[-1])
        if not is_whole(earlier) or unnamed_cards(earlier):
            break
        tables.append(earlier)
    return tables[::-1]


def _before(turn: Turn, after: Table) -> Table:
    known, card = turn.table, turn.move.card
    columns = []
    for column, later in zip(known.columns, after.columns, strict=True):
        beneath, count = (*(later.down or ()), *later.up), len(column.down or ())
        columns.append(Column(beneath[:count], beneath[count : count + 1] if column.awaits_card else column.up))
    assert isinstance(after.stock, tuple)
    talon, mark = list(after.waste + after.stock), len(known.waste)
    if card and card in known.waste:
        talon.insert(mark - 1, card)
    return replace(known, columns=tuple(columns), waste=tuple(talon[:mark]), stock=tuple(talon[mark:]))


def _slip(turn: Turn, dealt: Table, share: float, rules: Rules, solver: Solver) -> Slip:
    hint = best_advice(turn.table, rules, bool)
    is_better = hint.move not in (None, turn.move) and _keeps_the_win(dealt, hint.line, rules, solver)
    line = hint.line if is_better else solver.solve(dealt, rules, max_nodes=_ALL_NODES).moves
    better, after = to_first_uncovering(dealt, line, rules), _chance_after(turn, rules)
    # A chance shifts a little with the depth of the look, so the hint is also weighed as the move was.
    hinted = _chance_after(replace(turn, move=hint.move), rules) if hint.move else None
    is_poor = after is not None and min(hint.chance or 0, hinted or 0) - after > _MISTAKE
    return Slip(turn, share, better, hint.chance, after, is_poor, hint if is_better else None)


def _keeps_the_win(table: Table, line: Sequence[Move], rules: Rules, solver: Solver) -> bool:
    later = played_out(table, line, rules)
    return bool(later and solver.decide(later, rules, max_nodes=_ALL_NODES).winnable)


def _chance_after(turn: Turn, rules: Rules) -> float | None:
    """Over every card that the move might have uncovered, so that luck is left out."""
    after = as_seen(turn.table).force(turn.move, rules)
    for number, column in enumerate(after.columns):
        if column.awaits_card:
            tables = (after.with_column(number, Column(column.down, (card,))) for card in unnamed_cards(after))
            chances = [best_advice(table, rules, bool).chance or 0.0 for table in tables]
            return sum(chances) / len(chances)
    return best_advice(after, rules, bool).chance
