"""Pyramid and Spider through the command line and Python."""

import json
import random
from contextlib import closing

import cv2
import pytest

import kabal as package
from kabal.games import GAMES, parse_table
from kabal.referee.events import Fouled, Found, Moved
from kabal.referee.proof import Proof
from kabal.rules import DECK, pyramid
from kabal.storage.games import GameFile
from tests.referee.playing import AtTheTable
from tests.support import FIXTURES, kabal
from training.fixtures import Studio
from training.games.beats import flat
from training.games.plain.demos import DEALS
from training.scenes.layout import Laid

each_game = pytest.mark.parametrize("game", ["pyramid", "spider"])


def photo_of(game, path, moves=0):
    table = AtTheTable(f"game: {game} / {DEALS[game]}", is_laid=False)
    table.player.lay_out()
    for move in table.player.plan()[:moves]:
        table.player.record(move)
    cv2.imwrite(str(path), Studio().shot(flat(table.top.lying)).picture(flat(table.top.lying)))
    return table.player.table


@pytest.mark.parametrize("stock", ["", "/ stock: ?", "/ stock: +"])
def test_a_spider_whose_stock_is_not_counted_has_the_rows_that_its_columns_leave(stock):
    dealt = " / ".join(f"{n + 1}: [{4 + (n < 4)}] {2 + n // 4 * 2}{'SHDC'[n % 4]}" for n in range(10))
    assert package.hint(dealt + stock, game="spider")["move"] == "deal"


def test_a_pyramids_pair_that_no_other_card_needs_is_not_kept_back():
    assert package.hint("1: 5S / 2: 7S - / turned: 6D / stock: 2 / pass: 3", game="pyramid")["move"] == "6D+7S"
    assert "come out" in package.hint("1: 5S / turned: 8D", game="pyramid")["why"]


@pytest.mark.parametrize(
    ("typed", "plainly"),
    [
        ("game: freecell / deal: #617", "game: freecell / deal: 617"),
        ("Spider (Sunday)\n1: 7D\nstock: 0", "game: spider / 1: 7D / stock: 0"),
        ("FreeCell #617\r\n", "game: freecell / deal: 617"),
        ("free cell nr. 11 982", "game: freecell / deal: 11982"),
        ("game: free cell\ndeal: 11,982", "game: freecell / deal: 11982"),
        ("Game night\ngame: spider\n1: 7D\nstock: 0", "game: spider / 1: 7D / stock: 0"),
        ("FreeCell\n1: KS\ncells: KH - - -", "game: freecell / 1: KS / cells: KH"),
        ("Spider\n1: 7D / 2: 8D / removed: 7 / stock: 0", "game: spider / 1: 7D / 2: 8D / stock: 0"),
    ],
)
def test_a_table_is_read_as_people_type_it(typed, plainly):
    assert parse_table(typed) == parse_table(plainly)


@pytest.mark.parametrize(("typed", "cure"), [("deal: 617", "game: freecell"), ("game: yukon / 1: KS", "spider")])
def test_a_game_that_is_not_named_or_not_known_is_told_the_cure(typed, cure):
    with pytest.raises(package.KabalError, match=cure):
        package.hint(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1: KS / 2: KD KH / 4: 6H 7S", "Row 3 lacks"),
        ("1: 5S / 2: - KH / 3: KD 6H 7S", "Row 2 lacks"),
    ],
)
def test_a_pyramid_that_cannot_lie_so_is_refused(typed, cause):
    with pytest.raises(package.KabalError, match=cause):
        package.hint(typed, game="pyramid")


@pytest.mark.parametrize(("title", "suits"), [("Spider (2 suits)", 2), ("Edderkopp (én farge)", 1)])
def test_a_title_that_names_the_suits_must_agree_with_the_rules(title, suits):
    typed = f"{title}\n1: 8H 7D\n2: 9S"
    assert package.check_move(typed, "1:8H>2", rules=package.SpiderRules(suits=suits)) is None
    with pytest.raises(package.KabalError, match=f"give --suits {suits}"):
        package.check_move(typed, "1:8H>2")


def test_a_language_that_is_not_known_is_told_the_cure():
    with pytest.raises(package.KabalError, match="nb for Norwegian"):
        package.hint("1: KS", lang="no")


def test_a_card_cannot_be_paired_with_itself():
    with pytest.raises(package.KabalError, match="not a move"):
        package.check_move("1: 6H", "6H+6H", game="pyramid")


@each_game
def test_a_table_is_solved_and_its_line_replays(game):
    kind, table, rules = parse_table(DEALS[game], game)
    (found,) = kabal("solve", "-", "--json", stdin=json.dumps(table.to_json())).lines
    assert Proof(table, tuple(map(kind.parse_move, found["moves"]))).wins(rules)


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("pyramide", "rad 1: KS\nrad 2: 6H 7S\nsnudd: 2D", "Fjern hjerter 6 og spar 7. Da blir spar konge fri."),
        (
            "edderkopp",
            "1: [2] 7D\n2: 8D",
            "Flytt ruter 7 fra kolonne 1 til kolonne 2. Da kan et kort snus i kolonne 1.",
        ),
    ],
)
def test_a_hint_for_a_file_in_norwegian(tmp_path, name, typed, said):
    (tmp_path / "bord.txt").write_text(f"spill: {name}\n{typed}\n", "utf-16")
    assert kabal("hint", tmp_path / "bord.txt", "--lang", "nb").stdout.startswith(said)


@pytest.mark.parametrize(
    ("arguments", "table", "words"),
    [
        (("hint", "-", "--game", "pyramid", "--suits", 2), "1: KS", "--suits is no rule of Pyramid"),
        (("hint", "-", "--game", "spider", "--passes", 2), "1: KS", "--passes is no rule of Spider"),
        (("hint", "-", "--clear-all"), "1: KS", "--clear-all is no rule of Klondike"),
        (("hint", "-", "--game", "spider"), "1: KS KS KS", "too many times"),
        (("hint", "-", "--game", "spider", "--suits", 1), "1: K Q J 10", "“K” is not a card"),
        (("hint", "-", "--suits", 3, "--lang", "nb"), "", "--suits kan ikke ha den verdien: oppgi en av 1, 2, 4"),
        (("--lang=nb", "hint", "-", "--cells", 9), "", "--cells kan ikke ha den verdien"),
        (("hint", "-", "--farger", "--lang", "nb"), "", "--farger finnes ikke"),
        (("hint", "--lang", "nb"), "", "mangler"),
        (("hint", "-", "--game", "pyramid"), "8: KS", "the pyramid has seven"),
        (("hint", "-", "--game", "pyramid"), "1: KS / pass: 4", "on pass 4"),
        (("hint", "-", "--game", "spider"), "1: KS / stock: 15", "ten at a time"),
        (("hint", "-", "--game", "pyramid"), "1: KS / stock: 30", "leaves only 24"),
        (("hint", "-", "--game", "pyramid"), "1: KS / turned: 8D 2C", "one card at most"),
        (("hint", "-", "--game", "freecell"), "deal: 9999999999", "There is no deal 9999999999"),
        (("verify", GAMES["pyramid"].demo, "--cells", 3), "", "shows Pyramid"),
        (("hint", "-", "--game", "freecell"), "deal: 0", "There is no deal 0"),
        (("hint", "-", "--game", "freecell"), "1: KS QH / f: QS JH KD QC", "the king of hearts and the king of clubs"),
        (("solve", "-", "--game", "pyramid"), "1: KS / stock: 5", "must name every card"),
        (("solve", "-", "--game", "spider"), "1: KS QS", "no whole runs of 13"),
        (("read", FIXTURES / "deal.jpg", "--game", "pyramid"), "", "No Pyramid was found"),
    ],
)
def test_what_does_not_fit_the_game_gets_one_line(arguments, table, words):
    done = kabal(*arguments, stdin=table)
    assert done.returncode == 2 and words in done.stderr.splitlines()[-1]


@each_game
@pytest.mark.parametrize("moves", [0, 14])
def test_a_photo_shows_its_game_and_is_read_advised_on_and_judged(tmp_path, game, moves):
    table = photo_of(game, photo := tmp_path / "table.png", moves)
    (reading,) = kabal("read", photo, "--json", "--annotate", tmp_path).lines
    true = table.as_seen().to_json() if game == "spider" else table.to_json()
    assert all(
        reading[name] == true[name] for name in {"pyramid": ["game", "rows"], "spider": ["columns", "stock"]}[game]
    )
    move = kabal("hint", photo, "--json").lines[0]["move"]
    assert package.check_move(reading, move) is None and package.hint(reading)["move"] == move
    assert kabal("verify", photo, "--json").lines[0]["verdict"] == "unfinished"
    assert "♥" in kabal("read", photo).stdout


def test_eight_runs_that_are_fanned_out_are_a_finished_spider(tmp_path):
    laid = [Laid(13 * (n % 4) + 12 - depth, 1.3 * n, 0.42 * depth) for n in range(8) for depth in range(13)]
    cv2.imwrite(str(photo := tmp_path / "won.png"), Studio().shot(laid).picture(laid))
    assert kabal("verify", photo, "--json").lines[0]["verdict"] == "finished"


@pytest.mark.parametrize(
    ("runs", "cards", "said"), [(7, 13, "Unfinished: only 7 of the eight runs"), (8, 1, "Finished: the table shows")]
)
def test_a_spider_finish_that_does_not_show_whole_says_what_to_fan_out(tmp_path, runs, cards, said):
    laid = [Laid(13 * (n % 4) + 12 - depth, 1.3 * n, 0.42 * depth) for n in range(runs) for depth in range(cards)]
    cv2.imwrite(str(photo := tmp_path / "won.png"), Studio().shot(laid).picture(laid))
    why = kabal("verify", photo, "--json", "--lang", "en").lines[0]["why"]
    assert why.startswith(said) and "fan " in why.lower() and "numbers" not in why


def test_a_pyramid_that_is_typed_without_a_stock_still_has_one():
    assert package.hint("1: 5S / 2: 6H – / turned: 2D", game="Pyramid")["move"] == "draw"


def test_in_python_a_game_that_clashes_with_the_rules_is_refused_by_name():
    with pytest.raises(package.KabalError, match="those of Spider, and not of FreeCell"):
        package.hint("deal: 1", game="freecell", rules=package.SpiderRules())


def test_the_review_of_a_game_that_was_won_by_a_foul_says_so():
    _, table, rules = parse_table("game: freecell / 1: QS KS / foundations: JS KH KD KC")
    dug, last = map(GAMES["freecell"].parse_move, ("QS>F", "KS>F"))
    cheated = table.without((dug.card,)).laying((dug.card,), dug.place)
    events = [Found(table, new_game=True), Fouled(table.foul(dug), dug, cheated), Moved(last, cheated.force(last))]
    with closing(GameFile()) as file:
        file.add(events, rules, {})
    (review,) = kabal("review", "last", "--json", "--lang", "en").lines
    assert not review["won"] and "a foul stands" in review["why"]


def test_a_spider_finish_with_two_cards_swapped_names_them(tmp_path):
    ranks = [[12, 11, 10, 9, 7, 8, *range(6, -1, -1)], *[list(range(12, -1, -1))] * 7]
    laid = [Laid(13 * (n % 4) + rank, 1.3 * n, 0.42 * y) for n in range(8) for y, rank in enumerate(ranks[n])]
    cv2.imwrite(str(photo := tmp_path / "swapped.png"), Studio().shot(laid).picture(laid))
    assert "Misplaced: the 8 of spades and the 9 of spades" in kabal("verify", photo, "--lang", "en").stdout


def test_runs_that_are_fanned_from_the_ace_hold_no_misplaced_card():
    done = kabal("verify", FIXTURES / "fanned.jpg", "--game", "spider")
    assert done.stdout == "Unfinished: 52 of the 104 cards are left.\n"


@pytest.mark.parametrize(("game", "move"), [("freecell", "8S>1"), ("freecell", "5D>C"), ("spider", "1:8S>1")])
def test_a_move_to_where_the_card_lies_is_no_move(game, move):
    with pytest.raises(package.KabalError, match="lies there already"):
        package.check_move("1: 9H 8S" + " / cells: 5D" * (game == "freecell"), move, game=game)


def test_in_python_the_game_follows_from_the_rules():
    assert package.check_move("1: 9H 8D / 2: TS", "1:9H>2", rules=package.SpiderRules(suits=2)) is None
    assert package.check_move("1: 9H 8D / 2: TS", "1:9H>2", game="spider")["rule"] == "run"
    assert (
        package.check_move("1: KS / w: 2D / stock: 0", "redeal", rules=package.PyramidRules(passes=1))["rule"]
        == "passes"
    )


@each_game
def test_the_demo_is_told_for_its_game_followed_saved_and_verified(game):
    events = kabal("watch", GAMES[game].demo, "--json", "--no-hints").lines
    told = [event["event"] for event in events if event["event"] not in ("move", "turned", "correction")]
    assert told == ["table", "foul", "mended", "won", "end"] and events[-1]["verdict"] == "verified"
    kind, deal, rules = parse_table(events[-1]["deal"])
    assert Proof(deal, tuple(map(kind.parse_move, events[-1]["moves"]))).wins(rules) and kind.name == game
    assert kabal("verify", events[-1]["game"], "--json").lines[0]["verdict"] == "verified"


@pytest.mark.parametrize("game", ["freecell", "pyramid", "spider"])
def test_a_game_that_was_saved_in_format_2_opens_whole(game):
    (judged,) = kabal("verify", FIXTURES / f"game-format-2-{game}.jsonl", "--json").lines
    assert judged["verdict"] == "unfinished" and [foul["mended"] for foul in judged["fouls"]] == [True]


def save(table, rules, moves, seen):
    file = GameFile()
    file.add([Found(seen(table), new_game=True)], rules, {})
    for move in moves(table):
        file.add([Moved(move, seen(table := table.play(move, rules)))], rules, {})
    file.close()


def test_a_pyramids_review_uses_the_cards_that_showed_later():
    def greedily(table):
        while move := next(table.moves(), None):
            yield move
            table = table.play(move)

    def seen(table):
        unseen = table.pass_number == 1
        return (
            pyramid.Table(table.places, table.turned, table.waste, (None,) * len(table.stock))
            if unseen and not table.removed
            else table
        )

    deals = (pyramid.Table.deal(random.Random(seed).sample(DECK, 52)) for seed in range(20))
    lost = next(
        d
        for d in deals
        if GAMES["pyramid"].solve(d, pyramid.STANDARD, 5).winnable
        and not Proof(d, tuple(greedily(d))).wins(pyramid.STANDARD)
    )
    save(lost, pyramid.STANDARD, greedily, seen)
    (review,) = kabal("review", "last", "--json").lines
    assert (review["winnable"], review["still_winnable"], review["never_seen"]) == (1, 0, 0) and review["lost_at"]


def test_a_spiders_review_deals_the_unseen_cards_by_chance():
    _, table, rules = parse_table(DEALS["spider"], "spider", lambda _: package.SpiderRules(suits=1))
    save(table, rules, lambda deal: [next(deal.moves(rules))], lambda now: now.as_seen())
    (review,) = kabal("review", "last", "--json").lines
    assert (review["winnable"], review["never_seen"], review["lost_at"]) == (1, 93, None)


def test_a_spiders_hint_names_every_card_that_waits_to_be_turned():
    done = kabal("hint", "-", "--game", "spider", "--lang", "en", stdin="1: [2] / 2: 7D / 5: [1] / stock: 10")
    assert "columns 1 and 5" in done.stdout


def test_four_squared_runs_are_half_a_spider():
    answer = json.loads(kabal("verify", FIXTURES / "won.jpg", "--game", "spider", "--json", "--lang", "en").stdout)
    assert answer["verdict"] == "unfinished" and "only 4 of the eight runs" in answer["why"]


def verified_runs(path, runs):
    laid = [Laid(card, 1.3 * n, 0.42 * depth) for n, run in enumerate(runs) for depth, card in enumerate(run)]
    cv2.imwrite(str(path), Studio().shot(laid).picture(laid))
    return kabal("verify", path, "--json", "--lang", "en").lines[0]


@pytest.mark.parametrize("top", [12, 0], ids=["kings", "aces"])
def test_a_spider_finish_may_have_some_runs_squared(tmp_path, top):
    fanned, squared = [range(13 * n + 12, 13 * n - 1, -1) for n in range(4)], [[13 * n + top] for n in range(4)]
    answer = verified_runs(tmp_path / "won.png", fanned + squared)
    assert answer["verdict"] == "finished" and "squared runs were not seen" in answer["why"]


def test_a_card_in_the_run_of_another_suit_is_named(tmp_path):
    runs = [list(range(13 * (n % 4) + 12, 13 * (n % 4) - 1, -1)) for n in range(8)]
    runs[0][5], runs[1][5] = runs[1][5], runs[0][5]
    assert "Misplaced: the 8 of hearts and the 8 of spades" in verified_runs(tmp_path / "swapped.png", runs)["why"]


def test_a_spider_that_does_not_add_up_is_not_called_stuck():
    typed = " / ".join(f"{n + 1}: {2 + n // 4 * 2}{'SHDC'[n % 4]}" for n in range(10))
    assert "do not add up" in kabal("hint", "-", "--game", "spider", "--lang", "en", stdin=typed).stdout


def test_a_win_in_one_move_is_said_in_the_singular():
    typed = "game: freecell / 1: KS / f: QS KH KD KC"
    assert "in 1 move: KS>F" in kabal("solve", "-", "--lang", "en", stdin=typed).stdout
