"""Which pile is which, from cards at places. No pixels are needed."""

import math
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.arrangements import arranged, parts
from kabal.page.aiming import AimCoach
from kabal.referee.klondike.photo import judge_reading
from kabal.rules import DECK, Card, Rule
from kabal.rules.klondike import STANDARD
from kabal.rules.klondike.notation import to_json
from kabal.vision.arrays import similarity
from kabal.vision.cards.grouping import FoundCard
from kabal.vision.cards.plane import CARD_HEIGHT
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.freecell.report import shows_freecell
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.layouts.spider.report import shows_spider
from kabal.vision.observation import Flaw
from kabal.wording import Words
from tests.support import visible
from training.arrangements.samples import any_game
from training.arrangements.seeing import see
from training.chance import Chance
from training.decks.deck import BACK, JOKER
from training.games.sightings import Errors, Eyesight, naming
from training.scenes.layout import Laid

PITCH, ABOVE = 1.3, -1.9
DEAL = ["9H", "# 4C", "## JD", "### 6S", "#### 8D", "##### TC", "###### 5H"]


def pile(text, x, y, step=(0, 0.38)):
    """`#` is a back, and `*` a joker."""
    laid = []
    for name in text.replace("#", "# ").split():
        laid.append(Laid({"#": BACK, "*": JOKER}.get(name) or Card.parse(name).number, x, y))
        x, y = np.add((x, y), np.multiply(step, 0.55 if name == "#" else 1))
    return tuple(laid)


def table(columns, above=(), step=0.38):
    row = [pile(text, PITCH * n, 0, (0, step)) for n, text in enumerate(columns)]
    return row + [pile(text, PITCH * n, ABOVE) for n, text in enumerate(above)]


def spread(piles, blanks=(), turned=False):
    eyesight = Eyesight(Chance(0), Errors(), CARD_HEIGHT, four_indices=False)
    cards = [
        seen.found(np.array([seen.x, seen.y]), np.array([-math.sin(seen.angle), math.cos(seen.angle)]))
        for laid in filter(None, piles)
        for seen in eyesight.see(laid)
    ]
    cards += [FoundCard(np.array(place), np.array([0.0, 1.0]), 1, 0.97, both_ends=True) for place in blanks]
    return Spread([card.turned() for card in cards] if turned else cards, similarity(50, 0, 800, 600), (1600, 1200))


def read(*arguments, **options):
    return read_table(spread(*arguments, **options))


def columns_of(reading):
    return [" ".join(column) for column in visible(to_json(reading.table))[0]]


def faces(columns):
    return [column.strip("# ") for column in columns]


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("stock", ["#", ""])
def test_the_fourth_foundation_is_no_waste(stock, turned):
    reading = read(table(DEAL, [stock, "", "", "3S", "2H", "AD", "2C"]), turned=turned)
    assert visible(to_json(reading.table))[1:] == (["2C", "2H", "3S", "AD"], [])
    assert reading.sure and columns_of(reading) == faces(DEAL)


@pytest.mark.parametrize("last", ["KS", "AS"])
@pytest.mark.parametrize("backs", [True, False])
def test_the_last_columns_king_or_ace_is_no_foundation(last, backs):
    columns = [*DEAL[:6], f"###### {last}"]
    reading = read(table(columns if backs else faces(columns), ["#"]))
    assert (columns_of(reading), reading.foundations, reading.fouls()) == (faces(columns), (), [])


@pytest.mark.parametrize("empty", [(0,), (0, 1), (2,), (0, 3)])
def test_empty_columns_shift_no_number(empty):
    columns = ["" if n in empty else column for n, column in enumerate(DEAL)]
    assert columns_of(read(table(columns, ["#", "7C", "", "AS"]))) == faces(columns)


def test_five_short_columns_are_a_kabal():
    columns = ["KS QH", "", "9D", "KC", "", "8S 7H", "JC"]
    assert columns_of(read(table(columns, ["#", "TD"]))) == columns


def test_many_spare_cards_leave_the_table_readable_but_unsure():
    places = [(-3.5, -1), (-3, 2.5), (1, 5.5), (11, -2), (11.5, 1.5), (10.5, 5)]
    names = zip(["QS", "2D", "KH", "7S", "3C", "9S"], places, strict=True)
    spares = [(replace(pile(name, *place)[0], angle=0.4 + n),) for n, (name, place) in enumerate(names)]
    reading = read(table(DEAL, ["#", "7C"]) + spares)
    assert columns_of(reading) == faces(DEAL)
    assert not reading.sure and Flaw.UNCLEAR_PILES in reading.flaws and not reading.fouls()


def test_blank_slips_are_no_piles():
    reading = read(table(DEAL), blanks=[(PITCH * n, ABOVE) for n in range(3, 7)])
    assert (reading.stock, reading.foundations, reading.waste.faces) == (None, (), ())


@pytest.mark.parametrize(("last", "verdict"), [("KC", "finished"), ("QC", "unfinished")])
@pytest.mark.parametrize("step", [(0, 0), (0, 0.35), (0.3, 0), (-0.3, 0)])
def test_a_finish_is_judged_however_it_is_spread(step, last, verdict):
    suits = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "SHDC"]
    suits[3] = suits[3][: suits[3].index(last) + 2]
    places = [(0, 1.8 * n) if step[0] else (PITCH * n, 0) for n in range(4)]
    reading = read([pile(text, *place, step) for text, place in zip(suits, places, strict=True)])
    assert (judge_reading(reading).verdict, len(reading.foundations), reading.stock) == (verdict, 4, None)


SUITS = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "SHDC"]


def in_rows(suits, step=0.3):
    return spread([pile(text, 0, 1.8 * n, (step, 0)) for n, text in enumerate(suits)])


def changed(found, name, **changes):
    """Without changes, that card is overlooked."""
    number = Card.parse(name).number
    cards = [
        replace(c, **changes) if c.likeliest == number else c for c in found.cards if changes or c.likeliest != number
    ]
    return replace(found, cards=cards)


@pytest.mark.parametrize("step", [0.3, 0.55])
def test_a_card_that_is_overlooked_in_a_fan_is_no_gap(step):
    judged = judge_reading(read_table(changed(changed(in_rows(SUITS, step), "6H"), "2S", presence=0.9)))
    assert (judged.verdict, judged.missing, len(judged.table.foundations)) == ("finished", (), 4)


def test_a_fan_with_no_room_for_a_card_lacks_it_though_another_is_in_doubt():
    found = changed(in_rows([text.replace("6H ", "") for text in SUITS]), "2S", presence=0.9)
    judged = judge_reading(read_table(found))
    assert (judged.verdict, judged.missing) == ("broken", (Card.parse("6H"),))


def test_a_swap_of_two_faint_cards_shows_where_the_suit_adds_up():
    found = in_rows([text.replace("6H 7H", "7H 6H") for text in SUITS])
    found = changed(changed(found, "6H", presence=0.9), "7H", presence=0.9)
    assert judge_reading(read_table(found)).verdict == "broken"


def test_suits_that_are_counted_out_from_the_king_are_a_finish():
    reading = read_table(in_rows([" ".join(text.split()[::-1]) for text in SUITS]))
    assert judge_reading(reading).verdict == "finished"


@pytest.mark.parametrize("step", [0.3, -0.3, 0.55, -0.55])
def test_a_waste_is_read_in_the_order_that_it_is_fanned(step):
    reading = read([*table(DEAL, ["#"]), pile("QS 2D 7C", 2.1 - step, ABOVE, (step, 0))])
    assert list(map(str, reading.waste.cards)) == ["QS", "2D", "7C"]


@pytest.mark.parametrize(("between", "read_as"), [("9S 8H", "9S 8H"), ("9S 7C", "9S 2D 7C")])
def test_a_faint_card_between_two_that_follow_each_other_is_only_print(between, read_as):
    found = spread(table([between, *DEAL[1:]], ["#"], step=0.5))
    faint = FoundCard(
        np.array([0, 0.25]), np.array([0.0, 1]), 0.3, 0.9, True, naming(Card.parse("2D").number, 0.9), (0,)
    )
    reading = read_table(replace(found, cards=[*found.cards, faint]))
    assert (columns_of(reading)[0], reading.sure) == (read_as, between == read_as)


@pytest.mark.parametrize(
    ("columns", "waste"), [(["*", *DEAL[1:]], ""), ([*DEAL[:3], "### *", *DEAL[4:]], ""), (DEAL, "*")]
)
def test_a_joker_in_the_deck_is_pointed_out_and_is_no_empty_pile(columns, waste):
    reading = read(table(columns, ["#", waste]))
    assert columns_of(reading) == [column.replace("*", "??") for column in faces(columns)]
    assert len(reading.waste.faces) == len(waste)
    assert (reading.flaws, reading.sure, reading.fouls()) == ((Flaw.JOKER,), False, [])


def test_a_joker_that_was_put_aside_is_passed_over():
    reading = read([*table(DEAL, ["#", "7C"]), pile("*", 10.5, 3.5)])
    assert (reading.flaws, reading.sure) == ((), True)


def test_guessed_numbers_are_said_to_be_so_and_hold_up_no_game():
    reading = read([pile("KS QH JS", 0, 0), pile("KD QC", PITCH, 0), *table([], ["TS", "JH", "TC", "QD"])])
    assert (reading.flaws, reading.sure) == ((Flaw.NUMBERING,), False)
    coach = AimCoach()
    assert [coach.is_ready(reading, False, False, time) for time in (0, 3)] == [False, True]


def test_scattered_cards_and_fanned_hands_are_no_table():
    chance = Chance(1)
    cards = chance.sample(range(52), 20)
    scattered = [tuple(Laid(card, chance.uniform(0, 9), chance.uniform(0, 7), chance.uniform(0, 6)) for card in cards)]
    turns = np.linspace(-0.5, 0.5, 5)
    hands = [
        tuple(Laid(cards.pop(), 3.5 * hand + math.sin(turn), -math.cos(turn), turn) for turn in turns)
        for hand in range(4)
    ]
    for piles in (scattered, hands):
        with pytest.raises(NoTableError):
            read(piles)


def test_a_foul_needs_certainty_about_the_pile_as_well():
    reading = read(table(["9H 8D", *DEAL[1:4], "#### 3D", *DEAL[5:]], ["#"]))
    assert [foul.rule for foul in reading.fouls()] == [Rule.COLOUR]
    doubted = replace(reading.columns[0], has_its_kind=False)
    assert replace(reading, columns=(doubted, *reading.columns[1:])).fouls() == []


def test_a_lone_card_that_may_be_waste_or_foundation_accuses_nobody():
    # As a foundation, the 7 of clubs would hold the 4 that lies in a column.
    for x in np.arange(0, 8, 0.65):
        assert read([*table(DEAL), pile("7C", x, ABOVE)]).fouls() == []


@pytest.mark.parametrize(("step", "is_tight"), [(0.12, True), (0.16, True), (0.3, False)])
def test_tight_fans_get_advice(step, is_tight):
    reading = read(table(["KS QH JS TH 9C 8D 7S", *DEAL[1:]], ["#"], step))
    assert (Flaw.TIGHT in reading.flaws, reading.sure) == (is_tight, not is_tight)


def test_the_stated_chance_holds_on_arrangements_that_were_not_trained_on():
    chance, confident = Chance("test"), []
    for _ in range(300):
        piles = any_game(chance)
        if (found := arranged(seen := see(chance, piles))) and found.chance > 0.98:
            confident.append(all(given == true for given, true in parts(piles, seen, found)))
    assert len(confident) > 150 and np.mean(confident) > 0.98


@pytest.mark.parametrize("left", ["5S", "9H 8S 7D"])
def test_four_kings_are_no_finish_while_other_cards_lie_about(left):
    kings = [pile(name, PITCH * n, 0) for n, name in enumerate(["KS", "KH", "KD", "KC"])]
    judged = judge_reading(read([*kings, tuple(replace(card, angle=0.3) for card in pile(left, 2.1, 2.4))]))
    assert not judged.passed and "52 of the 52" not in Words("en", STANDARD).judgement(judged)


def test_poker_is_no_table():
    middle = [pile(name, 1.2 * n, 0) for n, name in enumerate(["KS", "7D", "2C", "JH", "9S"])]
    hands = [pile(text, x, 2.6, (0.45, 0)) for text, x in [("AH QD", -1), ("4C 4S", 2.2), ("TD 8H", 5.4)]]
    with pytest.raises(NoTableError):
        read([*middle, *hands, pile("#", -2, 0)])


def test_golf_is_no_table():
    cards = [str(card) for card in Chance(2).sample(DECK, 36)]
    with pytest.raises(NoTableError):
        read(table([" ".join(cards[n:35:7]) for n in range(7)], ["#", cards[35]]))


def test_the_first_card_of_a_deal_beside_the_stock_is_no_table():
    with pytest.raises(NoTableError):
        read([pile("#", 0, 0), pile("KD", 1.4, 0.2)])


def test_where_nothing_is_fanned_the_player_is_taken_to_sit_by_the_camera():
    below = [pile(name, PITCH * n, 1.9) for name, n in (("QS", 0), ("AC", 5), ("AD", 6))]
    reading = read(table(faces(DEAL)) + below)
    assert columns_of(reading) == faces(DEAL) and not reading.sure


@pytest.mark.parametrize("seed", range(4))
def test_aces_up_is_no_table(seed):
    cards = [str(card) for card in Chance(seed).sample(DECK, 18)]
    with pytest.raises(NoTableError):
        read(table([" ".join(cards[n::4]) for n in range(4)], ["#"]))


def test_a_faint_card_that_looks_like_one_that_was_overlooked_is_no_swap():
    suits = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "SHDC"]
    reading = read([pile(text.replace("3C ", ""), PITCH * n, 0) for n, text in enumerate(suits)])
    ace, three = Card.parse("AC"), Card.parse("3C")
    faint = {"chances": naming(ace.number, 0.5, three.number), "looks": naming(three.number, 0.05, ace.number)}
    judged = judge_reading(reading.with_faces(lambda face: replace(face, **faint) if face.card == ace else face))
    assert judged.misplaced == ()


def test_a_card_that_its_foundation_has_passed_is_said_to_lie_elsewhere():
    reading = read(table(DEAL, ["#", "", "", "3S", "2H", "AD", "7C"]))
    said = Words("en", STANDARD).judgement(judge_reading(reading))
    assert "The 7 of clubs lies on a foundation, but the 4 of clubs lies elsewhere" in said


def test_two_columns_beside_low_foundations_are_refused_since_no_deck_adds_up_to_them():
    with pytest.raises(NoTableError):
        read(table(["KS QH", "KH"], ["", "", "", "3S", "2H", "AD", "2C"]))


def test_two_columns_beside_high_foundations_are_the_end_of_a_game():
    assert len(read(table(["KS QH", "KH"], ["", "", "", "QS", "JH", "KD", "KC"])).foundations) == 4


@pytest.mark.parametrize("first", [0, 1, 2])
def test_aces_up_is_refused(first):
    with pytest.raises(NoTableError):
        read(table([""] * first + ["KC", "9H AS TD", "3S 3C 5C", "8H KH AC 3H 6H"], ["#", "4D"]))


def test_four_runs_from_king_to_ace_are_columns():
    runs = [
        " ".join(rank + suits[n % 2] for n, rank in enumerate("KQJT98765432A")) for suits in ("SH", "HS", "CD", "DC")
    ]
    reading = read(table(runs))
    assert (list(filter(None, columns_of(reading))), reading.foundations) == (runs, ())
    assert judge_reading(reading).verdict == "unfinished"


def test_no_empty_column_is_put_between_two_that_lie_side_by_side():
    columns = columns_of(read(table(["KS", "KH", "KD", "KC"], ["", "", "", "QS", "QH", "QD", "QC"])))
    assert "KS KH KD KC" in " ".join(column or "-" for column in columns)


@pytest.mark.parametrize("run", ["TS 8S 7D", "KS 6D", "KS 7C 6D"])
def test_a_run_that_may_be_pushed_together_is_no_foul(run):
    reading = read(table([run, *DEAL[1:]], ["#"]))
    assert (reading.sure, reading.fouls(), reading.flaws) == (False, [], (Flaw.TIGHT,))


def test_a_six_on_a_nine_with_no_room_between_is_a_foul():
    assert [foul.rule for foul in read(table(["9H 6C", "# 5S 4H", *DEAL[2:]], ["#"])).fouls()] == ["rank"]


def test_a_card_far_above_the_one_beneath_is_no_run_that_was_pushed_together():
    assert [foul.rule for foul in read(table(["3D TS", *DEAL[1:]], ["#"])).fouls()] == ["rank"]


def test_foundations_may_lie_crosswise():
    across = [(Laid(Card.parse(top).number, 3.3 + 1.7 * n, ABOVE, math.pi / 2),) for n, top in enumerate(["AH", "2S"])]
    reading = read([*table(DEAL, ["#", "9C"]), *across])
    assert ([str(top) for top in reading.table.foundations], reading.sure) == (["AH", "2S"], True)


def test_four_kings_and_a_seven_in_a_row_are_a_poker_hand():
    with pytest.raises(NoTableError):
        read(table(["KS", "KH", "KD", "KC", "7H"]))


def test_a_finish_that_is_spread_in_uneven_rows_is_not_taken_for_spider():
    stretches = ["A 2 3 4", "5 6 7 8", "9 T J Q K"]
    rows = [
        pile(" ".join(rank + suit for rank in ranks.split()[:: -1 if n else 1]), 2.6 * n, 1.9 * row, (0.55, 0.01))
        for row, suit in enumerate("SHDC")
        for n, ranks in enumerate(stretches)
    ]
    assert not shows_spider(spread(rows))


def test_a_knave_that_is_read_as_a_second_king_breaks_no_finish():
    suits = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "SHDC"]
    assert judge_reading(read(table([suits[0].replace("JS", "KS"), *suits[1:]]))).verdict == "finished"


def test_where_the_whole_deck_shows_nothing_lies_face_down_or_is_cut_off():
    laid = spread(table(["KS", "KH", "KD", "KC"], ["QS", "QH", "QD", "QC"]))
    reading = read_table(replace(laid, to_frame=similarity(50, 0, 40, 600), size=(280, 1200)))
    assert {column.down for column in reading.columns} == {0} and Flaw.CUT_OFF not in reading.flaws
    assert judge_reading(replace(reading, flaws=(Flaw.UNCLEAR_PILES,))).flaws == ()


def test_a_faint_card_in_a_run_does_not_make_klondike_a_freecell():
    laid = spread(table(["KS QH JS", "KH QS JH", "KD QC JD", "KC QD JC"], ["TS", "TH", "TD", "TC"]))
    queen = Card.parse("QH").number
    cards = [replace(card, chances=naming(queen, 0.85)) if card.likeliest == queen else card for card in laid.cards]
    assert not shows_freecell(replace(laid, cards=cards))


@pytest.mark.parametrize(("place", "verdict"), [((0, 5.8), "unfinished"), ((PITCH, 0), "broken")])
def test_a_king_at_the_head_of_another_fan_is_excused_only_at_the_end_of_its_own(place, verdict):
    spades, hearts, diamonds, clubs = SUITS
    fans = [pile(spades.removesuffix(" KS"), 0, 0), pile(f"KS {hearts}", *place)]
    assert judge_reading(read([*fans, pile(diamonds, 2 * PITCH, 0), pile(clubs, 3 * PITCH, 0)])).verdict == verdict


@pytest.mark.parametrize(("laid", "missing"), [("6S * 8S", ("7S",)), ("6S * 7S 8S", ())])
def test_a_joker_in_a_fan_stands_in_for_no_card(laid, missing):
    judged = judge_reading(read_table(in_rows([text.replace("6S 7S 8S", laid) for text in SUITS])))
    assert (judged.verdict, tuple(map(str, judged.missing))) == ("broken" if missing else "finished", missing)


def test_a_swap_between_suits_shows_where_the_cards_lie_apart():
    rows = [text.replace("8H", "x").replace("8D", "8H").replace("x", "8D") for text in SUITS]
    judged = judge_reading(read_table(in_rows(rows, 1.2)))
    assert (judged.verdict, set(map(str, judged.misplaced))) == ("broken", {"8H", "8D"})


def test_corners_that_peek_out_of_two_squared_suits_break_no_finish():
    kings = [pile("KH", 0, 0), pile("QH JS KS", 1.3, 0, (0.3, 0)), pile("KD", 3.3, 0), pile("KC", 4.6, 0)]
    assert judge_reading(read(kings)).verdict == "finished"


def test_spare_cards_that_are_fanned_far_from_the_stock_are_no_waste():
    reading = read([*table(DEAL, ["#"]), pile("QS 9D 2S 4S 5D 3D", -1.5, 5.5, (0.4, 0))])
    assert (columns_of(reading), reading.waste.cards, reading.sure) == (faces(DEAL), (), False)


def test_a_late_game_is_not_numbered_past_the_edge_of_the_picture():
    laid = spread(table(["KC QD", "KS QH JS", "KD QC JD", "KH QS"], ["9C", "TH", "8D", "9S"]))
    reading = read_table(replace(laid, to_frame=similarity(50, 0, 110, 200), size=(700, 600)))
    assert all(column.faces for column in reading.columns[1:4]) and Flaw.CUT_OFF not in reading.flaws
