"""What the pages show, as one JSON value, in the player's words."""

from dataclasses import asdict

from kabal.answers import Answer, cards_to_check, foul_answer, judgement_answer, question_answer
from kabal.page.overlay import Overlay
from kabal.page.session import DEMO_CAMERA, News, Session, Stage
from kabal.referee import Happening, Verdict
from kabal.referee.events import Reminded, Stuck
from kabal.referee.klondike.photo import judge_reading
from kabal.rules import Card, Foul
from kabal.rules.klondike import Table
from kabal.rules.klondike.notation import to_json
from kabal.solver.klondike import Advice, Note, Reason
from kabal.vision.sources.frames import Signal
from kabal.wording import Words, advising

_ASKED_FOR = 4  # moves, after which a question gives way to the hints, and waits below


def view(session: Session) -> Answer:
    with session.lock:
        words, table, reading = session.words, session.table, session.reading
        overlay = Overlay(reading, session.corrected) if reading else None
        shown = reading.table if session.stage == Stage.AIMING and reading else table
        advice = session.advice[1] if session.advice and session.advice[0] == table else None
        foul, fresh = _foul(session)
        question = next((question.foul for question in session.game.record.open_questions), None)
        outlines = overlay.outlines if overlay else {}
        return {
            "version": session.version,
            "stage": str(session.stage),
            "camera": session.camera,
            "demo": session.camera == DEMO_CAMERA,
            "guided": session.guided,
            "settings": asdict(session.settings) | {"language": words.language},
            "rules": asdict(session.rules),
            "table": shown and to_json(shown),
            "size": session.size,
            "outlines": {str(card): outline.round(1).tolist() for card, outline in outlines.items()},
            "doubts": [str(card) for card in _doubts(session)],
            "status": _status(session, foul if fresh else None, advice),
            "blind": words.blind(session.blind) if session.blind and session.stage == Stage.PLAYING and table else None,
            "foul": foul and foul_answer(words, foul) | {"fresh": fresh},
            "question": question and question_answer(words, question),
            "hint": _hint(session, advice, table, overlay) if table and advice and advice.move and not fresh else None,
            "game": session.game.path and session.game.path.name,
            "moves": session.game.record.moves,
            "news": [_news(words, news) for news in session.news],
        }


def _doubts(session: Session) -> list[Card]:
    faces = session.reading.doubts if session.reading else []
    settled = {*session.corrected, *session.corrected.values()}
    return [face.card for face in faces if face.card and face.card not in settled]


def _foul(session: Session) -> tuple[Foul | None, bool]:
    """The latest that stands, and whether nothing has been played since."""
    if session.stage == Stage.PHOTO and session.reading:
        fouls = judge_reading(session.reading, session.rules).fouls
        return (fouls[0].foul, True) if fouls else (None, False)
    record = session.game.record
    if not record.standing:
        return None, False
    return record.standing[-1].foul, record.played[-1:] == record.standing[-1:]


def _status(session: Session, foul: Foul | None, advice: Advice | None) -> Answer:
    """What is said where no hint is. `kind` decides whether a hint may take its place."""
    words, table, record = session.words, session.table, session.game.record

    def status(kind: str, text: str, more: str = "") -> Answer:
        return {"kind": kind, "text": text, "more": more}

    if session.lost:
        return status("trouble", words.say("signal.lost"), words.say("page.lost cure"))
    if session.stage == Stage.AIMING:
        return status("aim", words.blind(session.blind) if session.blind else words.say(session.aim.advice))
    if table is None:
        return status("wait", words.blind(session.blind) if session.blind else words.say("page.looking"))
    if session.stage == Stage.PHOTO and session.reading:
        judged = judge_reading(session.reading, session.rules)
    else:
        judged = session.game.judgement()
    verdict = judgement_answer(words, judged)["why"]
    if foul:
        return status("foul", words.foul(foul), verdict if judged.missing or judged.misplaced else "")
    if session.game.is_cleared_away and not record.is_won:
        return status("wait", words.say("page.between games"))
    if record.open_questions and record.moves < record.open_questions[0].number + _ASKED_FOR:
        return status("question", words.question(record.open_questions[0].foul))
    if table.is_won or record.is_won:
        broken = judged.verdict == Verdict.BROKEN
        return status("over" if broken else "won", words.say("page.cleared" if broken else "event.won"), verdict)
    last = record.events[-1] if record.events else None
    if (advice and advice.reason == Reason.STUCK) or isinstance(last, Stuck):
        return status("over", words.say("event.stuck"), words.say("page.deal again"))
    if isinstance(last, Reminded):
        return status("wait", words.event(last))
    if advice and advice.reason == Reason.UNKNOWN_CARD:
        return status("play", advising.instruction(words, advice, table))
    if session.reading is None:
        return status("wait", words.say("aim.no table"))
    flaws = [words.say(f"flaw.{flaw}") for flaw in session.reading.flaws[:1]]
    return status("play", words.say("page.your move"), " ".join(flaws))


def _hint(session: Session, advice: Advice, table: Table, overlay: Overlay | None) -> Answer:
    words, move = session.words, advice.move
    assert move
    checks = [words.say("hint.check", card=card) for card in cards_to_check(advice, table, _doubts(session))]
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
        "arrow": overlay and overlay.arrow(move, table),
    }


def _news(words: Words, news: News) -> Answer:
    number, what = news
    if isinstance(what, Happening):
        return {"number": number, "kind": what.kind, "text": words.event(what)}
    if isinstance(what, Signal):
        return {"number": number, "kind": "signal", "text": words.say(f"signal.{what}")}
    return {"number": number, "kind": "error", "text": words.refusal(what)}
