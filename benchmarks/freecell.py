"""Measures FreeCell's solver and hints on Microsoft's deals, beside fc-solve where that is installed."""

import argparse
import shutil
import subprocess
import time
from collections import Counter

import numpy as np

from kabal.rules.freecell import STANDARD, FreeCellRules, Table
from kabal.rules.freecell.deals import numbered
from kabal.solver.freecell.exact import compile_now, solve
from kabal.solver.freecell.hints import advise

_RIVAL = "freecell-solver-range-parallel-solve"
_LONGEST_GAME = 1000


def exact(cells: int, deals: int, seconds: float) -> None:
    rules, taken, lengths, verdicts = FreeCellRules(cells=cells), 0.0, [], Counter[bool | None]()
    for table in map(numbered, range(1, deals + 1)):
        start = time.monotonic()
        found = solve(table, rules, start + seconds)
        taken += time.monotonic() - start
        verdicts[found.winnable] += 1
        lengths += [len(found.moves)] * bool(found.winnable)
    print(f"{cells} cells, {deals} deals: {verdicts[True]} won, {verdicts[False]} lost, {verdicts[None]} open", end="")
    print(f"; {np.mean(lengths):.1f} moves a win; {1000 * taken / deals:.2f} ms a deal")


def rival(deals: int) -> None:
    start = time.monotonic()
    subprocess.run([_RIVAL, "1", str(deals), str(deals), "-l", "lg"], stdout=subprocess.DEVNULL, check=True)
    print(f"fc-solve -l lg: {1000 * (time.monotonic() - start) / deals:.2f} ms a deal")


def hints(games: int) -> None:
    waits = []

    def played(table: Table) -> int | None:
        for moves in range(_LONGEST_GAME):
            start = time.monotonic()
            line = advise(table).line
            waits.append(time.monotonic() - start)
            if not line:
                return moves if table.is_won else None
            table = table.play(line[0], STANDARD)
        return None

    lengths = [moves for number in range(1, games + 1) if (moves := played(numbered(number))) is not None]
    print(f"hints won {len(lengths)} of {games} games, in {np.mean(lengths):.1f} moves", end="")
    print(f"; {1000 * np.percentile(waits, 95):.0f} ms at the 95th percentile, and {max(waits):.1f} s at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=32_000)
    parser.add_argument("--games", type=int, default=200, help="that are played by the hints, and solved with one cell")
    options = parser.parse_args()
    compile_now()
    exact(STANDARD.cells, options.deals, seconds=10)
    if shutil.which(_RIVAL):
        rival(options.deals)
    exact(1, options.games, seconds=1)
    hints(options.games)


if __name__ == "__main__":
    main()
