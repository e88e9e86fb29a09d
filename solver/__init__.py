"""Advice on what to play, from what the player has seen and nothing else."""

from kabal.solver.advice import Advice, Reason
from kabal.solver.heuristic import advise

__all__ = ["Advice", "Reason", "advise"]
