"""After a loss and before a deal: the hidden cards, a second try, and a cut that wins."""

from dataclasses import replace
from itertools import accumulate
from random import Random

from playwright.sync_api import expect

from kabal.cutting import winning_cut
from kabal.games import KLONDIKE
from kabal.page import history
from kabal.referee.events import Corrected, Found, Moved, Stuck, Turned, Undone, Won
from kabal.rules import DECK
from kabal.rules.klondike import DRAW, STANDARD, Move, Table
from kabal.rules.klondike.typed import from_text
from kabal.solver.klondike.knowledge import as_seen, unnamed_cards, with_names
from kabal.storage.games import latest_game, load_game
from tests.page.driving import drawn, filmed, in_chromium, kind, press, save, says, show, spoken
from tests.support import cards, kabal
from training.chance import Chance
from training.fixtures import Studio
from training.scenes.layout import Laid, deck_in_rows

pytestmark = in_chromium
ENDING = from_text(
    "1: JD / 2: [KS] TH / 3: [JC 9C] QH / 4: [KD KC] TS / 5: [QC QS] TC / 6: [JS KH JH] QD / 7: [9S 9H 9D] TD"
    " / f: 8S 8H 8D 8C / s: 0"
)
LOSING = [Move.parse("TC>1"), Move.parse("JD>5")]


def photo(laid):
    return Studio().shot(laid).picture(laid)


def turned_over(table):
    """The face-up cards have been slid clear, and each pile that lay beneath them turned over and fanned."""
    return [
        Laid(card.number, 1.3 * number, first + 0.42 * depth)
        for number, (down, up) in enumerate(table.columns)
        for first, pile in ((0, down[::-1]), (2.6, up))
        for depth, card in enumerate(pile)
    ]


def test_the_hidden_cards_are_read_and_the_game_is_tried_again_from_before_its_losing_move(page):
    tables = list(accumulate(LOSING, Table.play, initial=ENDING))
    lost = save(as_seen(ENDING), *map(Moved, LOSING, map(as_seen, tables[1:])), Stuck())
    show(page, filmed(tables[2]))
    page.evaluate("(game) => import('./camera.js').then((camera) => camera.startFilming({game}))", lost.name)
    press(page, "Could it have been won?")
    says(page, "aside", "I see 0 of 12.")
    show(page, photo(turned_over(tables[2])))
    says(page, "sentence", "It could have been won.")
    says(page, "because", "It was bad luck. The win was there until move 1")
    assert load_game(lost).table == tables[2]

    press(page, "Try again from here")
    says(page, "sentence", "as they lay at the end")
    show(page, filmed(tables[2]))
    says(page, "sentence", "Put the jack of diamonds back in column 1, with the cards on it.")
    show(page, filmed(tables[2].force(Move.parse("TC>1"))))
    says(page, "sentence", "That is not how it lay.")
    show(page, filmed(tables[1]))
    says(page, "sentence", "Turn the top card of column 5 face down. Put the 10 of clubs back in column 5.")
    show(page, filmed(ENDING))
    says(page, "remark", "This is your second try.")
    show(page, filmed(ENDING.play(Move.parse("TS>1"))))
    expect(drawn(page, "KC")).to_be_visible()
    again = load_game(latest_game())
    began = again.events[0].time
    assert again.events[0] == Found(as_seen(ENDING), new_game=True, again=True, time=began) and again.moves == 1
    assert 0 < began < again.events[1].time
    assert "It was a second try." in kabal("verify", latest_game(), "--json").lines[0]["why"]
    assert history.list_games()["played"] == 1 and "It could have been won." in spoken(page)


def test_a_spread_deck_is_cut_for_a_deal_that_can_be_won(page):
    deck = Random(18).sample(DECK, 52)
    cut = winning_cut(deck, STANDARD)
    show(page, photo(deck_in_rows(Chance(2), [card.number for card in deck[:-1]], Studio().deck.aspect)))
    page.locator("#winnable").click()
    says(page, "aside", "I see 51 of 52 cards.")
    show(page, photo(deck_in_rows(Chance(2), [card.number for card in deck], Studio().deck.aspect)))
    says(page, "because", "Move the top card to the bottom.")
    assert (
        cut.cards == 1 and page.locator("#picture.veiled").count() and not page.locator("#drawing [data-card]").count()
    )
    show(page, filmed(KLONDIKE.dealt(deck, STANDARD)))
    says(page, "remark", "This is not the deal that I worked out")
    show(page, filmed(KLONDIKE.dealt([*deck[1:], deck[0]], STANDARD)))
    says(page, "remark", "This kabal can come out.")
    kind(page, "hint")
    assert load_game(latest_game()).table.loose_cards().count(None) == 45


def test_a_cut_holds_only_for_its_own_order_and_rules(page):
    def spread(deck):
        show(page, photo(deck_in_rows(Chance(2), [card.number for card in deck], Studio().deck.aspect)))

    spread(deck := Random(18).sample(DECK, 52))
    page.locator("#winnable").click()
    says(page, "because", "Move the top card to the bottom.")
    spread([*deck[1:], deck[0]])
    says(page, "because", "Do not cut.")
    show(page, filmed(ENDING))
    page.evaluate("import('./server.js').then((server) => server.ask('settings', {rules: {draw: 3}}))")
    says(page, "sentence", "Shuffle, and spread the deck")


def test_a_stuck_game_did_not_come_out_though_an_idle_move_followed():
    stuck = ENDING.play(LOSING[0])
    save(as_seen(ENDING), Moved(LOSING[0], as_seen(stuck)), Stuck(), Moved(LOSING[1], as_seen(stuck.play(LOSING[1]))))
    assert history.list_games()["games"][0]["outcome"] == "stuck"


def test_a_game_that_was_left_at_a_proven_loss_did_not_come_out(page):
    lost = from_text("1: [3] JS / 2: KS / 3: KH / 4: KD / 6: QS / 5: KC / f: 9S JH JD QC / s: 0")
    path = save(lost.force(Move.parse("QS>3")), "QS>4")
    assert history.list_games()["games"][0]["outcome"] == "unfinished"
    show(page, filmed(load_game(path).table))
    page.evaluate("(game) => import('./camera.js').then((camera) => camera.startFilming({game}))", path.name)
    says(page, "sentence", "will not come out")
    assert history.list_games()["games"][0]["outcome"] == "stuck" and not load_game(path).is_stuck
    [verdict] = kabal("verify", path, "--json").lines
    assert verdict["verdict"] == "unfinished" and "did not come out" in verdict["why"]
    show(page, filmed(load_game(path).table.play(Move.parse("KC>F"))))
    says(page, "sentence", "is stuck")
    assert (spoken(page).count("will not come out"), spoken(page).count("is stuck")) == (1, 0)


def test_a_replayed_move_has_the_table_that_its_hint_had():
    before = from_text("1: KS / 2: QS / f: 9S KH KD KC / s: 2")
    after = before.force(Move.parse("KS>3"))
    later = replace(after, stock=cards("TS JS"))
    path = save(before, "KS>3", Corrected(later), Moved(DRAW, later.play(DRAW)))
    assert history.replay(path, "en")["steps"][1]["table"] == after.to_json()


def test_the_list_counts_a_win_as_the_verdict_does():
    last, move = from_text("1: KS / f: QS KH KD KC / s: 0"), Move.parse("KS>F")
    before = from_text("1: KS / 2: QS / f: JS KH KD KC / s: 0")
    for path, outcome in (
        (save(last, "KS>F", Won(), Undone(move, last)), "unfinished"),
        (save(before, "QS>F", Won(unseen=True), Undone(Move.parse("QS>F"), before)), "won"),
    ):
        listed = next(game for game in history.list_games()["games"] if game["name"] == path.name)
        assert (listed["outcome"], load_game(path).is_won) == (outcome, outcome == "won")


def test_a_second_try_of_a_past_game_does_not_hint_at_the_move_that_lost_it(page, address):
    seen = as_seen(ENDING)
    hinted = KLONDIKE.advise(seen, STANDARD).move
    dealings = (with_names(seen, iter(Random(n).sample(unnamed_cards(seen), 13))) for n in range(200))
    unlucky = next(
        one for one in dealings if [KLONDIKE.solve(t, STANDARD, 1).winnable for t in (one, one.play(hinted))] == [1, 0]
    )
    path = save(seen, Moved(hinted, as_seen(last := unlucky.play(hinted))), Turned(last))
    show(page, filmed(last))
    page.goto(f"{address}#game/{path.name}")
    says(page, "review", "It was bad luck.")
    press(page, "Try again from here")
    says(page, "sentence", "back in column")
    show(page, filmed(unlucky))
    says(page, "sentence", "Do not repeat last time's move")
