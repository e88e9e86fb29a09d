"""Readings over time to moves, fouls, a record and a verdict. It never sees a pixel."""

from kabal.referee.events import Event, Kind
from kabal.referee.record import Record
from kabal.referee.referee import Referee
from kabal.referee.verdict import Judgement, Verdict, judge_reading, judge_record

__all__ = ["Event", "Judgement", "Kind", "Record", "Referee", "Verdict", "judge_reading", "judge_record"]
