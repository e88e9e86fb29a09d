"""What the player means by tapping a drawn card or count, in a photo or in a game."""

from kabal.errors import InputError
from kabal.page.games import SHOWINGS
from kabal.page.session import Session
from kabal.page.stages import Remark, Stage
from kabal.rules import Card
from kabal.vision.observation import COLUMN, Role

MOST_DOWN = 9  # a wrong deal may have more than six


def correct(session: Session, card: Card | None, really: Card, tapped: str | None) -> None:
    """A card that has the true name already takes the wrong one, unless a twin keeps that, or there is none."""
    with session.changing():
        table, photo = session.table, session.reading if session.stage == Stage.PHOTO else None
        if table is None:
            return
        session.remark()
        spots, has_twins = SHOWINGS[table.game].spots(table, session.reading), SHOWINGS[table.game].has_twins
        alike = [spot for spot, one in spots.items() if one.card == card]
        spot = next((spot for spot in alike if str(spot) == tapped or (has_twins and not tapped)), None)
        if spot is None and (tapped or card is None):
            raise InputError("table changed")
        is_taken = really != card and really in (*table.loose_cards(), *(one.card for one in spots.values()))
        if spot and (card is None or len(alike) > 1 or has_twins):
            if is_taken and not has_twins:
                raise InputError("named already", card=really)
            if photo:
                session.reading = photo.named(spot, really)
            elif really != card:
                session.tell(session.game.name(spot, card, really))
        elif card:
            if photo:
                session.reading = photo.corrected(card, really)
            else:
                session.tell(session.game.correct(card, really))
            if is_taken:
                session.remark(Remark("page.swapped", {"card": card, "really": really}))


def count(session: Session, column: int, down: int) -> None:
    with session.changing():
        columns = getattr(session.table, "columns", ())
        if down not in range(MOST_DOWN + 1) or column < 0 or (session.table and column >= len(columns)):
            raise InputError("bad request")
        if session.stage == Stage.PHOTO and session.reading:
            session.reading = session.reading.counted(Role(COLUMN, column), down)
        elif session.table:
            session.tell(session.game.count(Role(COLUMN, column), down))
