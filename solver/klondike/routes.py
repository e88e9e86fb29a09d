"""The shortest ways between the kernel's positions, one card at a time.

A search leaps from one settled position to the next. A player needs the steps, and none that can be left out.
"""

import heapq
import math
from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from typing import NamedTuple

import numpy as np

from kabal.solver.klondike.encoding import Shortcut, with_shortcuts
from kabal.solver.klondike.kernel.masks import UNKNOWN
from kabal.solver.klondike.kernel.moves import BUILD, CARD, DRAW
from kabal.solver.klondike.kernel.position import ENDLESS, MARK, REDEAL, Game, Position
from kabal.solver.klondike.kernel.shortcuts import DRAWS, MOVE, ROWS, WIDTH, costed_successors, safe_cards, settle

_PATIENCE, _LEAST_PATIENCE = 300, 20  # positions, after which a safe card is built to make the search smaller
_LARGEST_CLASS = 400
_STEP = 1000  # draws only break ties, or every idle move would be tried while the stock is leafed through


class Step(NamedTuple):
    move: int
    after: Position
    draws: int  # that come first


class Routes:
    def __init__(self, game: Game) -> None:
        self.game, self._rows = game, np.empty((ROWS, WIDTH), np.int64)
        self._plain = with_shortcuts(game, [name for name in (Shortcut.TWINS, Shortcut.REACH) if game[str(name)]])
        self._safe = cache(partial(safe_cards, game))
        unknown = sum(2 << slot for slot, card in enumerate(game["cards"][:52].tolist()) if card == UNKNOWN)
        self._over_unknown = unknown & ~int(game["bottoms"] | game["talon"])
        self._talon, self._take_back = int(game["talon"]), bool(game["take_back"])

    def steps(self, at: Position) -> list[Step]:
        """Every move, but for taking back a card that is safe where it is."""
        stays = at.built & self._safe(at.built)
        return [step for step in self._steps(self._plain, at) if step.after.built & stays == stays]

    def safe_steps(self, at: Position) -> list[Step]:
        """The nearest first. Where taking a talon card changes what can be reached, it is never safe."""
        safe = self._safe(at.built)
        steps = (step for step in self.steps(at) if step.move < CARD and safe >> step.move - BUILD & 1)
        harmless = (s for s in steps if self.game["defer"] or not (at.waiting ^ s.after.waiting) & self._talon)
        return sorted(harmless, key=lambda step: step.draws)

    def is_progress(self, before: Position, after: Position) -> bool:
        """Whether something was done that cannot be undone."""
        passed = before.turn != after.turn and before.turn // REDEAL < ENDLESS
        return before.waiting != after.waiting or passed or (before.built != after.built and not self._take_back)

    def root(self, at: Position) -> Position | None:
        """The one position that stands for all that can be reached and left again; None if they are too many.

        Thinking starts there, so that a step on the way cannot change the plan.
        """
        pending = [settle(self.game, at)]
        met = set(pending)
        while pending and len(met) <= _LARGEST_CLASS:
            for other in self._equivalents(pending.pop()):
                if other not in met:
                    met.add(other)
                    pending.append(other)
        return None if pending else min(met, key=lambda p: (p.waiting.bit_count(), -p.built.bit_count(), p))

    def route(self, start: Position, target: Position, patience: int = _PATIENCE) -> list[Step]:
        """The fewest card moves to a position that settles as the target."""
        order = count()
        queue: list[tuple[int, int, Position, list[Step]]] = [(0, 0, start, [])]
        done, cheapest = set(), dict[tuple[int, ...], int]()
        # Where every talon card is always within reach, the waste's length changes no card move.
        telling = 5 if self.game["defer"] else None
        while True:
            cost, _, at, way = heapq.heappop(queue)
            if at[:telling] in done:
                continue
            if self._is_same(settle(self.game, at), target):
                return way
            done.add(at[:telling])
            for safe in self.safe_steps(start)[:1] if len(done) == patience else ():
                if self._may_lead(safe.after, target) and not self._uncovers(start, safe.after):
                    return [safe, *self.route(safe.after, target, max(patience // 2, _LEAST_PATIENCE))]
            if self._uncovers(start, at):
                continue  # nothing can be planned past a card that is about to show
            for step in self.steps(at):
                dear = cost + _STEP * (1 + (step.after.built < at.built)) + step.draws
                if dear < cheapest.get(key := step.after[:telling], math.inf) and self._may_lead(step.after, target):
                    cheapest[key] = dear
                    heapq.heappush(queue, (dear, next(order), step.after, [*way, step]))

    def _steps(self, game: Game, at: Position) -> list[Step]:
        rows = self._rows[: costed_successors(game, at, self._rows)].tolist()
        return [Step(row[MOVE], Position._make(row[:MOVE]), row[DRAWS]) for row in rows]

    def _equivalents(self, at: Position) -> Iterator[Position]:
        game = self.game
        if game["twins"] and not game["builds_up"] and not self._take_back and game["reach"]:
            return
        for move, after, _ in self._steps(game, at):
            if move == DRAW:
                in_step = (at.turn & MARK) % game["draw"] == 0 or after.turn & MARK == 0
                may_go_round = any(s.move == DRAW for s in self._steps(game, at._replace(turn=at.turn & ~MARK)))
                if not (in_step and may_go_round):
                    continue
            if not self.is_progress(at, after):
                yield settle(game, after)

    def _uncovers(self, before: Position, after: Position) -> bool:
        return bool((before.waiting ^ after.waiting) & self._over_unknown)

    def _is_same(self, at: Position, target: Position) -> bool:
        return at[:5] == target[:5] and (bool(self.game["cycle"]) or at.turn == target.turn)

    def _may_lead(self, at: Position, target: Position) -> bool:
        kept = at.waiting & target.waiting == target.waiting and at.turn // REDEAL >= target.turn // REDEAL
        return kept and (self._take_back or at.built & target.built == at.built)
