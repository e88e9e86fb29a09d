"""Pyramid: seven overlapping rows, from which pairs that make 13 are removed."""

from kabal.rules.pyramid.moves import DRAW, REDEAL, Move
from kabal.rules.pyramid.settings import STANDARD, STRICT, PyramidRules
from kabal.rules.pyramid.shape import COVERS, PLACES, ROWS, TALON
from kabal.rules.pyramid.table import Table

__all__ = ["COVERS", "DRAW", "PLACES", "REDEAL", "ROWS", "STANDARD", "STRICT", "TALON", "Move", "PyramidRules", "Table"]
