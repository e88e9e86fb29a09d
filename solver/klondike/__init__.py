"""Advice on what to play, from what the player has seen and nothing else; exact search; and review."""

from kabal.solver.klondike.advice import Advice, Note, Reason
from kabal.solver.klondike.hints import advise

__all__ = ["Advice", "Note", "Reason", "advise"]
