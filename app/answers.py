"""Results as the JSON values that the command line prints, the API returns and the page shows."""

from typing import Any

from kabal.referee.events import AnyEvent
from kabal.referee.verdict import AnyJudgement
from kabal.rules import Foul
from kabal.rules.cards import UNKNOWN
from kabal.rules.game import AnyTable
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import Face
from kabal.wording import Words
from kabal.wording.hints import Hint

Answer = dict[str, Any]


def foul_answer(words: Words, foul: Foul, table: AnyTable | None = None) -> Answer:
    return {"rule": str(foul.rule), "cards": [str(card) for card in foul.cards], "why": words.foul(foul, table)}


def question_answer(words: Words, foul: Foul) -> Answer:
    return foul_answer(words, foul) | {"why": words.question(foul)}


def reading_answer(words: Words, reading: AnyReading, rules: object) -> Answer:
    return reading.to_json() | {
        "sure": reading.sure,
        "fouls": [foul_answer(words, foul, reading.table) for foul in reading.fouls(rules)],
        "doubts": [_doubt_answer(face) for face in reading.doubts],
        "view": [{"flaw": str(flaw), "why": words.say(f"flaw.{flaw}")} for flaw in reading.flaws],
    }


def event_answer(words: Words, event: AnyEvent) -> Answer:
    return event.to_json() | {"why": words.event(event)}


def hint_text(words: Words, hint: Hint) -> str:
    """Without its outlook."""
    checks = (words.say("hint.check", card=card) for card in hint.checks)
    return " ".join(filter(None, [hint.text, hint.reason, *hint.remarks, *checks]))


def hint_answer(words: Words, hint: Hint) -> Answer:
    return {
        "move": str(hint.move) if hint.move else None,
        "why": " ".join(filter(None, [hint.outlook, hint_text(words, hint)])),
        "chance": hint.chance and (round(hint.chance, 3) if 0.001 < hint.chance < 0.999 else hint.chance),
        "then": [str(move) for move in hint.line[1:]],
        "draws": hint.draws,
        "notes": list(hint.notes),
        "check": [str(card) for card in hint.checks],
    }


def judgement_answer(words: Words, judged: AnyJudgement) -> Answer:
    fouls = [
        foul_answer(words, foul, None if number else judged.table) | {"move_number": number, "mended": mended}
        for foul, number, mended in judged.fouls
    ]
    return {
        "verdict": str(judged.verdict),
        "fouls": fouls,
        "why": words.judgement(judged),
        "unseen_after": list(judged.unseen_after),
        "missing": [str(card) for card in judged.missing],
        "misplaced": [str(card) for card in judged.misplaced],
        "house_rules": [str(rule) for rule in judged.house_rules],
        "questions": [
            question_answer(words, q.foul) | {"move_number": q.number, "honest": q.honest} for q in judged.questions
        ],
    } | (judged.proof.to_json() if judged.proof else {})


def end_answer(words: Words, judged: AnyJudgement, time: float) -> Answer:
    table = {"table": judged.table.to_json()} if judged.table else {}
    return {"event": "end", "time": round(time, 3)} | table | judgement_answer(words, judged)


def _doubt_answer(face: Face) -> Answer:
    others = [{"card": str(card), "chance": round(chance, 3)} for card, chance in face.runners_up]
    return {"card": str(face.card or UNKNOWN), "chance": round(face.chance, 3), "runners_up": others}
