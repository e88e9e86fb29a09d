"""Which phrase tells of a move that has been made."""

from functools import singledispatch
from typing import Any

from kabal.rules import Card, freecell, klondike, pyramid, spider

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


@phrase_of.register
def _(move: pyramid.Move, after: pyramid.Table | None) -> Told:
    if move.cards:
        return "did.pair" if move.cards[1:] else "did.king", {"card": move.cards[0], "other": move.cards[-1]}
    drawn = after.turned[0] if after and after.turned else None
    return "did.draw card" if drawn else f"did.{move}", {"card": drawn}


@phrase_of.register
def _(move: spider.Move, after: object) -> Told:
    values = {"card": move.card, "source": move.source + 1, "column": move.target + 1}
    return "did.between" if move.card else "did.deal", dict(values)


def phrase_of_a_guess(move: pyramid.Move, guessed: tuple[Card, ...]) -> Told:
    """It names only the cards that were seen."""
    if seen := [card for card in move.cards if card not in guessed]:
        return "did.pair with a guess", {"card": seen[0]}
    return ("did.draw", "did.guessed king", "did.guessed pair")[len(move.cards)], {}
