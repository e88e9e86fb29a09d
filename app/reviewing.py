"""Hands a saved game to the solver's review."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.referee.klondike import KlondikeRecord
from kabal.referee.record import Played, Record
from kabal.rules import Card
from kabal.rules.game import M, R, T, played_out
from kabal.rules.klondike import Column, Table
from kabal.rules.klondike.notation import check_deck
from kabal.rules.klondike.typed import from_text
from kabal.wording import Words, advising

if TYPE_CHECKING:
    from kabal.games.kind import Kind

_EACH_SEARCH = 4.0  # seconds
_BETTER_STEPS = 3


def review_answer(words: Words, record: KlondikeRecord, hidden: str = "") -> Answer:
    """`hidden` names face-down cards, typed as a table whose columns hold those alone."""
    from kabal.solver.klondike.knowledge import completed
    from kabal.solver.klondike.review import Turn, review

    assert record.table
    last = _with_hidden(record.table, from_text(hidden)) if hidden.strip() else record.table
    turns = [Turn(entry.number, entry.before, entry.move) for entry in honest_turns(record) if entry.move]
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


def honest_turns(record: Record[T, M, R]) -> list[Played[T, M]]:
    """A foul may bring a win back, so only what follows the last one is reviewed."""
    turns: list[Played[T, M]] = []
    for entry in record.played:
        turns = [] if entry.foul or not entry.move else [*turns, entry]
    return turns


@dataclass(frozen=True)
class Reviewer(Generic[T, M, R]):
    """For the games beside Klondike. Its `tables` are those before each honest turn, and the last one."""

    kind: "Kind[T, M, R]"
    words: Words
    record: Record[T, M, R]

    def exactly(self, tables: Sequence[T]) -> Answer:
        """Every card is known. A lost table stays lost, so the move that lost it is found by halving."""
        words, turns = self.words, honest_turns(self.record)
        solved = cache(lambda number: self.kind.solve(tables[number], self.record.rules, _EACH_SEARCH))
        start, last = solved(0).winnable, solved(len(turns)).winnable
        if start is None and not last:
            return self.silence("solved.None")
        sentences = [words.say("review.still" if last else "review.winnable" if start else "review.lost")]
        answer = {"winnable": float(bool(start or last)), "still_winnable": None if last is None else float(last)}
        is_lost = start and last is False
        gone = bisect_left(range(len(tables)), True, key=lambda n: solved(n).winnable is False) if is_lost else 0
        if not gone or not solved(gone - 1).winnable:
            return self._answer(sentences, answer | {"never_seen": 0})
        turn = turns[gone - 1]
        hint = self.kind.worded(words, self.kind.advise(turn.before, self.record.rules), turn.before)
        is_mistake = hint.move not in (None, turn.move) and self._keeps_the_win(tables[gone - 1], hint.line)
        lost = words.say("review.slip", number=turn.number, played=words.move(turn.move))
        luck = [
            words.say("review.bad luck"),
            lost,
            words.say("review.sound" if hint.move == turn.move else "review.no help"),
        ]
        better = hint.line if is_mistake else solved(gone - 1).moves[:_BETTER_STEPS]
        slip = {"lost_at": turn.number, "played": str(turn.move), "better": list(map(str, better))}
        return self._answer(
            sentences + ([lost, advising.instead(words, hint)] if is_mistake else luck),
            answer | slip | {"never_seen": 0, "mistake": is_mistake},
        )

    def by_chance(self, tables: Sequence[Any], unseen: Sequence[Card], seconds: float, dealings: int) -> Answer:
        """The `unseen` cards are dealt to the places of those that never showed, so many times."""
        if tables[-1].loose_cards().count(None) != len(unseen):
            return self.silence("review.too little")
        if len(set(unseen)) <= 1:
            return self.exactly([table.filled(unseen) for table in tables])
        decks, rules = [Random(n).sample(unseen, len(unseen)) for n in range(dealings)], self.record.rules
        found = [
            [self.kind.solve(table.filled(deck), rules, seconds).winnable for deck in decks]
            for table in (tables[0], tables[-1])
        ]
        start, last = (wins.count(True) / dealings for wins in found)
        words, start = self.words, max(start, last)
        sentences = [words.say("review.perhaps", count=len(unseen), share=advising.sampled(words, start))]
        sentences += [words.say("review.still perhaps", share=advising.sampled(words, last))] * bool(last)
        sentences += [words.say("review.undecided")] * any(None in wins for wins in found)
        return self._answer(
            sentences, {"winnable": round(start, 3), "still_winnable": round(last, 3), "never_seen": len(unseen)}
        )

    def silence(self, phrase: str) -> Answer:
        return {"won": False, "winnable": None, "lost_at": None, "why": self.words.say(phrase)}

    def _keeps_the_win(self, table: T, line: Sequence[M]) -> bool:
        later = played_out(table, line, self.record.rules)
        return bool(later and self.kind.solve(later, self.record.rules, _EACH_SEARCH).winnable)

    def _answer(self, sentences: list[str], found: Answer) -> Answer:
        first = next((turn.number for turn in honest_turns(self.record)), self.record.moves + 1)
        why = " ".join([*[self.words.say("review.from", number=first)] * (first > 1), *sentences])
        return {"won": False, "lost_at": None} | found | {"from_move": first, "why": why}


def _with_hidden(table: Table, typed: Table) -> Table:
    columns = []
    for number, ((down, up), given) in enumerate(zip(table.columns, typed.columns, strict=True), 1):
        cards = given.up or given.down
        if cards and down is not None and len(cards) != len(down):
            raise InputError("hidden mismatch", column=number, count=len(down))
        columns.append(Column(cards or down, up))
    return check_deck(replace(table, columns=tuple(columns)))
