"""FreeCell: eight open columns, and free cells that hold one card each."""

from kabal.rules.freecell.moves import CELL, COLUMNS, FOUNDATION, Move
from kabal.rules.freecell.settings import STANDARD, FreeCellRules
from kabal.rules.freecell.table import Table

__all__ = ["CELL", "COLUMNS", "FOUNDATION", "STANDARD", "FreeCellRules", "Move", "Table"]
