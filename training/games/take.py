"""Cuts what is done at a table into beats."""

from collections.abc import Sequence
from dataclasses import replace

from kabal.rules.game import AnyMove
from kabal.rules.klondike import Move, Table
from training.chance import Chance
from training.games.beats import FOUNDATION, GAP, Beat, Bump, Landing, Phase, Point, Slipped
from training.games.tabletop import Tabletop

_COMING_AND_GOING, _BETWEEN_WAYPOINTS = 0.3, 0.2  # seconds


class Take:
    """`habits` scales how often each honest habit shows: 0 is a robot, and 1 a fidgety person.

    `pace` scales the time that the hands need.
    """

    def __init__(self, chance: Chance, top: Tabletop, habits: float = 1.0, pace: float = 1.0) -> None:
        self.chance, self.top, self._habits, self._pace = chance, top, habits, pace
        self.beats: list[Beat] = []
        self.phase = Phase.PLAY
        self.moves: list[AnyMove] = []  # since the last pause
        self.dark = 0.0  # seconds for which the camera has been out
        self._doings: list[str] = []
        self._landings: list[Landing] = []

    def sometimes(self, share: float) -> bool:
        return self.chance.odds(share * self._habits)

    def note(self, doing: str) -> None:
        self._doings.append(doing)

    def record(self, move: Move, before: Table) -> None:
        beneath = () if move.column is None else before.columns[move.column].up
        on = FOUNDATION if move.column is None else str(beneath[-1]) if beneath else GAP
        self.record_any(move, [Landing(move.card, on)] if move.card else [])

    def record_any(self, move: AnyMove, landings: Sequence[Landing]) -> None:
        """Of any game."""
        self.moves.append(move)
        self.note(str(move))
        moved = {landing.card for landing in landings}
        earlier = [one._replace(shows=False) if one.card in moved else one for one in self._landings]
        self._landings = [*earlier, *landings]

    def pause(
        self,
        shortest: float,
        longest: float,
        *,
        rest: Point | None = None,
        bump: Bump | None = None,
        relit: bool = False,
        undone: AnyMove | None = None,
        slip: Slipped | None = None,
        mends: bool = False,
    ) -> None:
        """Ends a beat: the table lies still for some seconds."""
        top = self.top
        leaves = (self.beats[-1].rest if self.beats else None) != rest
        busy = self._pace * (_COMING_AND_GOING + _BETWEEN_WAYPOINTS * len(top.path)) * bool(top.path or leaves)
        seen = Beat(top.lying, self.chance.uniform(shortest, longest), busy, tuple(top.path), rest, bump, relit)
        told = replace(seen, dark=self.dark, phase=self.phase, doings=tuple(self._doings), moves=tuple(self.moves))
        self.beats.append(replace(told, landings=tuple(self._landings), undone=undone, slip=slip, mends=mends))
        top.path, self.moves, self._doings, self._landings, self.dark = [], [], [], [], 0.0

    def begin_here(self) -> None:
        """Watching starts now: all that went before is forgotten."""
        self.beats, self.top.path, self._doings = [], [], ["watching starts"]
        self.pause(2, 2)
