"""The last word on a game."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Generic, NamedTuple

from kabal.referee.proof import Proof
from kabal.referee.record import Question, Record
from kabal.rules import Card, Foul, Rule
from kabal.rules.game import M, R, T
from kabal.vision.observation import Flaw


class Verdict(StrEnum):
    VERIFIED = auto()
    FINISHED = auto()
    BROKEN = auto()
    UNFINISHED = auto()


class Ruling(NamedTuple):
    foul: Foul
    move_number: int | None = None
    mended: bool = False


@dataclass(frozen=True)
class Judgement(Generic[T, M]):
    verdict: Verdict
    table: T | None = None
    fouls: tuple[Ruling, ...] = ()
    moves: int | None = None  # how many were followed; None for a photo
    from_deal: bool = False
    unseen_after: tuple[int, ...] = ()  # move numbers
    unseen_cards: tuple[Card, ...] = ()  # of a photo's foundations
    missing: tuple[Card, ...] = ()  # from foundations that are fanned out
    misplaced: tuple[Card, ...] = ()
    house_rules: tuple[Rule, ...] = ()
    questions: tuple[Question[M], ...] = ()
    proof: Proof[T, M] | None = None
    flaws: tuple[Flaw, ...] = ()  # of a photo's view, which may have led to this verdict
    is_stuck: bool = False  # no useful move was left
    is_a_second_try: bool = False

    @property
    def passed(self) -> bool:
        return self.verdict in (Verdict.VERIFIED, Verdict.FINISHED)


AnyJudgement = Judgement[Any, Any]


def judge_record(record: Record[T, M, R], is_hopeless: bool = False) -> Judgement[T, M]:
    """It `is_hopeless` where a solver has found it lost."""
    proof = None
    if record.standing:
        verdict = Verdict.BROKEN
    elif not record.is_won:
        verdict = Verdict.UNFINISHED
    elif not record.is_whole or record.open_questions:
        verdict = Verdict.FINISHED
    else:
        proof = record.proof
        # The plain rules cannot replay a game whose house rule is no setting.
        verdict = Verdict.VERIFIED if proof or record.waived else Verdict.FINISHED
    entries = sorted(record.standing + record.mended, key=lambda entry: entry.number)
    return Judgement(
        verdict,
        record.table,
        tuple(Ruling(entry.foul, entry.number, entry not in record.standing) for entry in entries if entry.foul),
        len(proof.moves) if proof else record.moves,
        record.deal is not None,
        tuple(record.unseen),
        house_rules=tuple(record.house_rules),
        questions=tuple(record.questions),
        proof=proof,
        is_stuck=record.is_stuck or is_hopeless,
        is_a_second_try=record.is_a_second_try,
    )
