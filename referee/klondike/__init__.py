"""What the referee must know of Klondike."""

from kabal.referee.klondike.types import KlondikeEvent, KlondikeJudgement, KlondikeRecord

__all__ = ["KlondikeEvent", "KlondikeJudgement", "KlondikeRecord"]
