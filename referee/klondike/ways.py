"""What is learnt of how this player's hands move, from the moves that were plain to see."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_USUAL_PACE = 0.9  # seconds
_BRUSHED = 0.35  # of the stock


@dataclass
class Ways:
    pace: float = _USUAL_PACE  # for which the hands are busy with a single move
    spares_the_stock: bool = False  # a hand has been at the waste without passing over the stock

    def learn(self, busy: float, over_the_stock: float | None) -> None:
        """From one move alone. `over_the_stock` is None unless it was from the waste, with the stock in view."""
        # Hesitation can only add time, so the quick moves count for more.
        if 0 < busy < 4 * self.pace:
            self.pace += (busy - self.pace) * (0.1 if busy > self.pace else 0.3)
        self.spares_the_stock |= over_the_stock is not None and over_the_stock < _BRUSHED

    @classmethod
    def from_json(cls, value: Mapping[str, Any]) -> "Ways":
        pace = max(float(value.get("pace", _USUAL_PACE)), 0.1)
        return cls(pace, bool(value.get("spares_the_stock")))
