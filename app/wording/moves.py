"""Which phrase tells of a move that has been made."""

from functools import singledispatch
from typing import Any

from kabal.rules import freecell, klondike

Told = tuple[str, dict[str, object]]  # a phrase, and what fills it in


@singledispatch
def phrase_of(move: Any, after: Any) -> Told:
    """`after` is the table that it led to, where that is known."""
    raise TypeError(move)


@phrase_of.register
def _(move: klondike.Move, after: klondike.Table | None) -> Told:
    if move.card is None:
        drawn = after.waste[-1] if after and after.waste else None
        return "did.draw card" if drawn else f"did.{move}", {"card": drawn}
    if move.column is None:
        return "did.foundation", {"card": move.card}
    return "did.column", {"card": move.card, "column": move.column + 1}


@phrase_of.register
def _(move: freecell.Move, after: object) -> Told:
    phrase = {freecell.CELL: "did.cell", freecell.FOUNDATION: "did.foundation"}.get(move.place, "did.column")
    return phrase, {"card": move.card, "column": move.place + 1}
