"""What the pages show, as one JSON value, in the player's words."""

from collections.abc import Mapping
from dataclasses import asdict

import numpy as np

from kabal.answers import Answer, foul_answer, question_answer
from kabal.games import GAMES
from kabal.page import message
from kabal.page.errands.errand import Errand
from kabal.page.games import SHOWINGS
from kabal.page.overlay import Overlay
from kabal.page.session import Session
from kabal.page.spots import Spotted
from kabal.page.stages import Stage
from kabal.rules.cards import UNKNOWN
from kabal.vision.observation import Spot
from kabal.wording.hints import Hint


def view(session: Session) -> Answer:
    with session.lock:
        return _of_the_table(session) | (_of_an_errand(session, session.errand) if session.errand else {})


def _of_an_errand(session: Session, errand: Errand) -> Answer:
    said = errand.said(session.words)
    status = {"kind": "errand", "text": said.text, "more": said.more, "aside": said.aside}
    choices = [choice for choice in said.choices if choice != "look back" or session.game.path]
    return dict.fromkeys(("foul", "question", "hint")) | {
        "status": message.status_of(message.trouble(session)) or status,
        "errand": {"choices": choices, "marks": errand.marks, "veiled": errand.is_veiled},
        "table": errand.table and errand.table.to_json(),
        "under_way": False,
    }


def _of_the_table(session: Session) -> Answer:
    words, table, reading = session.words, session.table, session.reading
    shown = reading.table if session.stage == Stage.AIMING and reading else table
    showing, wanted = SHOWINGS[session.rules.game], session.aim.wanted
    spots = showing.spots(shown, reading, session.game.vouched_for) if shown else {}
    hint, doubts = None, [one.card for one in spots.values() if one.is_doubted]
    is_still_lost = session.game.is_hopeless and session.hints != "never"  # until the next hint says otherwise
    if session.advice and (session.advice[0] == table or is_still_lost):
        hint = session.kind.worded(words, session.advice[1], session.advice[0], doubts)
    if hint and (lesson := session.lesson) and hint.move == lesson.played:
        instead = words.say("again.better", move=words.move(lesson.better)) if lesson.better else ""
        hint = Hint(line=(), text=f"{words.say('again.played', move=words.move(lesson.played))} {instead}".strip())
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
        "rules": asdict(session.rules) | {"game": session.rules.game},
        "games": list(GAMES),
        "asks_game": message.asks_the_game(session),
        "wanted": wanted and wanted.to_json(),
        "table": shown and shown.to_json() | {"seats": showing.seats(session.seating, shown, reading, session.rules)},
        "size": session.size,
        "spots": {str(spot): _spot(one) for spot, one in spots.items()},
        "status": message.status(session, judged, hint),
        "remark": message.remark(session),
        "warning": message.warning(session, judged),
        "foul": foul and foul_answer(words, foul),
        "question": question and question_answer(words, question),
        "hint": _hint(session, hint, spots) if hint and hint.move and not hint.is_over else None,
        "game": session.game.path and session.game.path.name,
        "can_go_on": bool(shown and not shown.is_won),
        "can_be_reviewed": bool(session.camera and table and not table.is_won),
        "moves": session.game.record.moves,
        "under_way": session.game.is_under_way and session.game.record.has_begun,
        "errors": [{"number": number, "text": words.refusal(error)} for number, error in session.errors],
    }


def settings_of(session: Session) -> Answer:
    return session.settings.to_json() | {"language": session.words.language}


def _spot(spotted: Spotted) -> Answer:
    card, outline, is_doubted = spotted
    return {
        "card": str(card or UNKNOWN),
        "outline": None if outline is None else outline.round(1).tolist(),
        "doubt": is_doubted,
    }


def _hint(session: Session, hint: Hint, spots: Mapping[Spot, Spotted]) -> Answer:
    move, table, reading = hint.move, session.table, session.reading
    checks = [session.words.say("hint.check", card=card) for card in hint.checks]
    ends = SHOWINGS[table.game].arrow(Overlay(reading, spots), move, table) if reading else [None]
    in_view = [end for end in ends if end is not None]
    return {
        "key": hint.aim or str(move),
        "draws": hint.draws,
        "move": str(move),
        "card": move.card and str(move.card),
        "marks": SHOWINGS[table.game].marks(move, table),
        "text": hint.text,
        "reason": hint.reason,
        "remarks": " ".join([*checks, *hint.remarks]),
        "outlook": hint.outlook,
        "then": hint.then,
        "nudge": hint.nudge,
        "chance": hint.chance,
        "odds": hint.odds,
        "arrow": np.round(in_view, 1).tolist() if len(in_view) == len(ends) else None,
    }
