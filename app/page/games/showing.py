"""What the page must be told of a game, beyond what the command line needs."""

from collections.abc import Collection
from typing import Any, Protocol, TypeVar

from kabal.answers import Answer
from kabal.page.overlay import Overlay
from kabal.page.seating import Seating
from kabal.page.spots import Spotted
from kabal.rules import Card
from kabal.rules.cards import Cards
from kabal.vision.arrays import Floats
from kabal.vision.observation import Spot

Table = TypeVar("Table", contravariant=True)
Reading = TypeVar("Reading", contravariant=True)


class Showing(Protocol[Table, Reading]):
    has_twins: bool = False  # so that a card is corrected by its place, and not by its name

    def spots(self, table: Table, reading: Reading | None, vouched_for: Collection[Card] = ()) -> dict[Spot, Spotted]:
        """Each card that is drawn, with its face in the picture."""

    def seats(self, seating: Seating, table: Table, reading: Reading | None, rules: Any) -> Answer:
        """Where the piles beside the columns are drawn."""

    def arrow(self, overlay: Overlay, move: Any, table: Table) -> list[Floats | None]:
        """Its ends in the picture. None for one that is out of view."""

    def marks(self, move: Any, table: Table) -> list[str]:
        """The cards that it takes: each by its name, or its spot."""
        return [str(move.card)] if move.card else []

    def lying(self, table: Table) -> set[object]:
        """What the same table is known again by, though its columns may be numbered otherwise."""

    def drawn(self, table: Table) -> Cards:
        """From the stock, in this pass."""
        return ()

    def is_half_dealt(self, reading: Reading) -> bool: ...

    def is_amiss(self, table: Table, rules: Any) -> bool:
        """Whether the cards cannot lie so."""
        return False
