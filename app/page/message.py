"""What the player is told, apart from a hint. The page speaks nothing but what it shows of this."""

from dataclasses import replace

from kabal.answers import Answer
from kabal.page.session import Session, Stage
from kabal.referee import Happening, Verdict
from kabal.referee.events import Reminded
from kabal.referee.klondike import KlondikeJudgement
from kabal.referee.klondike.photo import judge_reading
from kabal.rules import Foul
from kabal.solver.klondike import Advice, Reason
from kabal.wording import advising

_ASKED_FOR = 4  # moves, after which a question gives way to the hints, and waits below


def judgement(session: Session) -> KlondikeJudgement:
    is_photo = session.stage == Stage.PHOTO
    return judge_reading(session.reading, session.rules) if is_photo and session.reading else session.game.judgement()


def standing_foul(session: Session, judged: KlondikeJudgement) -> tuple[Foul | None, bool]:
    """The latest, and whether nothing has been played since."""
    if session.stage == Stage.PHOTO:
        return next(((ruling.foul, True) for ruling in judged.fouls), (None, False))
    record = session.game.record
    if not record.standing:
        return None, False
    return record.standing[-1].foul, record.played[-1:] == record.standing[-1:]


def remark(session: Session) -> Answer:
    """On what has just happened."""
    words, (number, remarks) = session.words, session.remarks
    texts = (words.event(one) if isinstance(one, Happening) else words.say(one.phrase, **one.values) for one in remarks)
    return {"number": number, "text": " ".join(dict.fromkeys(texts))}


def warning(session: Session, judged: KlondikeJudgement) -> str | None:
    """What to change about the view, or to check in the drawing."""
    if session.stage not in (Stage.PLAYING, Stage.PHOTO) or not session.table or _trouble(session):
        return None
    if session.blind:
        return session.words.blind(session.blind)
    flaws = judged.flaws if session.stage == Stage.PHOTO else session.reading.flaws if session.reading else ()
    # A fault that rests on a doubtful card is no foul, but a hint for such a table is worth little.
    is_amiss = session.stage == Stage.PHOTO and session.table.fouls(session.rules) and not judged.fouls
    phrases = [*["page.amiss"] * bool(is_amiss), *(f"flaw.{flaw}" for flaw in flaws)]
    return " ".join(map(session.words.say, phrases[:2])) or None


def status(session: Session, judged: KlondikeJudgement, advice: Advice | None) -> Answer:
    """A hint may take the place of one of the kind `play`."""
    kind, text, *more = _trouble(session) or _before_play(session) or _in_play(session, judged, advice)
    return {"kind": kind, "text": text, "more": " ".join(more)}


def _trouble(session: Session) -> tuple[str, ...]:
    words, camera = session.words, session.camera
    if session.feed.fault:
        return "trouble", words.refusal(session.feed.fault)
    if camera and (camera.trouble or camera.is_silent):
        cause = camera.trouble or ("lost phone" if camera.is_phone else "lost page")
        return "trouble", words.say("page.lost"), words.say(f"page.{cause}")
    return ()


def _before_play(session: Session) -> tuple[str, ...]:
    words, blind = session.words, session.blind and session.words.blind(session.blind)
    if session.stage == Stage.AIMING and session.aim.advice == "aim.gather":
        return "gather", words.say("aim.gather")
    if session.stage == Stage.AIMING:
        return "aim", blind or words.say(session.aim.advice)
    if session.table is None:
        return "wait", words.say("page.dealing") if session.is_demo else blind or words.say("page.looking")
    return ()


def _in_play(session: Session, judged: KlondikeJudgement, advice: Advice | None) -> tuple[str, ...]:
    words, table, record, reading = session.words, session.table, session.game.record, session.reading
    assert table
    judged, (foul, is_fresh) = replace(judged, flaws=()), standing_foul(session, judged)
    is_photo = session.stage == Stage.PHOTO
    if foul and is_fresh:
        the_rest = [words.judgement(replace(judged, fouls=()))] * bool(judged.missing or judged.misplaced)
        return "foul", words.foul(foul, table if is_photo else None), *the_rest
    if session.game.is_cleared_away and not record.is_won:
        return "wait", words.say("page.between games")
    if record.open_questions and record.moves < record.open_questions[0].number + _ASKED_FOR:
        return "question", words.question(record.open_questions[0].foul)
    if judged.passed:
        return "won", words.say("event.won"), words.judgement(judged)
    if record.is_won and judged.verdict == Verdict.BROKEN:
        return "over", words.say("event.won with a foul")
    if is_photo and reading and not any(table.loose_cards()) and reading.stock is None:  # nothing is left to play
        first, _, rest = words.judgement(judged).partition(". ")
        return "over", first.rstrip(".") + ".", rest
    if (advice and advice.reason == Reason.STUCK) or record.is_stuck:
        return "over", words.say("event.stuck"), words.say("page.deal again")
    if record.events and isinstance(last := record.events[-1], Reminded):
        return "reminder", words.event(last)
    if advice and advice.reason == Reason.UNKNOWN_CARD:
        return "play", advising.instruction(words, advice, table)
    return ("play", words.say("page.your move")) if reading else ("wait", words.say("aim.no table"))
