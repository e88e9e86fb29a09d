"""Whether the passes through the stock are known well enough to call one too many."""

from dataclasses import dataclass

from kabal.referee.events import Event, Kind
from kabal.rules.klondike import DRAW, REDEAL, Table


@dataclass
class Passes:
    has_guessed: bool = False  # at the stock's order, because draws may have been missed
    doubtful: int = 0  # redeals that were only supposed, and may be struck from the count
    _repeats: int = 0  # cards that have come up twice in this pass
    _stock_on_table: bool = False
    _ran_out: bool = False

    @property
    def would_show(self) -> bool:
        """Whether a card that comes up again means a redeal, and not a mistake about the order."""
        return not self.has_guessed or self._ran_out or self._repeats >= 2

    def follow(self, before: Table, events: list[Event], after: Table, stock_shows: bool | None) -> None:
        """`stock_shows` is None where a hand may have hidden it."""
        draws = sum(event.move == DRAW for event in events)
        redeals = sum(event.move == REDEAL for event in events)
        corrected = any(event.kind == Kind.CORRECTION for event in events)
        self.has_guessed |= len(events) > 1 and bool(draws or corrected)
        self.doubtful -= before.pass_number + redeals - after.pass_number
        if redeals:
            missed_the_stock = self._stock_on_table and draws
            self.doubtful += (
                not self._ran_out and self.has_guessed and (draws > 2 or corrected or bool(missed_the_stock))
            )
            self._repeats = 0
        elif corrected and after.waste and after.waste[-1] in before.waste[:-3]:
            self._repeats += 1
        if stock_shows is not None:
            self._ran_out = self._stock_on_table and not stock_shows
            self._stock_on_table |= stock_shows
