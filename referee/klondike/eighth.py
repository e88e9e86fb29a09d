"""A king that starts a column when all seven are taken. The map has no role for it, so no story can tell of it."""

from statistics import median

from kabal.referee.events import Fouled, Mended
from kabal.referee.evidence import Evidence
from kabal.referee.klondike.belief import Belief
from kabal.referee.klondike.types import KlondikeRecord
from kabal.referee.umpire import Excess
from kabal.rules import Card, Foul, Rule
from kabal.rules.cards import KING
from kabal.rules.klondike import COLUMNS, Move, Table
from kabal.vision.observation import COLUMN, IN_ROW, WASTE, Observation, Role


def eighth_column(observation: Observation, belief: Belief, record: KlondikeRecord) -> Excess[Table, Move] | None:
    last = next((entry for entry in record.played[-1:] if entry in record.standing and not entry.move), None)
    called = last.foul if last and last.foul and last.foul.rule == Rule.KING and last.before == last.after else None
    called = called if called and called.cards[0].rank == KING else None
    king = _king_beyond_the_seven(observation, belief)
    if called is None:
        foul = Foul(Rule.KING, (king,)) if king else None
        is_allowed = foul in record.retracted or Rule.KING in record.waived
        return Excess(Fouled(foul)) if foul and not is_allowed else None
    if king or any(place.hidden for place in observation.places.values()):
        return Excess(None)
    home = belief.table.column_of(called.cards[0])
    role = WASTE if home is None else Role(COLUMN, home)
    is_back = any(called.cards[0] in one.pile.cards and one.role == role for one in observation.piles)
    return Excess(Mended(called)) if is_back else None


def _king_beyond_the_seven(observation: Observation, belief: Belief) -> Card | None:
    columns = [one for one in observation.piles if one.role.kind == COLUMN]
    heads = [one.pile.fan[0] for one in columns if one.pile.fan and one.pile.faces]
    for one in observation.piles if heads else ():
        pile, lies_as_it_did = one.pile, 0 in one.roles.values()
        is_in_row = pile.fan and abs(pile.fan[0] - median(heads)) <= IN_ROW
        if lies_as_it_did or pile.down or not pile.faces or not is_in_row:
            continue
        face = Evidence(pile.faces[0], {})
        if sum(other is not one for other in columns) < COLUMNS or not face.is_clear or face.names[0].rank != KING:
            continue
        king, table = face.names[0], belief.table
        is_drawn = one.role == WASTE and table.column_of(king) is None
        if not is_drawn and table.height(king.suit) < KING - 1:
            return king
    return None
