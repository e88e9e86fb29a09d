"""FreeCell, for the registry. Its solver is imported late, since Numba is slow to import."""

import math
import time
from collections.abc import Collection, Mapping
from typing import Any

from kabal.errors import InputError
from kabal.games.kind import Hint
from kabal.referee.verdict import Judgement, Ruling, Verdict
from kabal.rules import DECK, Card, Foul, NotationError, Problem
from kabal.rules.freecell import CELL, FOUNDATION, STANDARD, FreeCellRules, Move, Table, notation
from kabal.solver.cache import is_compiled
from kabal.solver.freecell.advice import Reason
from kabal.solver.solution import Solution
from kabal.vision.arrays import Image
from kabal.vision.cards.spread import Spread
from kabal.vision.layouts.freecell.reading import Reading
from kabal.vision.layouts.freecell.report import read_table, shows_freecell
from kabal.wording import Words


class FreeCell:
    name, title, typing, has_a_stand_in = "freecell", "FreeCell", notation.TYPING, False
    presets: Mapping[str, FreeCellRules] = {"standard": STANDARD}
    from_json, checked = staticmethod(notation.from_json), staticmethod(notation.check_deck)

    def shows(self, spread: Spread) -> bool:
        return shows_freecell(spread)

    def read(self, picture: Image, spread: Spread, rules: FreeCellRules) -> Reading:
        return read_table(spread)

    def judge(self, reading: Reading, rules: FreeCellRules) -> Judgement[Any, Any]:
        """Of a table that still has a column. A finish looks like Klondike's, and is judged as that."""
        fouls = tuple(map(Ruling, reading.fouls(rules)))
        return Judgement[Any, Any](
            Verdict.BROKEN if fouls else Verdict.UNFINISHED, reading.table, fouls, flaws=reading.flaws
        )

    def table_of(self, reading: Reading) -> Table:
        table = reading.table
        if sorted(table.loose_cards() + table.built_cards()) != sorted(DECK):
            raise InputError("not all read")
        return table

    def foul(self, table: Table, move: str, rules: FreeCellRules) -> Foul | None:
        try:
            return table.foul(Move.parse(move), rules)
        except NotationError as error:
            error.game = self.name
            raise

    def is_ready(self) -> bool:
        return is_compiled(self.name)

    def compile(self) -> None:
        from kabal.solver.freecell.exact import compile_now

        compile_now()

    def solvable(self, table: Table, rules: FreeCellRules) -> Table:
        if (count := len(table.loose_cards()) + len(table.built_cards())) < len(DECK):
            raise NotationError(Problem.TOO_FEW, count)
        if len(table.cells) > rules.cells:
            raise InputError("too many in cells", count=len(table.cells), cells=rules.cells)
        return table

    def solve(self, table: Table, rules: FreeCellRules, seconds: float) -> Solution[Move]:
        from kabal.solver.freecell.exact import solve

        return solve(table, rules, time.monotonic() + seconds)

    def hint(
        self,
        words: Words,
        table: Table,
        rules: FreeCellRules,
        seconds: float | None,
        doubts: Collection[Card | None] = (),
    ) -> Hint:
        from kabal.solver.freecell.hints import advise

        advice = advise(self.solvable(table, rules), rules, math.inf if seconds is None else time.monotonic() + seconds)
        checks = [move.card for move in advice.line if move.card in doubts]
        steps: list[str] = []
        for move in advice.line:
            steps.append(_placing(words, "step" if steps else "do", move, table))
            table = table.play(move, rules)
        notes = {Reason.LOST: ["lost"], Reason.WON: [], Reason.UNDECIDED: []}.get(advice.reason, ["certain"])
        answer = {
            "move": str(advice.line[0]) if advice.line else None,
            "why": " ".join(
                [
                    *steps[:1],
                    words.say(f"freecell.{advice.reason}", card=advice.goal),
                    *(words.say("hint.check", card=card) for card in checks),
                ]
            ),
            "chance": advice.chance,
            "then": [str(move) for move in advice.line[1:]],
            "notes": notes,
            "check": list(map(str, checks)),
        }
        later = ", ".join(step[0].lower() + step[1:] for step in steps[1:])
        return Hint(answer, later and words.say("then", steps=later))


def _placing(words: Words, voice: str, move: Move, table: Table) -> str:
    card, place = move
    if place in (CELL, FOUNDATION):
        return words.say(f"{voice}.{'cell' if place == CELL else 'foundation'}", card=card)
    other = next(reversed(table.columns[place]), None)
    return words.say(f"{voice}.{'onto' if other else 'column'}", card=card, other=other, column=place + 1)
