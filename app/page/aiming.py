"""Coaches the camera's aim, and says when the table reads well enough to begin."""

from kabal.page.resuming import Left
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.observation import Flaw

_SURE_FOR, _FLAWLESS_FOR = 0.25, 2.5  # seconds


class AimCoach:
    def __init__(self, given_up: Left | None = None) -> None:
        self.advice, self._given_up = "aim.no table", given_up  # the advice is a phrase
        self._good_since: float | None = None

    def is_ready(self, reading: Reading | None, hand_in_view: bool, time: float) -> bool:
        self.advice = "aim.hands" if reading and hand_in_view else _advice(reading)
        if reading and (reading.table.is_won or (self._given_up and self._given_up.lies_as(reading.table))):
            self.advice = "aim.gather"
        if reading is None or self.advice != "aim.good":
            self._good_since = None
            return False
        self._good_since = time if self._good_since is None else self._good_since
        return time - self._good_since >= (_SURE_FOR if reading.sure else _FLAWLESS_FOR)


def _advice(reading: Reading | None) -> str:
    if reading is None:
        return "aim.no table"
    if flaws := [flaw for flaw in reading.flaws if flaw != Flaw.NUMBERING]:  # which no aim can mend
        return f"flaw.{flaws[0]}"
    piles = reading.columns
    untouched = not reading.foundations and not reading.waste.faces and all(len(pile.faces) <= 1 for pile in piles)
    return "aim.dealing" if untouched and not all(pile.faces for pile in piles) else "aim.good"
