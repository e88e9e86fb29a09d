"""FreeCell's hints in words."""

from collections.abc import Collection, Iterable

from kabal.rules import Card
from kabal.rules.freecell import CELL, FOUNDATION, Move, Table
from kabal.solver.freecell.advice import Advice, Reason
from kabal.wording.hints import Hint
from kabal.wording.words import Words


def hint(words: Words, advice: Advice, table: Table, doubts: Collection[Card | None]) -> Hint:
    line, reason = advice.line, words.say(f"freecell.{advice.reason}", card=advice.goal)
    if not line:
        is_lost = advice.reason == Reason.LOST
        return Hint(line=(), text=reason, notes=["lost"] * is_lost, chance=advice.chance, is_over=is_lost)
    later, number = _steps(words, line, table)[1:], table.column_of(line[0].card)
    return Hint(
        line=line,
        text=_placing(words, "do", line[0], table),
        reason=reason,
        notes=["certain"],
        checks=[move.card for move in line if move.card in doubts],
        chance=advice.chance,
        then=words.say("then", steps=", ".join(later)) if later else "",
        nudge=words.say("nudge.cells") if number is None else words.say("nudge.column", column=number + 1),
    )


def _steps(words: Words, line: Iterable[Move], table: Table) -> list[str]:
    """As parts of a sentence."""
    said = []
    for move in line:
        said.append(_placing(words, "step", move, table))
        table = table.force(move)
    return [step[0].lower() + step[1:] for step in said]


def _placing(words: Words, voice: str, move: Move, table: Table) -> str:
    card, place = move
    if place in (CELL, FOUNDATION):
        return words.say(f"{voice}.{'cell' if place == CELL else 'foundation'}", card=card)
    other = next(reversed(table.columns[place]), None)
    said = words.say(f"{voice}.{'onto' if other else 'column'}", card=card, other=other, column=place + 1)
    return words.say("do.with its run", text=said.rstrip(".")) if voice == "do" and table.run_from(card)[1:] else said
