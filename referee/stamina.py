"""In a poor view there is no end of stories to try, and a film does not wait."""

from dataclasses import dataclass

# Counted in the ways that a search tries. One look in a thousand takes over 1,500.
RESTED, _EACH_SECOND = 12_000, 4_000
_BESIDE_A_HAND = 2_000  # the table will be seen whole when the hand has left


@dataclass
class Stamina:
    """What all the searches of a film share."""

    left: float = RESTED
    _time: float = 0.0

    def allowance(self, time: float, hidden: bool) -> float:
        """For one look."""
        self.left, self._time = min(self.left + _EACH_SECOND * abs(time - self._time), RESTED), time
        return min(self.left, _BESIDE_A_HAND) if hidden else self.left


@dataclass
class Budget:
    """Of one look's searches."""

    ways: float
    spent: int = 0

    @property
    def is_out(self) -> bool:
        return self.spent >= self.ways

    def goes_further(self, other: "Budget") -> bool:
        """Whether a search that ran out on the other is worth making again."""
        return other.is_out and self.ways > other.ways and self.ways >= min(2 * other.ways, RESTED)
