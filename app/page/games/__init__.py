"""How each game is shown on the page."""

from typing import Any

from kabal.page.games.freecell import FreeCellShowing
from kabal.page.games.klondike import KlondikeShowing
from kabal.page.games.showing import Showing

SHOWINGS: dict[str, Showing[Any, Any]] = {"klondike": KlondikeShowing(), "freecell": FreeCellShowing()}
