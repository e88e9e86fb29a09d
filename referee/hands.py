"""What hands have done since each pile was last understood."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from kabal.referee.trail import Trail
from kabal.vision.observation import Observation, Role

_A_JUMP = 0.25  # seconds: one frame of the slowest film, in which no hand makes a move


@dataclass
class Jumps:
    """In a video that is made of stills no hand ever shows, so anything may have been done between two of them."""

    _longest: float = 0.0  # motion so far

    def allowed_for(self, observation: Observation) -> Observation:
        if not 0 < observation.busy < math.inf:
            return observation
        self._longest = max(self._longest, math.inf if observation.has_a_hand else observation.busy)
        if self._longest >= _A_JUMP:
            return observation
        places = {role: place._replace(touch=1.0) for role, place in observation.places.items()}
        return replace(observation, busy=math.inf, places=places)


@dataclass
class Hands:
    """At first nothing is known, so every pile counts as touched."""

    busy: float = math.inf  # seconds of motion since the last move
    longest: float = math.inf  # of those, in one stretch
    trail: Trail = field(default_factory=Trail)
    _stretch: float = 0.0
    _touch: dict[Role, float] = field(default_factory=dict)
    _latest: dict[Role, float] = field(default_factory=dict)

    @property
    def gist(self) -> object:
        return self.busy, tuple(self._touch.values())

    def touch(self, role: Role) -> float:
        """The largest share of its place that they have passed over at once."""
        return self._touch.get(role, 1.0)

    def latest_touch(self, role: Role) -> float:
        """The same, in their latest motion alone. It is 0 if everything stirred, as when the camera is bumped."""
        return self._latest.get(role, 0.0)

    def note(self, observation: Observation) -> None:
        self.trail.note(observation)
        if observation.busy:
            shares = {role: place.touch for role, place in observation.places.items()}
            shares = shares if min(shares.values(), default=1) < 1 else {}
            earlier = self._latest if self._stretch else {}
            self._latest = {role: max(shares.get(role, 0), earlier.get(role, 0)) for role in {*shares, *earlier}}
        self.busy, self._stretch = self.busy + observation.busy, self._stretch + observation.busy
        self.longest = max(self.longest, self._stretch)
        if not any(place.hidden for place in observation.places.values()):
            self._stretch = 0.0
        for role in self._touch:
            place = observation.places.get(role)
            self._touch[role] = max(self._touch[role], place.touch) if place else 1.0

    def settle(self, roles: Collection[Role], moved: bool) -> None:
        self.trail.forget(roles)
        self._touch |= dict.fromkeys(roles, 0.0)
        if moved and roles:
            self.busy = self.longest = 0.0
