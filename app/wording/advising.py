"""Klondike's hints and reviews in words."""

from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import TYPE_CHECKING

from kabal.rules import Card
from kabal.rules.klondike import DRAW, Move, Table, Uncounted
from kabal.solver.klondike import Advice, Note, Reason
from kabal.wording.hints import Hint
from kabal.wording.leafing import Leafing, leafing
from kabal.wording.words import Words

if TYPE_CHECKING:
    from kabal.solver.klondike.review import Review, Slip

_NEXT_STEPS = 3
_MOSTLY = 0.5
_OUTLOOKS = (Note.CERTAIN, Note.LOST)


def hint(words: Words, advice: Advice, table: Table, doubts: Collection[Card | None] = ()) -> Hint:
    used: list[Card | None] = []  # the cards that its line moves, or lays a card on
    for move in advice.line:
        used += [move.card, *(() if move.column is None else table.columns[move.column].up[-1:])]
    run = _leafing(words, advice, table)
    text, why = instruction(words, advice, table, run), reason(words, advice, table)
    if run and run.left > 1 and advice.reason == Reason.DRAW_TO_REACH:
        why = words.say("reason.then playable")
    is_lost = Note.LOST in advice.notes and advice.move is not None
    return Hint(
        line=advice.line,
        text=words.say("hint.all the same", text=text) if is_lost else text,
        reason="" if is_lost else why,
        remarks=[] if is_lost else remarks(words, advice),
        notes=[str(note) for note in advice.notes],
        checks=[card for card in dict.fromkeys(used) if card and card in doubts],
        chance=advice.chance,
        then="" if is_lost else next_steps(words, advice, table),
        nudge=nudge(words, advice.move, table) if advice.move else "",
        odds=odds(words, advice),
        outlook=" ".join(words.say(f"note.{note}") for note in advice.notes if note in _OUTLOOKS),
        is_over=is_lost or advice.reason == Reason.STUCK,
        aim=run.aim if run else "",
        draws=run.left if run else 0,
    )


def _leafing(words: Words, advice: Advice, table: Table) -> Leafing | None:
    if table.stock == Uncounted.OUT_OF_VIEW and advice.move == DRAW:
        return Leafing(words.say("do.draw or redeal"), "draw", 1)
    for move in takewhile(lambda move: move.card is None, advice.line):
        table = table.force(move, words.rules)
    return leafing(words, advice.line, next(reversed(table.waste), None), by_threes=words.rules.draw > 1)


def instruction(words: Words, advice: Advice, table: Table, run: Leafing | None) -> str:
    """What to do. Where there is no move, why not."""
    waiting = [n for n, (down, up) in enumerate(table.columns, 1) if down and not up]
    reminders = [words.say("event.reminder", column=number) for number in waiting]
    move = advice.move
    if move is None:
        return " ".join(reminders) or words.say(f"reason.{advice.reason}")
    return " ".join([*reminders, run.text if run else _placing(words, "do", move, table)])


def reason(words: Words, advice: Advice, table: Table) -> str:
    if advice.move is None:
        return ""
    phrase = f"reason.{advice.reason}"
    source = table.column_of(advice.move.card) if advice.move.card else None
    if advice.reason == Reason.UNCOVERS and source is not None and table.columns[source].down is None:
        phrase = "reason.may uncover"
    elif advice.reason == Reason.PREPARES and advice.goal is None:
        phrase = "reason.prepares draw"
    return words.say(phrase, card=advice.goal)


def remarks(words: Words, advice: Advice) -> list[str]:
    kept = [words.say("kept", card=advice.kept)] if advice.kept and Note.CERTAIN not in advice.notes else []
    return kept + [words.say(f"note.{note}") for note in advice.notes if note not in _OUTLOOKS]


def next_steps(words: Words, advice: Advice, table: Table) -> str:
    later = _steps(words, advice.line, table)[bool(advice.move and advice.move.card) :][:_NEXT_STEPS]
    return words.say("then", steps=", ".join(later)) if later else ""


def odds(words: Words, advice: Advice) -> str:
    if advice.chance is None or not advice.move or set(_OUTLOOKS) & set(advice.notes):
        return ""
    return words.say("chance", share=share(words, min(max(advice.chance, 0.001), 0.999)))


def nudge(words: Words, move: Move, table: Table) -> str:
    if move.card is None:
        return words.say("nudge.stock")
    if (number := table.column_of(move.card)) is not None:
        return words.say("nudge.column", column=number + 1)
    return words.say("nudge.foundations" if move.card in table.foundations else "nudge.waste")


def share(words: Words, part: float) -> str:
    if 0.99 < part < 1 or 0 < part < 0.01:
        return words.say("share.nearly all" if part > 0.5 else "share.nearly none")
    return words.say("share", percent=round(100 * part))


def review_text(words: Words, found: "Review | None") -> str:
    if found is None:
        return words.say("review.too little")
    sure = found.every_dealing and not found.undecided
    sentences = [words.say("review.from", number=found.first)] * (found.first > 1)
    if found.every_dealing and found.winnable == 1:
        sentences.append(words.say("review.winnable"))
    elif sure and not found.winnable:
        sentences.append(words.say("review.lost"))
    elif found.never_turned > 1:
        sentences.append(words.say("review.perhaps", count=found.never_turned, share=sampled(words, found.winnable)))
    if found.every_dealing and found.still_winnable == 1:
        sentences.append(words.say("review.still"))
    elif found.still_winnable:
        sentences.append(words.say("review.still perhaps", share=sampled(words, found.still_winnable)))
    if found.slip:
        sentences += _slip_text(words, found.slip, sure)
    elif found.winnable - found.still_winnable > _MOSTLY:
        sentences.append(words.say("review.no one move"))
    return " ".join(sentences + [words.say("review.undecided")] * bool(found.undecided))


def sampled(words: Words, part: float) -> str:
    """A sample proves neither all nor none."""
    return words.say("share.high" if part else "share.low") if part in (0, 1) else share(words, part)


def _slip_text(words: Words, slip: "Slip", sure: bool) -> list[str]:
    table, played = slip.turn.table, words.move(slip.turn.move)
    phrase = "review.slip" if sure and slip.share == 1 else "review.slip perhaps"
    sentences = [words.say(phrase, number=slip.turn.number, played=played, share=sampled(words, slip.share))]
    if not slip.is_mistake or not slip.advice:
        return [
            words.say("review.bad luck"),
            *sentences,
            words.say("review.no help" if slip.is_poor else "review.sound"),
        ]
    before, after = (share(words, chance or 0) for chance in (slip.chance_before, slip.chance_after))
    return [
        *sentences,
        words.say("review.mistake", before=before, after=after),
        instead(words, hint(words, slip.advice, table)),
    ]


def instead(words: Words, better: Hint) -> str:
    return words.say("review.instead", text=" ".join(filter(None, (better.text, better.reason, better.then))))


def _steps(words: Words, line: Iterable[Move], table: Table) -> list[str]:
    """The card moves, as parts of a sentence."""
    steps = []
    for move in line:
        if move.card:
            steps.append(_placing(words, "step", move, table))
        table = table.force(move, words.rules)
    return [step[0].lower() + step[1:] for step in steps]


def _placing(words: Words, voice: str, move: Move, table: Table) -> str:
    if move.column is None:
        return words.say(f"{voice}.foundation", card=move.card)
    other = next(reversed(table.columns[move.column].up), None)
    return words.say(f"{voice}.{'onto' if other else 'column'}", card=move.card, other=other, column=move.column + 1)
