"""A hint, whether or not the kernel has been compiled yet."""

import time
from collections.abc import Callable
from dataclasses import replace

from kabal.rules.klondike import STANDARD, Rules, Table
from kabal.solver.klondike import heuristic
from kabal.solver.klondike.advice import Advice, Note
from kabal.solver.klondike.readiness import is_ready, start_compiling


def advise(
    table: Table,
    rules: Rules = STANDARD,
    *,
    seconds: float | None = None,
    wait: bool = True,
    is_stale: Callable[[], bool] = bool,
) -> Advice:
    """The next play. Face-down cards are never looked at, even where the table names them.

    It gives its best answer so far once `seconds` have passed, or `is_stale` says so. Without `wait`, a rule of
    thumb stands in until the kernel has been compiled.
    """
    if not wait and not is_ready():
        start_compiling()
        advice = heuristic.advise(table, rules)
        return replace(advice, notes=(Note.STAND_IN,)) if advice.move else advice
    from kabal.solver.klondike.advisor import best_advice  # Numba is slow to import

    deadline = float("inf") if seconds is None else time.monotonic() + seconds
    return best_advice(table, rules, lambda: time.monotonic() >= deadline or is_stale())
