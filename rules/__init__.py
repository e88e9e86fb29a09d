"""Cards, tables, moves, settings and fouls: immutable values, with no I/O."""

from kabal.rules.cards import DECK, Card, Suit
from kabal.rules.errors import IllegalMoveError, NotationError, Problem
from kabal.rules.fouls import Foul, Rule
from kabal.rules.moves import DRAW, REDEAL, Action, Move
from kabal.rules.settings import STANDARD, STRICT, Rules
from kabal.rules.table import Column, Table

__all__ = [
    "DECK", "DRAW", "REDEAL", "STANDARD", "STRICT", "Action", "Card", "Column", "Foul", "IllegalMoveError",
    "Move", "NotationError", "Problem", "Rule", "Rules", "Suit", "Table",
]  # fmt: skip
