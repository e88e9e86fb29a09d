"""Tables and rules as the kernel holds them, and which of its shortcuts are sound under which rules."""

from collections.abc import Collection, Iterable
from enum import StrEnum, auto
from itertools import pairwise

import numpy as np

from kabal.rules import DECK, Card
from kabal.rules.cards import KING
from kabal.rules.klondike import Rules, Table
from kabal.solver.klondike.kernel.masks import UNKNOWN
from kabal.solver.klondike.kernel.position import ENDLESS, GAME, NO_SLOT, REDEAL, Game, Position

BIT = {card: 4 * (card.rank - 1) + 2 * ((card.is_red + card.rank - 1) % 2) + (card.suit in "CD") for card in DECK}
CARDS = sorted(DECK, key=BIT.__getitem__)


class Shortcut(StrEnum):
    TWINS = auto()  # it does not matter which of two twins holds a run
    REACH = auto()  # drawing to a card and playing it is one move
    CYCLE = auto()  # the waste's length matters only by the cards that it puts within reach
    SAFE = auto()  # a card that nothing can need is built at once, and never taken back
    FOLD = auto()  # a card that can be taken back is built at once, and taken back when it is needed
    DEFER = auto()  # a talon card is laid on a column only when it is needed there


def sound_shortcuts(rules: Rules, allowed: Collection[Shortcut] = tuple(Shortcut)) -> set[Shortcut]:
    """Under table-first, any change to the table may bar a draw, so nothing is harmless."""
    chosen = set[Shortcut]() if rules.table_first else set(allowed)
    if rules.whole_runs:  # then a run cannot be shifted between twins
        chosen.discard(Shortcut.TWINS)
    if rules.passes is not None or Shortcut.REACH not in chosen:
        chosen.discard(Shortcut.CYCLE)
    if rules.build == "up":  # these argue from lower cards lying on higher ones
        chosen -= {Shortcut.SAFE, Shortcut.FOLD, Shortcut.DEFER}
    if not rules.take_back or Shortcut.TWINS not in chosen:
        chosen.discard(Shortcut.FOLD)
    if rules.draw == 3 or not {Shortcut.TWINS, Shortcut.CYCLE} <= chosen:  # taking a card shifts every later three
        chosen.discard(Shortcut.DEFER)
    return chosen


def mask_of(cards: Iterable[Card | None]) -> int:
    return sum(1 << BIT[card] for card in set(cards) if card)


def with_shortcuts(game: Game, shortcuts: Collection[Shortcut]) -> Game:
    game = game.copy()
    for shortcut in Shortcut:
        game[str(shortcut)] = shortcut in shortcuts
    return game


def encode(table: Table, rules: Rules, allowed: Collection[Shortcut] = tuple(Shortcut)) -> tuple[Game, Position]:
    """The table must hold 52 cards, all counted, with every face-up card of its columns known."""
    shortcuts = sound_shortcuts(rules, allowed)
    game = with_shortcuts(np.zeros(1, GAME)[0], shortcuts)
    for rule in ("draw", "take_back", "whole_runs", "table_first"):
        game[rule] = getattr(rules, rule)
    game["builds_up"], game["curious"] = rules.build == "up", True

    slots: list[Card | None] = []
    shown = heads = crossed = 0
    for number, (down, face_up) in enumerate(table.columns):
        up = list(filter(None, face_up))
        fitting = [upper for lower, upper in pairwise(up) if upper.fits_on(lower, rules.build)]
        start = max((depth for depth, card in enumerate(up) if card not in fitting), default=0)
        run, first = up[start:], len(slots)
        if down or start or (up and up[0].rank != KING):  # a king that stands alone waits for nothing
            slots += [*(down or ()), *up[: start + 1]]
            game["bottoms"] |= 1 << first
        game["columns"][number] = (1 << len(slots)) - (1 << first)
        game["stacked"] |= mask_of(up[1 : start + 1])
        game["fitting"] |= mask_of(card for card in up[:start] if card in fitting)
        shown, heads = shown | mask_of(run), heads | mask_of(run[:1])
        crossed |= mask_of(upper for lower, upper in pairwise(run) if (BIT[lower] ^ BIT[upper]) & 1)

    assert isinstance(table.stock, tuple)
    first = len(slots)
    slots += [*table.waste, *table.stock]
    game["talon"] = (1 << len(slots)) - (1 << first)
    game["cards"][: len(slots)] = [BIT[card] if card else UNKNOWN for card in slots]
    game["slots"][:] = NO_SLOT
    game["slots"][[BIT[card] for card in slots if card]] = [slot for slot, card in enumerate(slots) if card]
    redeals = ENDLESS if rules.passes is None else min(max(rules.passes - table.pass_number, 0), ENDLESS)
    turn, built = redeals * REDEAL + len(table.waste), mask_of(table.built_cards())
    return game, Position((1 << len(slots)) - 1, shown, heads, built, crossed * (Shortcut.TWINS not in shortcuts), turn)
