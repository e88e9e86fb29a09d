"""Spider's hints in words. A card is always named with its column, since it has a twin."""

from collections.abc import Collection, Iterable

from kabal.rules import Card
from kabal.rules.cards import KING
from kabal.rules.spider import Move, Table
from kabal.solver.spider.advice import Advice, Reason
from kabal.wording.hints import Hint
from kabal.wording.words import Words

_NEXT_STEPS = 3


def hint(words: Words, advice: Advice, table: Table, doubts: Collection[Card | None]) -> Hint:
    line, column = advice.line, None if advice.column is None else advice.column + 1
    reason = words.say(f"spider.{advice.reason}", card=advice.goal, column=column)
    if advice.reason == Reason.UNREAD and len(unread := table.unread_columns()) > 1:
        reason = words.say("spider.several unread", columns=words.listing([number + 1 for number in unread]))
    if advice.reason == Reason.STUCK and not table.stock and len(table.loose_cards()) % KING:
        return Hint(line=(), text=words.say("spider.stuck or miscounted"))
    if not line:
        return Hint(line=(), text=reason, is_over=advice.reason == Reason.STUCK)
    first, later = line[0], _steps(words, line[: _NEXT_STEPS + 1], table)[1:]
    text = _said(words, "do", first)
    if first.card and table.columns[first.source].cards_from(first.card)[1:]:
        text = words.say("do.with its run", text=text.rstrip("."))
    return Hint(
        line=line,
        text=text,
        reason=words.say("spider.in the end", count=len(line), text=reason) if later and line[-1].card else reason,
        checks=[move.card for move in line[:1] if move.card and move.card in doubts],
        then=words.say("then", steps=", ".join(later)) if later else "",
        nudge=words.say("nudge.column", column=first.source + 1) if first.card else words.say("nudge.stock"),
    )


def _steps(words: Words, line: Iterable[Move], table: Table) -> list[str]:
    """As parts of a sentence."""
    return [said[0].lower() + said[1:] for said in (_said(words, "step", move) for move in line)]


def _said(words: Words, voice: str, move: Move) -> str:
    phrase = f"{voice}.{'between' if move.card else 'deal'}"
    return words.say(phrase, card=move.card, source=move.source + 1, column=move.target + 1)
