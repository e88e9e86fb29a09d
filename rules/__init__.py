"""What every game shares: cards, fouls and errors. Each game has a folder. All are immutable values, with no I/O."""

from kabal.rules.cards import DECK, Card, Suit
from kabal.rules.errors import NotationError, Problem
from kabal.rules.fouls import Foul, IllegalMoveError, Rule

__all__ = ["DECK", "Card", "Foul", "IllegalMoveError", "NotationError", "Problem", "Rule", "Suit"]
