from itertools import islice

import pytest

from benchmarks.deals import follow_hints, numbered
from kabal.rules.klondike import STANDARD
from kabal.solver.klondike import advise
from kabal.solver.klondike.knowledge import as_seen
from kabal.solver.klondike.review import Turn, review
from kabal.wording import Words
from kabal.wording.advising import review_text

pytestmark = pytest.mark.usefixtures("kernel")


def reviewed(seed, moves):
    *game, (last, _) = islice(follow_hints(numbered(seed), STANDARD, advise), moves + 1)
    turns = [Turn(number, as_seen(table), advice.move) for number, (table, advice) in enumerate(game, 1)]
    return review(turns, as_seen(last), STANDARD, moves)


def test_no_move_is_blamed_while_the_game_is_likelier_still_to_be_winnable():
    found = reviewed(0, 70)
    assert found.winnable > found.still_winnable > 0.5 and found.slip is None


def test_a_game_that_the_hints_lost_was_bad_luck_and_no_line_through_unseen_cards_is_told():
    found = reviewed(1, 70)
    said = review_text(Words("en", STANDARD), found)
    assert not found.slip.is_mistake and "bad luck" in said and "better" not in said.lower()
