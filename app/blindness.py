"""Why a table cannot be read, in terms of what the player can change."""

from contextlib import suppress

import numpy as np

from kabal.game import Game, Look
from kabal.games import KLONDIKE
from kabal.vision.arrays import inside, length, project
from kabal.vision.cards.piles import pile_up
from kabal.vision.errors import NoTableError
from kabal.vision.observation import ASIDE, LEGIBLE, STOCK, Blind, Flaw, Obstacle
from kabal.vision.tracking.hands import is_at_the_cards

_TOO_MANY_HIDDEN = 2  # piles; one hand may well lie on the stock all evening
_AT_A_PILE = 0.9  # card widths
_TOO_MANY_PILES, _TOO_MANY_LOOSE = 8, 3  # where they make no game; and beside one


def why_unread(look: Look, game: Game) -> Blind | None:
    """None where the cards can be read, or the trouble is not the view's."""
    spread, reading = look.spread, None
    assert spread
    if not game.is_under_way:
        kind, rules = game.game_in(spread)
        with suppress(NoTableError):
            reading = kind.read(spread, rules)
        if reading is None and kind is not KLONDIKE and kind.shows(spread, in_a_film=True):
            return None  # it is being dealt
    if glare := spread.find_glare():
        places = game.places() if game.is_under_way else reading.places() if reading else {}
        card_pixels = length(np.diff(project(spread.to_frame, np.array([(0, 0), (1, 0)])), axis=0))[0]
        nearest = min(places, key=lambda role: float(length(places[role] - np.array(glare[0])).min()), default=None)
        is_at_it = nearest and length(places[nearest] - np.array(glare[0])).min() < _AT_A_PILE * card_pixels
        return Blind(Obstacle.GLARE, nearest if is_at_it else None)
    if not game.record.table and is_at_the_cards(look.glimpse, spread):
        return Blind(Obstacle.HAND)
    if game.is_under_way:
        played = [spots for role, spots in game.places().items() if role != STOCK and role.kind != ASIDE.kind]
        if not all(inside(spots[1], spread.size) for spots in played):
            return Blind(Obstacle.CUT_OFF)
        if game.desk.hidden_piles >= _TOO_MANY_HIDDEN:
            return Blind(Obstacle.HAND)
        if game.is_waiting and game.desk.loose_piles >= _TOO_MANY_LOOSE:
            return Blind(Obstacle.LOOSE_CARDS)
    is_covered = game.desk.missing_piles and not game.desk.loose_piles and not game.record.is_won
    otherwise = Blind(Obstacle.COVERED) if is_covered else None
    clarities = [card.clarity for card in spread.cards if card.is_there and card.indices]
    if (reading or game.is_under_way) and clarities and np.percentile(clarities, 30) > LEGIBLE:
        return otherwise
    for flaw in spread.find_flaws():
        if flaw in (Flaw.DARK, Flaw.BLURRED, Flaw.FAR):
            return Blind(Obstacle(flaw))
    if reading or game.is_under_way:
        return otherwise
    heaps = pile_up([card for card in spread.cards if card.is_there])
    if game.record.table and sum(bool(heap.backs and heap.faces) for heap in heaps) < _TOO_MANY_LOOSE:
        return None  # the last game is being cleared away
    return Blind(Obstacle.LOOSE_CARDS if len(heaps) >= _TOO_MANY_PILES else Obstacle.NO_TABLE)
