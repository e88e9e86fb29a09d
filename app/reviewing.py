"""Hands a saved game to the solver's review."""

from dataclasses import replace

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.referee.klondike import KlondikeRecord
from kabal.rules.klondike import Column, Table
from kabal.rules.klondike.notation import check_deck
from kabal.rules.klondike.typed import from_text
from kabal.wording import Words, advising


def review_answer(words: Words, record: KlondikeRecord, hidden: str = "") -> Answer:
    """`hidden` names face-down cards, typed as a table whose columns hold those alone."""
    from kabal.solver.klondike.knowledge import completed
    from kabal.solver.klondike.review import Turn, review

    assert record.table
    if record.is_won:
        return {"won": True, "winnable": 1.0, "lost_at": None, "why": words.say("reason.won")}
    last = _with_hidden(record.table, from_text(hidden)) if hidden.strip() else record.table
    turns: list[Turn] = []
    for entry in record.played:  # a foul may bring a win back, so only what follows the last one is reviewed
        turns = [] if entry.foul or not entry.move else [*turns, Turn(entry.number, entry.before, entry.move)]
    if not isinstance(last.stock, tuple):  # the game was joined late, and its stock never counted
        last, turns = completed(last)[0], []
    found = review(turns, last, record.rules, record.moves)
    answer: Answer = {"won": False, "winnable": None, "lost_at": None, "why": advising.review_text(words, found)}
    if found:
        answer |= {
            "winnable": round(found.winnable, 3),
            "still_winnable": round(found.still_winnable, 3),
            "never_seen": found.never_turned,
            "from_move": found.first,
        }
    if found and (slip := found.slip):
        answer |= {
            "lost_at": slip.turn.number,
            "played": str(slip.turn.move),
            "better": [str(move) for move in slip.better],
            "mistake": slip.is_mistake,
        }
    return answer


def _with_hidden(table: Table, typed: Table) -> Table:
    columns = []
    for number, ((down, up), given) in enumerate(zip(table.columns, typed.columns, strict=True), 1):
        cards = given.up or given.down
        if cards and down is not None and len(cards) != len(down):
            raise InputError("hidden mismatch", column=number, count=len(down))
        columns.append(Column(cards or down, up))
    return check_deck(replace(table, columns=tuple(columns)))
