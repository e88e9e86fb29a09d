"""Pyramid's hints in words."""

from collections.abc import Collection, Iterable

from kabal.rules import Card
from kabal.rules.pyramid import Move, Table
from kabal.rules.pyramid.shape import ROW_OF
from kabal.solver.pyramid.advice import Advice, Reason
from kabal.wording.advising import share
from kabal.wording.hints import Hint
from kabal.wording.leafing import leafing
from kabal.wording.words import Words


def hint(words: Words, advice: Advice, table: Table, doubts: Collection[Card | None]) -> Hint:
    line, reason = advice.line, words.say(f"pyramid.{advice.reason}", card=advice.goal)
    if not line:
        is_over, notes = advice.reason in (Reason.LOST, Reason.STUCK), ["lost"] * (advice.reason == Reason.LOST)
        return Hint(line=(), text=reason, notes=notes, chance=advice.chance, is_over=is_over)
    later = _steps(words, [move for move in line[1:] if move.cards], table)
    rows = [ROW_OF[place] + 1 for place in table.source_of(line[0]) if place is not None]
    has_odds = advice.chance is not None and not advice.is_certain
    run = leafing(words, line, advice.goal)
    is_far = run and run.left > 1 and advice.goal
    return Hint(
        line=line,
        text=run.text if run else _said(words, "do", line[0]),
        reason=words.say("reason.then playable") if is_far else reason,
        notes=["certain"] * advice.is_certain,
        checks=[card for move in line for card in move.cards if card in doubts],
        chance=advice.chance,
        then=words.say("then", steps=", ".join(later)) if later else "",
        nudge=words.say("nudge.row", row=max(rows))
        if rows
        else words.say("nudge.waste" if line[0].cards else "nudge.stock"),
        odds=words.say("chance", share=share(words, advice.chance or 0)) if has_odds else "",
        outlook=words.say("note.certain") * advice.is_certain,
        aim=run.aim if run else "",
        draws=run.left if run else 0,
    )


def _steps(words: Words, line: Iterable[Move], table: Table) -> list[str]:
    """As parts of a sentence."""
    return [said[0].lower() + said[1:] for said in (_said(words, "step", move) for move in line)]


def _said(words: Words, voice: str, move: Move) -> str:
    card, other = (*move.cards, None, None)[:2]
    return words.say(f"{voice}.{move.word or ('pair' if other else 'king')}", card=card, other=other)
