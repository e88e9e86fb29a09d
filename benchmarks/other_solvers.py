"""Measures the solver or the hints of Pyramid or Spider. Deal n is the cards as Python's Random(n) shuffles them."""

import argparse
import time
from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from kabal.games import GAMES, Kind
from kabal.referee.proof import Proof
from kabal.rules import DECK, pyramid, spider

AnyKind = Kind[Any, Any, Any]


def dealt(kind: AnyKind, number: int) -> Any:
    cards = list(DECK) * (2 if kind.name == "spider" else 1)
    Random(number).shuffle(cards)
    return spider.Table.deal(cards) if kind.name == "spider" else pyramid.Table.deal(cards)


def as_seen(table: Any) -> Any:
    if isinstance(table, spider.Table):
        return table.as_seen()
    return replace(table, stock=(None,) * len(table.stock)) if table.pass_number == 1 else table


def solving(kind: AnyKind, rules: Any, deals: int, seconds: float) -> str:
    verdicts, lengths, start = Counter[bool | None](), [], time.monotonic()
    for table in (dealt(kind, number) for number in range(1, deals + 1)):
        found = kind.solve(table, rules, seconds)
        assert bool(found.winnable) == Proof(table, found.moves).wins(rules)
        verdicts[found.winnable] += 1
        lengths += [len(found.moves)] * bool(found.winnable)
    counts = f"{verdicts[True]} won, {verdicts[False]} lost, {verdicts[None]} open"
    return f"{counts}; {np.mean(lengths):.0f} moves a win; {1000 * (time.monotonic() - start) / deals:.0f} ms a deal"


def hinting(kind: AnyKind, rules: Any, deals: int) -> str:
    waits, lengths = [], []
    for table in (dealt(kind, number) for number in range(1, deals + 1)):
        met: set[Any] = set()
        while table not in met:
            met.add(table)
            start = time.monotonic()
            line = kind.advise(as_seen(table), rules).line
            waits.append(time.monotonic() - start)
            table = table.play(line[0], rules) if line else table
        assert not line, "the hints went in a circle"
        lengths += [len(met) - 1] * table.is_won
    slow = 1000 * np.percentile(waits, 95)
    return f"{len(lengths)} won; {np.mean(lengths):.0f} moves a win; {slow:.0f} ms at the 95th percentile"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["solve", "hint"])
    parser.add_argument("game", choices=["pyramid", "spider"])
    parser.add_argument("--suits", type=int, default=4)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    kind = GAMES[options.game]
    rules = spider.SpiderRules(suits=options.suits) if options.game == "spider" else kind.standard
    kind.compile()
    is_solving = options.job == "solve"
    result = solving(kind, rules, options.deals, options.seconds) if is_solving else hinting(kind, rules, options.deals)
    print(f"{options.job}, {rules}, {options.deals} deals: {result}")


if __name__ == "__main__":
    main()
