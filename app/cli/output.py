"""Where a command's answers go: JSON Lines, or text for a person."""

import json
import sys
from functools import cached_property
from io import TextIOWrapper
from typing import TYPE_CHECKING, Any

from kabal.referee import Judgement
from kabal.rules import Foul, Rules, Table
from kabal.solver import Advice
from kabal.wording import Words
from kabal.wording.words import Refusal

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

DONE, ANSWER_IS_NO, BAD_INPUT = 0, 1, 2


class Output:
    def __init__(self, language: str, rules: Rules, as_json: bool) -> None:
        self._language, self.as_json = language, as_json
        self.play_by(rules)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(errors="replace")

    def play_by(self, rules: Rules) -> None:
        self.rules, self.words = rules, Words(self._language, rules)

    @cached_property
    def console(self) -> "Console":
        from rich.console import Console  # slow to import, and JSON does without it

        return Console(highlight=False, markup=False, emoji=False)

    def answer(self, value: dict[str, Any], text: str = "", style: str = "") -> None:
        if self.as_json:
            print(json.dumps(value), flush=True)
        elif text:
            self.say(text, style)

    def say(self, text: str, style: str = "") -> None:
        if not self.as_json:
            self.console.print(text, style=style, soft_wrap=True)

    def show(self, drawing: "RenderableType") -> None:
        self.console.print(drawing)

    def warn(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def refuse(self, error: Refusal, file: str | None = None) -> None:
        text = self.words.refusal(error)
        self.warn(text)
        self.answer(({} if file is None else {"file": file}) | {"error": text})

    def foul_json(self, foul: Foul) -> dict[str, Any]:
        return {"rule": str(foul.rule), "cards": [str(card) for card in foul.cards], "why": self.words.foul(foul)}

    def advice_json(self, advice: Advice, table: Table) -> dict[str, Any]:
        why = self.words.advice(advice, table)
        return {"move": advice.move and str(advice.move), "why": why, "chance": advice.chance}

    def judgement_json(self, judged: Judgement) -> dict[str, Any]:
        return {
            "verdict": str(judged.verdict),
            "fouls": [
                self.foul_json(r.foul) | {"move_number": r.move_number, "mended": r.mended} for r in judged.fouls
            ],
            "why": self.words.judgement(judged),
            "unseen_after": list(judged.unseen_after),
            "missing": [str(card) for card in judged.missing],
            "misplaced": [str(card) for card in judged.misplaced],
        }
