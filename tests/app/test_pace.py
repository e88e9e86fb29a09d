"""Hints at a person's pace, and how a game's end is told."""

import json
from contextlib import closing
from dataclasses import replace
from itertools import pairwise, takewhile

import cv2
import pytest

from benchmarks.deals import follow_hints, numbered
from kabal.answers import hint_answer
from kabal.cli.commentary import Commentary
from kabal.cli.output import Output
from kabal.games import GAMES, KLONDIKE, parse_table
from kabal.referee.events import Fouled, Found, Stuck
from kabal.referee.record import Record
from kabal.referee.verdict import judge_record
from kabal.rules import Foul, Rule
from kabal.rules.klondike import DRAW, REDEAL, STANDARD, Move, Rules
from kabal.rules.klondike.typed import from_text
from kabal.solver.klondike import Advice, Note, Reason, advise
from kabal.storage.games import GameFile
from kabal.wording import Words
from tests.support import cards, kabal
from training.fixtures import Studio
from training.games.script import piles_of

pytestmark = pytest.mark.usefixtures("kernel")
LEAFING = from_text("1: [1] 4S / w: 9C KD / s: 8H 2C JS 3D 7H 6C")
SEEN_THROUGH = "1: KH QC JD / 2: KC / 3: KD / f: QS QH 9D TC / w: KS QD / s: JC TD"


def worded(line, table=LEAFING, rules=STANDARD, language="en", **more):
    reason = Reason.DRAW_TO_REACH if line[-1].card else Reason.DRAW_TO_SEE
    return KLONDIKE.worded(Words(language, rules), Advice(reason, tuple(line), goal=line[-1].card, **more), table)


def told(capsys, game, as_json=False):
    commentary = Commentary(Output("en", STANDARD, as_json), film=False)
    for table, advice in game:
        commentary.hint(table, advice)
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("line", "rules", "language", "text"),
    [
        ([DRAW] * 4 + [Move.parse("3D>1")], STANDARD, "en", "Draw 4 cards, to the 3 of diamonds."),
        ([DRAW] * 4 + [Move.parse("3D>1")], STANDARD, "nb", "Bla 4 kort fram, til ruter 3."),
        ([DRAW] * 2 + [Move.parse("6C>1")], Rules(draw=3), "en", "Draw 2 times, to the 6 of clubs."),
        (
            [DRAW] * 6 + [REDEAL, DRAW, DRAW, Move.parse("KD>2")],
            STANDARD,
            "en",
            "Draw the rest of the stock, turn the waste over, and draw 2 cards, to the king of diamonds.",
        ),
    ],
)
def test_a_run_of_draws_is_one_instruction(line, rules, language, text):
    hint = worded(line, rules=rules, language=language)
    assert hint.text == text and hint.move == DRAW
    assert hint_answer(Words(language, rules), hint)["draws"] == len(line) - 1


def test_a_certain_win_is_kept_when_the_passes_run_out_with_one_card_hidden():
    rules = Rules(draw=3, passes=2, take_back=True)
    *_, (last, _) = follow_hints(numbered(175), rules, lambda table: advise(table, rules))
    assert last.is_won


def test_a_run_of_draws_is_said_once_but_each_is_an_event(capsys):
    game, table = [], LEAFING
    for left in range(4, -1, -1):
        line = (*[DRAW] * left, Move.parse("3D>1"))
        game.append((table, Advice(Reason.DRAW_TO_REACH if left else Reason.FROM_WASTE, line, goal=line[-1].card)))
        table = table.force(DRAW, STANDARD)
    first, last = told(capsys, game)
    assert "Draw 4 cards" in first and "Put the 3 of diamonds on" in last
    assert [json.loads(line)["draws"] for line in told(capsys, game, as_json=True)] == [4, 3, 2, 1, 0]


def test_a_run_of_draws_names_the_first_card_that_is_played_on_the_way():
    columns = "1: [2] QH / 2: [2] QD / 3: [2] QS / 4: [1] QC"
    advice = advise(from_text(f"{columns} / f: 8S 8H 8D 8C / s: TS TH TD TC 9S 9H 9D JC 9C"))
    assert list(map(str, advice.line)) == ["draw"] * 5 + ["9S>F"]


def test_runs_of_draws_end_where_they_were_said_to():
    games = (follow_hints(numbered(seed), STANDARD, advise) for seed in (20, 21, 22))
    left = [
        len(list(takewhile(lambda move: not move.card, advice.line))) if advice.goal else 0
        for game in games
        for _, advice in game
    ]
    steps = [(before, after) for before, after in pairwise(left) if before > 1]
    assert len(steps) > 50 and sum(after != before - 1 for before, after in steps) <= 3


def test_a_pyramids_draws_are_one_instruction_too():
    kind, table, rules = parse_table("game: pyramid / 1: 6H / stock: 2D 3C 7S", ruled=lambda kind: kind.standard)
    hint = kind.worded(Words("en", rules), kind.advise(table, rules), table)
    assert kind is GAMES["pyramid"] and hint.text == "Draw 3 cards, to the 7 of spades."


def test_a_pyramids_winning_pair_is_given_no_odds():
    kind, table, rules = parse_table("game: pyramid / 1: 6H / turned: 7S", ruled=lambda kind: kind.standard)
    hint = kind.worded(Words("en", rules), kind.advise(table, rules), table)
    assert (str(hint.move), hint.chance, hint.odds) == ("6H+7S", 1, "")


def test_a_certain_win_is_told_once_and_first_and_takes_no_needless_step(capsys):
    game = [(table := from_text(SEEN_THROUGH), advise(table))]
    while move := game[-1][1].move:
        game.append((table := table.play(move), advise(table)))
    lines = told(capsys, game)
    assert game[-1][0].is_won and ["is certain" in line for line in lines] == [True] + [False] * (len(lines) - 1)
    assert all(advice.move.column is None for _, advice in game[:-1])


def test_a_proven_loss_is_told_once_and_no_more_is_said_but_json_keeps_the_move(capsys):
    game = [(LEAFING, Advice(Reason.DRAW_TO_SEE, (DRAW,), chance=0.0, notes=(Note.LOST,)))] * 3
    [line] = told(capsys, game)
    answers = list(map(json.loads, told(capsys, game, as_json=True)))
    assert "will not come out" in line and answers[2]["why"].startswith("The kabal will not come out")
    assert [(answer["move"], answer["notes"]) for answer in answers] == [("draw", ["lost"])] * 3


@pytest.mark.parametrize("seed", range(3))
def test_no_hint_says_to_keep_back_the_card_that_it_builds_on(seed):
    for table, advice in follow_hints(numbered(seed), STANDARD, lambda table: advise(table, seconds=0)):
        hosts = [table.columns[move.column].up[-1:] for move in advice.line if move.column is not None]
        assert (advice.kept,) not in hosts


@pytest.mark.parametrize("draw", [1, 3])
def test_wins_are_not_spent_on_drawing(draw):
    rules = Rules(draw=draw, take_back=True)
    games = [list(follow_hints(numbered(seed), rules, lambda table: advise(table, rules))) for seed in range(8)]
    wins = [len(list(pairwise(game))) for game in games if game[-1][0].is_won]
    assert len(wins) > 2 and sum(wins) / len(wins) < {1: 175, 3: 160}[draw]


def test_a_stuck_game_did_not_come_out_though_its_verdict_is_unfinished():
    judged = judge_record(Record(STANDARD, [Found(LEAFING, new_game=True), Stuck()]))
    words = Words("en", STANDARD)
    assert judged.verdict == "unfinished" and words.judgement(judged).startswith("The kabal did not come out")
    assert words.judgement(replace(judged, is_stuck=False)).startswith("Unfinished")


def test_a_watched_game_that_is_proven_lost_did_not_come_out(tmp_path):
    table = from_text("1: [3] JS / 2: KS / 3: KH / 4: KD / 5: KC / 6: QS / f: 9S JH JD QC / s: 0")
    (folder := tmp_path / "photos").mkdir()
    cv2.imwrite(str(folder / "1.jpg"), Studio().photo(piles_of(table)))
    with closing(GameFile()) as file:
        file.add([Found(table, new_game=True)], STANDARD, {})
    *_, hint, end = kabal("watch", folder, "--resume", "last", "--json").lines
    assert "lost" in hint["notes"] and end["verdict"] == "unfinished" and "did not come out" in end["why"]
    assert kabal("verify", end["game"], "--json").lines[0]["why"] == end["why"]


def test_a_games_verdict_gives_no_orders():
    foul, words = Foul(Rule.RANK, tuple(cards("9C 4S"))), Words("en", STANDARD)
    said = words.judgement(judge_record(Record(STANDARD, [Found(LEAFING, new_game=True), Fouled(foul)])))
    assert "Put it back" in words.foul(foul) and said.endswith("than the one beneath.")
