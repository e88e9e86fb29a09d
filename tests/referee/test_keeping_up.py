"""A player who never pauses must not leave the referee behind, and a referee in doubt accuses nobody."""

from kabal.rules.klondike import Rules
from tests.referee.watching import BARE, COLUMNS, DEAL, MID_GAME, Watching, both_starts
from tests.support import cards


def test_a_story_that_waits_is_believed_once_play_goes_on_from_it():
    game = Watching(s="", c3="[2] 2C")
    tops = [rank + suit for rank in "3456JQ" for suit in "SHDC"][:-1]
    assert {word for top in tops for word in game.look(1, w=top)} == {"draw"}
    said = game.look(0.9, w="") + game.look(0.9, c5="[3] KH", f="AC") + game.look(0.9, c3="[1] KS", f="2C")
    assert {"redeal", "AC>F"} <= set(said)


def test_columns_that_are_slid_along_just_before_a_move_keep_their_numbers():
    game = Watching(start=DEAL | {"c1": "KS", "f1": "AD"})
    said = game.look(0.7, busy=3, slide={name: (0.7 + n / 5, 0) for n, name in enumerate(COLUMNS[1:])})
    assert said + game.look(c4="[3] 10S 9D", c3="[1] 4H") == ["9D>4"]


@both_starts
def test_a_card_that_never_comes_back_is_asked_about_though_the_hands_never_pause(start):
    game = Watching(start=start)
    said = game.look(2, c6="[4] 3D", via="s")
    for top in ("2S", "4S", "6S", "JS"):
        said += game.look(1, hand="c1") + game.look(1, w=top)
    assert "question buried 3D 7C" in said


def test_a_move_is_put_back_onto_a_card_that_nobody_had_counted():
    game = Watching(start=DEAL | {"c2": "8H", "f1": "AD"})
    assert game.look(c1="9S 8H", c2="[1]") + game.look(c1="9S", c2="[1] 8H") == ["8H>1", "undo 8H>1"]


def test_a_twin_that_was_only_asked_about_can_be_swapped_for_the_right_card():
    game = Watching(c5="[4] QH")
    assert game.look(c1="9S 8H", c2="QH") == ["8H>1", "question duplicate QH"]
    assert game.look(c2="4S") == ["mended"]
    assert not game.game.record.open_questions


def test_sweeping_that_begins_like_a_peek_at_a_columns_last_card_is_no_foul():
    game = Watching()
    assert game.look(c5="[3] 4H", f="AC") == ["AC>F"]
    assert game.look(1, c2="2S 8H") + game.sweep() == []


def test_a_card_from_the_waste_is_not_called_dug_if_the_hand_went_to_the_stock():
    game = Watching(Rules(), c3="[2] 8D")
    assert game.look(w="7S") + game.look(w="AH") + game.look(w="7S", f="AH") == ["draw", "draw", "AH>F"]
    for top in ("2D", "3S", "KH", "5S"):
        game.look(w=top)
    assert not [word for word in game.look(c3="[2] 8D 7S", via="s w") if word.startswith("foul")]


def test_a_broken_game_that_was_lost_sight_of_gets_no_more_fouls():
    game = Watching()
    assert game.look(c6="[4] 4H", c3="[2] 9D 7C") == ["foul rank 7C 9D"]
    assert "gap" in game.look(15, c1="KS QD", c2="[1] 2C", f1="6H", f2="5S")
    assert game.look(c2="3D", c4="[3] 10S 2C") == ["question rank 2C TS"]


def test_a_deal_whose_first_column_lies_out_of_line_is_still_a_deal():
    game = Watching(start=BARE | {name: DEAL[name] for name in COLUMNS}, slide={"c1": (0, -1.8)})
    assert game.table.is_dealt


def test_a_king_never_lies_on_a_card_that_nobody_has_seen():
    game = Watching()
    assert game.look(c1="9S 8H", c2="[1]") + game.look(w="KS") == ["8H>1", "draw"]
    assert game.look(c2="KS", w="") == ["question buried", "KS>2"]
    assert game.table.columns[1].up == cards("KS")


@both_starts
def test_a_draw_that_is_put_back_and_soon_drawn_again_is_told(start):
    game = Watching(start=start)
    game.look(w="4D")
    game.look(w="2S")
    assert game.look(1, w="4D") + game.look(w="2S") == ["undo draw", "draw"]


def test_a_draw_put_back_is_told_though_a_column_card_could_be_read_as_it():
    game = Watching()
    game.look(w="4D")
    game.look(w="7S")
    assert game.look(w="4D", doubts={"7C": "7S"}) == ["undo draw"]


def test_a_twin_on_the_waste_is_noticed_before_the_next_draw_covers_it():
    game = Watching()
    said = game.look(w="4D") + game.look(1.5, w="9S") + game.look(w="2S")
    assert [word for word in said if "duplicate 9S" in word]


def test_a_foundation_that_cannot_be_is_only_asked_about_when_watching_starts_late():
    game = Watching(start=MID_GAME | {"f1": "JS"})
    assert [word for word in game.first if word.startswith(("foul", "question"))] == ["question foundation JS 9S"]


def test_a_referee_whose_stories_never_last_does_not_stay_silent():
    game = Watching()
    tops = [rank + suit for rank in "2345JQ" for suit in "SHDC"]
    said = [word for top in tops for word in game.look(0.9, c6=f"[5] 7C {top}")]
    assert "gap" in said


def test_a_foul_stays_one_though_a_later_search_of_the_same_table_runs_out(monkeypatch):
    game = Watching()
    assert game.look(0.3, c6="[4] 4H", c3="[2] 9D 7C") == []
    monkeypatch.setattr("kabal.referee.stamina.Stamina.allowance", lambda *_: 30)
    assert game.look(via="c1") == ["foul rank 7C 9D"]
