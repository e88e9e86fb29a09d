"""What the pages show, as one JSON value, in the player's words."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict

from kabal.answers import Answer, cards_to_check, foul_answer, question_answer
from kabal.page import message
from kabal.page.overlay import Overlay
from kabal.page.seating import Wish
from kabal.page.session import Session, Stage
from kabal.page.spots import Spotted, foundations_of, spots_of
from kabal.rules.cards import UNKNOWN
from kabal.rules.klondike import Table
from kabal.solver.klondike import Advice, Note
from kabal.vision.observation import Spot
from kabal.wording import advising

_FIRST_FOUNDATION = 3  # the column that it usually lies above


def view(session: Session) -> Answer:
    with session.lock:
        words, table, reading = session.words, session.table, session.reading
        shown = reading.table if session.stage == Stage.AIMING and reading else table
        spots = spots_of(shown, reading, session.game.vouched_for) if shown else {}
        advice = session.advice[1] if session.advice and session.advice[0] == table else None
        judged = message.judgement(session)
        foul, _ = message.standing_foul(session, judged)
        question = next((question.foul for question in session.game.record.open_questions), None)
        return {
            "version": session.version,
            "stage": str(session.stage),
            "camera": session.camera and session.camera.page,
            "demo": session.is_demo and {"hurries": session.demo_hurries},
            "guided": session.guided,
            "settings": settings_of(session),
            "hints": session.hints,
            "rules": asdict(session.rules),
            "table": shown and shown.to_json() | _seats(session, shown),
            "size": session.size,
            "spots": {str(spot): _spot(one) for spot, one in spots.items()},
            "status": message.status(session, judged, advice),
            "remark": message.remark(session),
            "warning": message.warning(session, judged),
            "foul": foul and foul_answer(words, foul),
            "question": question and question_answer(words, question),
            "hint": _hint(session, advice, table, spots) if table and advice and advice.move else None,
            "game": session.game.path and session.game.path.name,
            "moves": session.game.record.moves,
            "under_way": session.game.is_under_way and session.game.record.has_begun,
            "errors": [{"number": number, "text": words.refusal(error)} for number, error in session.errors],
        }


def settings_of(session: Session) -> Answer:
    return asdict(session.settings) | {"language": session.words.language}


def _spot(spotted: Spotted) -> Answer:
    card, outline, is_doubted = spotted
    return {
        "card": str(card or UNKNOWN),
        "outline": None if outline is None else outline.round(1).tolist(),
        "doubt": is_doubted,
    }


def _seats(session: Session, table: Table) -> Answer:
    reading, tops = session.reading, foundations_of(table, session.reading)
    wishes: dict[Hashable, Wish] = {}
    if table.has_stock or table.waste:
        wishes["stock"] = Wish(reading.stock.place if reading and reading.stock else None, 0)
    if table.waste:
        wishes["waste"] = Wish(reading.waste.place if reading else None, 1, 1 + (session.rules.draw > 1))
    places = [pile.place for pile in reading.foundations] if reading else []
    # A foundation is known again by its suit, where no other has that.
    suits = [top and top.suit for top in tops.values()]
    keys = {n: top.suit if top and suits.count(top.suit) == 1 else n for n, top in tops.items()}
    wishes |= {key: Wish(places[n] if n < len(places) else None, _FIRST_FOUNDATION) for n, key in keys.items()}
    seats = session.seating.seats(reading, wishes)
    built = [{"number": n, "card": str(top or UNKNOWN), "seat": seats[keys[n]]} for n, top in tops.items()]
    return {"seats": {"stock": seats.get("stock"), "waste": seats.get("waste"), "foundations": built}}


def _hint(session: Session, advice: Advice, table: Table, spots: Mapping[Spot, Spotted]) -> Answer:
    words, move, reading = session.words, advice.move, session.reading
    assert move
    doubts = [one.card for one in spots.values() if one.is_doubted]
    checks = [words.say("hint.check", card=card) for card in cards_to_check(advice, table, doubts)]
    return {
        "key": f"{hash(table)} {move}",
        "move": str(move),
        "card": move.card and str(move.card),
        "text": advising.instruction(words, advice, table),
        "reason": advising.reason(words, advice, table),
        "remarks": " ".join([*checks, *advising.remarks(words, advice)]),
        "outlook": " ".join(words.say(f"note.{note}") for note in advice.notes if note in (Note.CERTAIN, Note.LOST)),
        "then": advising.next_steps(words, advice, table),
        "nudge": advising.nudge(words, move, table),
        "chance": advice.chance,
        "odds": advising.odds(words, advice),
        "arrow": reading and Overlay(reading, spots.values()).arrow(move, table),
    }
