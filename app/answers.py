"""Results as the JSON values that the command line prints, the API returns and the page shows."""

from collections.abc import Collection
from typing import Any

from kabal.referee.klondike import KlondikeEvent, KlondikeJudgement
from kabal.rules import Card, Foul
from kabal.rules.cards import UNKNOWN
from kabal.rules.klondike import Table
from kabal.rules.klondike.notation import to_json
from kabal.solver.klondike import Advice
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import Face
from kabal.wording import Words, advising

Answer = dict[str, Any]


def foul_answer(words: Words, foul: Foul, table: Table | None = None) -> Answer:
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


def event_answer(words: Words, event: KlondikeEvent) -> Answer:
    return event.to_json() | {"why": words.event(event)}


def advice_answer(words: Words, advice: Advice, table: Table, doubts: Collection[Card | None] = ()) -> Answer:
    checks = cards_to_check(advice, table, doubts)
    sentences = [advising.instruction(words, advice, table), advising.reason(words, advice, table)]
    sentences += [*advising.remarks(words, advice), *(words.say("hint.check", card=card) for card in checks)]
    return {
        "move": str(advice.move) if advice.move else None,
        "why": " ".join(filter(None, sentences)),
        "chance": advice.chance and (round(advice.chance, 3) if 0.001 < advice.chance < 0.999 else advice.chance),
        "then": [str(move) for move in advice.line[1:]],
        "notes": [str(note) for note in advice.notes],
        "check": [str(card) for card in checks],
    }


def cards_to_check(advice: Advice, table: Table, doubts: Collection[Card | None]) -> list[Card]:
    """The doubtful cards that the hint's line moves, or lays a card on."""
    used: list[Card | None] = []
    for move in advice.line:
        used += [move.card, *(() if move.column is None else table.columns[move.column].up[-1:])]
    return [card for card in dict.fromkeys(used) if card and card in doubts]


def judgement_answer(words: Words, judged: KlondikeJudgement) -> Answer:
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


def end_answer(words: Words, judged: KlondikeJudgement, time: float) -> Answer:
    table = {"table": to_json(judged.table)} if judged.table else {}
    return {"event": "end", "time": round(time, 3)} | table | judgement_answer(words, judged)


def _doubt_answer(face: Face) -> Answer:
    others = [{"card": str(card), "chance": round(chance, 3)} for card, chance in face.runners_up]
    return {"card": str(face.card or UNKNOWN), "chance": round(face.chance, 3), "runners_up": others}
