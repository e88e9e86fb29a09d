"""The stock and the waste, which are one line of cards with a mark after the waste's top."""

from kabal.referee.klondike.talon.belief import Talon
from kabal.referee.klondike.talon.lines import StockState
from kabal.referee.klondike.talon.notes import Act, Effort, Note, StockSign

__all__ = ["Act", "Effort", "Note", "StockSign", "StockState", "Talon"]
