"""How each game is shown on the page."""

from typing import Any

from kabal.page.games.freecell import FreeCellShowing
from kabal.page.games.klondike import KlondikeShowing
from kabal.page.games.pyramid import PyramidShowing
from kabal.page.games.showing import Showing
from kabal.page.games.spider import SpiderShowing

SHOWINGS: dict[str, Showing[Any, Any]] = {
    "klondike": KlondikeShowing(),
    "freecell": FreeCellShowing(),
    "pyramid": PyramidShowing(),
    "spider": SpiderShowing(),
}
