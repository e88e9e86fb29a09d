"""The buttons that begin an errand, or take it further."""

from kabal.errors import InputError
from kabal.games import KLONDIKE
from kabal.page.errands.cutting import Cutting
from kabal.page.errands.rewinding import Rewinding
from kabal.page.errands.turning_up import TurningUp
from kabal.page.session import Session
from kabal.page.stages import Stage
from kabal.referee.record import AnyRecord


def choose(
    session: Session, choice: str, record: AnyRecord | None = None, move: int = 0, lost_it: bool = False
) -> None:
    """A second try is of that game and from that move, or else of the one that was just reviewed."""
    with session.changing():
        errand, game, settings = session.errand, session.game, session.settings
        match choice:
            case "turn up" if game.record.table:
                session.send_on(TurningUp(game, session.words, session.tell))
            case "try again" if isinstance(errand, TurningUp) and not record:
                session.send_on(Rewinding(game.record, *errand.slip, lost_it=True))
            case "try again" | "try from the start":
                session.send_on(Rewinding(record or game.record, move, lost_it=lost_it))
            case "go on" if isinstance(errand, TurningUp):
                session.stage, session.errand = Stage.PLAYING, None
                session.feed.restart()
            case "winnable":
                played = game.record.table and game.record.rules.game
                session.send_on(Cutting(settings.rules[settings.game or played or KLONDIKE.name]))
            case "it is done" if isinstance(errand, Rewinding):
                errand.skip()
                if errand.is_done:
                    session.end_errand(errand)
            case "guide" if errand:
                session.end_errand(errand)
                session.guided = True
            case "it is done" | "guide" | "go on":
                pass  # the camera was quicker
            case _:
                raise InputError("bad request")
