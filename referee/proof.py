"""What `verified` rests on."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic

from kabal.rules.game import AnyRules, M, T


@dataclass(frozen=True)
class Proof(Generic[T, M]):
    deal: T  # with every card named
    moves: tuple[M, ...]

    def wins(self, rules: AnyRules) -> bool:
        """By the plain rules alone."""
        return self.deal.is_dealt and self.leads_to_a_win(rules)

    def leads_to_a_win(self, rules: AnyRules) -> bool:
        table = self.deal
        for move in self.moves:
            if table.foul(move, rules):
                return False
            table = table.force(move, rules)
        return table.is_won

    def card_moves(self, rules: AnyRules) -> list[object]:
        tables = accumulate(self.moves, lambda table, move: table.force(move, rules), initial=self.deal)
        gists = (table.gist_of(move) for move, table in zip(self.moves, tables, strict=False) if move.card)
        return list(filter(None, gists))

    def to_json(self) -> dict[str, Any]:
        return {"deal": self.deal.to_json(), "moves": [str(move) for move in self.moves]}
