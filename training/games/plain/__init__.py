"""Evenings of the games beside Klondike. Each has a player, who knows how its cards are handled."""

from typing import Any

from training.games.plain.freecell import FreeCellPlayer
from training.games.plain.player import PlainPlayer
from training.games.plain.pyramid import PyramidPlayer
from training.games.plain.spider import SpiderPlayer

PLAYERS: dict[str, type[PlainPlayer[Any, Any]]] = {
    "freecell": FreeCellPlayer,
    "pyramid": PyramidPlayer,
    "spider": SpiderPlayer,
}
