"""What the player is told, apart from a hint. The page speaks nothing but what it shows of this."""

from dataclasses import replace

from kabal.answers import Answer
from kabal.page.games import SHOWINGS
from kabal.page.session import Session
from kabal.page.stages import Stage
from kabal.referee import Happening, Verdict
from kabal.referee.events import Reminded
from kabal.referee.verdict import AnyJudgement
from kabal.rules import Foul
from kabal.vision.observation import STOCK, Obstacle
from kabal.wording.hints import Hint
from kabal.wording.words import first_and_rest

_ASKED_FOR = 4  # moves, after which a question gives way to the hints, and waits below


def judgement(session: Session) -> AnyJudgement:
    photo = session.reading if session.stage == Stage.PHOTO else None
    return session.kind.judge(photo, session.rules) if photo else session.game.judgement()


def standing_foul(session: Session, judged: AnyJudgement) -> tuple[Foul | None, bool]:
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


def warning(session: Session, judged: AnyJudgement) -> str | None:
    """What to change about the view, or to check in the drawing."""
    if session.stage not in (Stage.PLAYING, Stage.PHOTO) or not session.table or trouble(session):
        return None
    if session.blind:
        return session.words.blind(session.blind)
    flaws = judged.flaws if session.stage == Stage.PHOTO else session.reading.flaws if session.reading else ()
    # A fault that rests on a doubtful card is no foul, but a hint for such a table is worth little.
    is_amiss = session.stage == Stage.PHOTO and not judged.fouls
    is_amiss = is_amiss and SHOWINGS[session.rules.game].is_amiss(session.table, session.rules)
    phrases = [*["page.amiss"] * bool(is_amiss), *(f"flaw.{flaw}" for flaw in flaws)]
    return " ".join(map(session.words.say, phrases[:2])) or None


def status(session: Session, judged: AnyJudgement, hint: Hint | None) -> Answer:
    """A hint may take the place of one of the kind `play`."""
    return status_of(trouble(session) or _before_play(session) or _in_play(session, judged, hint))


def status_of(lines: tuple[str, ...]) -> Answer:
    return {"kind": lines[0], "text": lines[1], "more": " ".join(lines[2:])} if lines else {}


def asks_the_game(session: Session) -> bool:
    """Many cards lie there, and have fitted no game for a while."""
    is_loose = session.blind is not None and session.blind.cause == Obstacle.LOOSE_CARDS
    return is_loose and session.stage == Stage.AIMING and not session.settings.game


def trouble(session: Session) -> tuple[str, ...]:
    words, camera = session.words, session.camera
    if session.feed.fault:
        return "trouble", words.refusal(session.feed.fault)
    if camera and (camera.trouble or camera.is_silent):
        cause = camera.trouble or ("lost phone" if camera.is_phone else "lost page")
        return "trouble", words.say("page.lost"), words.say(f"page.{cause}")
    return ()


def _before_play(session: Session) -> tuple[str, ...]:
    words, blind = session.words, session.blind and session.words.blind(session.blind)
    if session.stage == Stage.AIMING and session.aim.advice.phrase == "aim.gather":
        return "gather", words.say("aim.gather")
    if session.stage == Stage.AIMING:
        return (
            "aim",
            blind or words.say(session.aim.advice.phrase, **session.aim.advice.values),
            *[words.say("aim.which game")] * asks_the_game(session),
        )
    if session.table is None:
        return "wait", words.say("page.dealing") if session.is_demo else blind or words.say("page.looking")
    return ()


def _in_play(session: Session, judged: AnyJudgement, hint: Hint | None) -> tuple[str, ...]:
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
    if is_photo and reading and not any(table.loose_cards()) and STOCK not in reading.piles:  # nothing is left to play
        return "over", *first_and_rest(words.judgement(judged))
    if hint and hint.is_over and "lost" in hint.notes and not record.is_stuck and session.hints != "never":
        return ("over", hint.outlook, words.say("page.deal again")) if hint.move else ("over", hint.text)
    if (hint and hint.is_over and "lost" not in hint.notes) or record.is_stuck:
        return "over", words.say("event.stuck"), words.say("page.deal again")
    if record.events and isinstance(last := record.events[-1], Reminded):
        return "reminder", words.event(last)
    if hint and not hint.move and not hint.is_over and not table.is_won:
        return "play", hint.text
    return ("play", words.say("page.your move")) if reading else ("wait", words.say("aim.no table"))
