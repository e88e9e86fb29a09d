"""Hands a saved game to the solver's review."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.referee.klondike import KlondikeRecord
from kabal.referee.record import Played, Record
from kabal.rules.game import M, R, T
from kabal.rules.klondike import Column, Table
from kabal.rules.klondike.notation import check_deck
from kabal.rules.klondike.typed import from_text
from kabal.solver.solution import Solution
from kabal.wording import Words, advising

_EACH_SEARCH = 4.0  # seconds
_BETTER_STEPS = 3


def review_answer(words: Words, record: KlondikeRecord, hidden: str = "") -> Answer:
    """`hidden` names face-down cards, typed as a table whose columns hold those alone."""
    from kabal.solver.klondike.knowledge import completed
    from kabal.solver.klondike.review import Turn, review

    assert record.table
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


def open_review_answer(
    words: Words,
    record: Record[T, M, R],
    solve: Callable[[T, R, float], Solution[M]],
    steps: Callable[[Words, Iterable[M], T], list[str]],
) -> Answer:
    """Of a game in which every card shows. A lost table stays lost, so the move that lost it is found by halving."""
    assert record.table
    turns: list[Played[T, M]] = []
    for entry in record.played:
        turns = [] if entry.foul or not entry.move else [*turns, entry]
    tables, first = [*(turn.before for turn in turns), record.table], turns[0].number if turns else record.moves + 1
    solved = cache(lambda number: solve(tables[number], record.rules, _EACH_SEARCH))
    start, last = solved(0).winnable, solved(len(turns)).winnable
    if start is None and not last:
        return {"won": False, "winnable": None, "lost_at": None, "why": words.say("solved.None")}
    sentences = [words.say("review.from", number=first)] * (first > 1)
    sentences.append(words.say("review.still" if last else "review.winnable" if start else "review.lost"))
    answer: Answer = {"won": False, "winnable": float(bool(start or last)), "lost_at": None, "never_seen": 0}
    answer |= {"still_winnable": None if last is None else float(last), "from_move": first}
    gone = bisect_left(range(len(tables)), True, key=lambda number: solved(number).winnable is False)
    if start and last is False and solved(gone - 1).winnable:
        turn, better = turns[gone - 1], solved(gone - 1).moves[:_BETTER_STEPS]
        sentences.append(words.say("review.slip", number=turn.number, played=words.move(turn.move)))
        sentences.append(words.say("review.better", move=", ".join(steps(words, better, turn.before))))
        answer |= {"lost_at": turn.number, "played": str(turn.move), "better": list(map(str, better)), "mistake": True}
    return answer | {"why": " ".join(sentences)}


def _with_hidden(table: Table, typed: Table) -> Table:
    columns = []
    for number, ((down, up), given) in enumerate(zip(table.columns, typed.columns, strict=True), 1):
        cards = given.up or given.down
        if cards and down is not None and len(cards) != len(down):
            raise InputError("hidden mismatch", column=number, count=len(down))
        columns.append(Column(cards or down, up))
    return check_deck(replace(table, columns=tuple(columns)))
