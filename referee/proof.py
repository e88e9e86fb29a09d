"""What `verified` rests on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic

from kabal.rules.game import AnyRules, InAnyTurn, M, T, played_out


@dataclass(frozen=True)
class Proof(Generic[T, M]):
    deal: T  # with every card named
    moves: tuple[M, ...]

    def wins(self, rules: AnyRules) -> bool:
        """By the plain rules alone."""
        return self.deal.is_dealt and self.leads_to_a_win(rules)

    def leads_to_a_win(self, rules: AnyRules) -> bool:
        last = played_out(self.deal, self.moves, rules)
        return bool(last and last.is_won)

    def holds(self, told: Iterable[object], rules: AnyRules) -> bool:
        """Whether its card moves are those with these gists, and no others."""
        tables = accumulate(self.moves, lambda table, move: table.force(move, rules), initial=self.deal)
        gists = (table.gist_of(move) for move, table in zip(self.moves, tables, strict=False) if move.card)
        return _by_turn(gists) == _by_turn(told)

    def to_json(self) -> dict[str, Any]:
        return {"deal": self.deal.to_json(), "moves": [str(move) for move in self.moves]}


def _by_turn(gists: Iterable[object]) -> tuple[list[object], Counter[object]]:
    seen = list(filter(None, gists))
    free = Counter[object](gist for gist in seen if isinstance(gist, InAnyTurn))
    return [gist for gist in seen if not isinstance(gist, InAnyTurn)], free
