"""Klondike's tables, moves and settings."""

from kabal.rules.klondike.moves import COLUMNS, DRAW, REDEAL, STOCK_CARDS, Action, Move
from kabal.rules.klondike.settings import STANDARD, STRICT, Rules
from kabal.rules.klondike.table import Column, Table, Uncounted

__all__ = [
    "COLUMNS",
    "DRAW",
    "REDEAL",
    "STANDARD",
    "STOCK_CARDS",
    "STRICT",
    "Action",
    "Column",
    "Move",
    "Rules",
    "Table",
    "Uncounted",
]
