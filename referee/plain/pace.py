"""How long this player's hands take over one move."""

from collections import deque
from statistics import quantiles

_REMEMBERED, _ENOUGH = 24, 4  # moves
_DETOUR = 1.45  # times one move; a card that is put aside and fetched again makes three


class Pace:
    def __init__(self) -> None:
        self._seconds: deque[float] = deque(maxlen=_REMEMBERED)

    def note(self, seconds: float) -> None:
        self._seconds.append(seconds)

    def allows_a_detour(self, seconds: float) -> bool:
        """By the quicker moves, so that a slow player may hurry."""
        return len(self._seconds) < _ENOUGH or not 0 < seconds < _DETOUR * quantiles(self._seconds)[0]
