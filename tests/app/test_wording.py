from dataclasses import MISSING, fields
from string import Formatter

import pytest

from kabal.referee.events import KINDS, Answered, Retracted, Undone, Won
from kabal.rules import Foul, NotationError, Problem, Rule
from kabal.rules.klondike import DRAW, STANDARD, Move
from kabal.rules.klondike.typed import from_text
from kabal.solver.klondike import Advice, Note, Reason
from kabal.vision.errors import SourceError, Trouble
from kabal.vision.observation import Blind, Flaw, Obstacle, Role
from kabal.wording import Words, advising
from kabal.wording.phrases import PHRASES
from kabal.wording.phrases.plainly import ON_THE_PAGE
from tests.support import cards


def test_both_languages_fill_in_the_same_values():
    for english, norwegian in (*PHRASES.values(), *ON_THE_PAGE.values()):
        assert (
            len({frozenset(part[1] for part in Formatter().parse(text)) - {None} for text in (english, norwegian)}) == 1
        )


def every_event(table, move, foul):
    values = {"table": table, "move": move, "foul": foul, "honest": True, "column": 0}
    for kind in KINDS.values():
        yield kind(*(values[field.name] for field in fields(kind) if field.default is MISSING))
    yield from (Answered(foul, honest=False), Retracted(foul, table), Undone(DRAW, table), Won(unseen=True))


def test_every_value_has_a_sentence_in_both_languages():
    def sentences(words):
        move, table = Move.parse("8H>1"), from_text("1: 9S / 2: [1] 8H")
        yield from (words.foul(Foul(rule, cards(named))) for rule in Rule for named in ("8H", "8H 9D"))
        yield from (advising.reason(words, Advice(reason, (move,), goal=move.card), table) for reason in Reason)
        yield from advising.remarks(words, Advice(Reason.SAFE, kept=move.card, notes=tuple(Note)))
        yield from (words.question(Foul(rule, cards(named))) for rule in Rule for named in ("", "8H", "8H 9D"))
        yield from map(words.event, every_event(table, move, Foul(Rule.KING, cards("8H"))))
        yield from (words.refusal(NotationError(problem, "9D")) for problem in Problem)
        yield from (words.refusal(SourceError(trouble, "x")) for trouble in Trouble)
        yield from (words.say(f"flaw.{flaw}") for flaw in Flaw)
        yield from (words.blind(Blind(cause)) for cause in Obstacle)
        yield from (words.blind(Blind(Obstacle.GLARE, Role(kind))) for kind in ("column", "waste", "aside"))

    for english, norwegian in zip(*(sentences(Words(language, STANDARD)) for language in ("en", "nb")), strict=True):
        assert english != norwegian and "None" not in english + norwegian


@pytest.mark.parametrize(
    ("language", "said"), [("nb", ["hjerter 8", "spar ess"]), ("en", ["the 8 of hearts", "the ace of spades"])]
)
def test_cards_are_said_as_players_say_them(language, said):
    assert [Words(language, STANDARD).card(card) for card in cards("8H AS")] == said


def test_a_streams_password_is_not_repeated():
    said = Words("en", STANDARD).refusal(SourceError(Trouble.NO_STREAM, "rtsp://me:secret@localhost/video"))
    assert "secret" not in said and "rtsp://localhost/video" in said


def test_what_the_page_says_instead_has_no_path_and_no_command():
    assert ON_THE_PAGE.keys() <= PHRASES.keys()
    for text in (text for pair in ON_THE_PAGE.values() for text in pair):
        assert not any(sign in text for sign in ("`", "--", "{source}", "{path}", "KABAL_"))


def test_a_win_with_a_foul_standing_is_not_called_one():
    assert "a foul stands" in Words("en", STANDARD).event(Won(foul_stands=True))
