"""In a film, nothing is believed until it has lasted."""

from collections.abc import Hashable

_SLOWEST_LOOKS = 1.0  # seconds apart, while something waits to be believed


class Patience:
    def __init__(self, film: bool) -> None:
        self.film, self._time = film, 0.0
        self._since: dict[Hashable, float] = {}  # when each claim that still holds was first made
        self._claims: dict[Hashable, float] = {}
        self.is_waiting = False
        self.since_last_look = 0.0  # seconds in a film, without those in which nothing could be seen

    def look(self, time: float) -> None:
        """A claim that is not made again in this look has not lasted."""
        self.since_last_look = min(abs(time - self._time), _SLOWEST_LOOKS) * self.film
        self._time, self._since, self._claims, self.is_waiting = time, self._claims, {}, False

    def lasts(self, claim: Hashable, seconds: float = 0.0) -> bool:
        """Whether the look before made this claim too, and it has held for that long. A photo is believed at once."""
        self._claims[claim] = self._since.get(claim, self._time)
        held = not self.film or (claim in self._since and self._time - self._since[claim] >= seconds)
        self.is_waiting |= not held
        return held

    def keep(self, *claims: Hashable) -> None:
        """This look can say nothing of these claims, so their time runs on."""
        self._claims |= {claim: self._since[claim] for claim in claims if claim in self._since}

    def is_claimed(self, claim: Hashable) -> bool:
        return claim in self._claims
