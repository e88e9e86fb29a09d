"""Klondike's tables, moves and settings."""

from kabal.rules.klondike.moves import COLUMNS, DRAW, REDEAL, Action, Move
from kabal.rules.klondike.settings import STANDARD, STRICT, Rules
from kabal.rules.klondike.table import Column, Table, Uncounted

__all__ = ["COLUMNS", "DRAW", "REDEAL", "STANDARD", "STRICT", "Action", "Column", "Move", "Rules", "Table", "Uncounted"]
