"""The exact solver beside pyksolve, on the same deals in the same run."""

import time
from importlib import import_module

from benchmarks.deals import numbered
from kabal.rules.klondike import Rules, Table
from kabal.solver.klondike.exact import Solver

_RIVAL_POSITIONS = 200_000  # it has no clock, and this is about a second's worth


def compare(draw: int, seeds: range) -> None:
    """Each of its two searches gets a turn. Only `solve_minimal` can prove a loss."""
    solver, rival = Solver(), import_module("pyksolve.solver")
    start = time.perf_counter()
    ours = [solver.solve(numbered(seed), Rules(draw=draw, take_back=True), seconds=1).winnable for seed in seeds]
    print(f"draw {draw}, {len(seeds)} deals: Kabal decided {len(ours) - ours.count(None)}", end="")
    print(f" in {time.perf_counter() - start:.1f} s")
    for method in ("solve_fast", "solve_minimal"):
        start, verdicts = time.perf_counter(), []
        for seed in seeds:
            game = rival.Solitaire()
            game.load_pysol(_in_pysol(numbered(seed)))
            game.reset_game(draw)
            assert game.get_pysol().split() == _in_pysol(numbered(seed)).split()  # it may ignore a deal
            result = getattr(game, method)(max_closed_count=_RIVAL_POSITIONS).name
            verdicts.append(True if result.startswith("Solved") else False if result == "Impossible" else None)
        clashes = sum(None not in pair and pair[0] != pair[1] for pair in zip(ours, verdicts, strict=True))
        print(f"  pyksolve's {method} decided {len(verdicts) - verdicts.count(None)}", end="")
        print(f" in {time.perf_counter() - start:.1f} s, and disagrees on {clashes}")


def _in_pysol(table: Table) -> str:
    assert isinstance(table.stock, tuple)
    columns = (" ".join([*(f"<{card}>" for card in down or ()), *map(str, up)]) for down, up in table.columns)
    return "".join(f"{line} \n" for line in ["Talon: " + " ".join(map(str, table.stock)), *columns])
