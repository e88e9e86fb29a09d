"""The referee's shared values, filled with Klondike's."""

from kabal.referee.events import Event
from kabal.referee.record import Played, Record
from kabal.referee.verdict import Judgement
from kabal.rules.klondike import Move, Rules, Table

KlondikeEvent = Event[Table, Move]
KlondikeJudgement = Judgement[Table, Move]
KlondikeRecord = Record[Table, Move, Rules]
Entry = Played[Table, Move]
