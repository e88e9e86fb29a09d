"""Writes events into the record as they are told."""

from dataclasses import replace
from typing import Generic

from kabal.referee.events import Event
from kabal.referee.record import Record
from kabal.referee.umpire import Umpire
from kabal.rules.game import M, R, T


class Scribe(Generic[T, M, R]):
    def __init__(self, umpire: Umpire[T, M], record: Record[T, M, R]) -> None:
        self.umpire, self.record, self.time = umpire, record, 0.0
        self._told: list[Event[T, M]] = []

    def tell(self, *events: Event[T, M]) -> None:
        for event in events:
            self._told.append(replace(event, time=self.time))
            self.record.add(self._told[-1])

    def conclude(self, renamed: bool = False) -> None:
        """Tells what follows from the record as it stands, and from a card that has just been `renamed`."""
        while events := self.umpire.conclusions(renamed):
            self.tell(*events)
            renamed = False

    def news(self) -> list[Event[T, M]]:
        """What has been told since this was last asked."""
        told, self._told = self._told, []
        return told
