"""The hidden cards, the way back and the cut, in all four games."""

from random import Random

import cv2
import pytest

from kabal.cutting import winning_cut
from kabal.games import GAMES, KLONDIKE, parse_table
from kabal.page.errands.errand import Sight
from kabal.page.errands.rewinding import Rewinding
from kabal.referee.events import Corrected, Found, Moved
from kabal.referee.record import Record
from kabal.revealing import hidden_in, revealed
from kabal.rules import DECK
from kabal.rules.klondike import STANDARD, STRICT
from kabal.rules.pyramid import PyramidRules
from kabal.vision.cards.fans import as_cards_of, fans_in, in_reading_order
from kabal.wording import Words
from tests.support import SHARED, cards
from training.fixtures import Studio
from training.scenes.layout import Laid
from training.scenes.shot import Camera


def test_klondike_is_dealt_row_by_row():
    deal = KLONDIKE.dealt(DECK, STANDARD)
    assert [column.up[0] for column in deal.columns] == [DECK[n] for n in (0, 7, 13, 18, 22, 25, 27)]
    assert deal.columns[2].down == (DECK[2], DECK[8]) and deal.stock == tuple(DECK[28:])


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("rules", [STRICT, PyramidRules(passes=1)], ids=["klondike", "pyramid"])
def test_the_smallest_cut_that_wins_is_found(rules):
    deck, kind = Random(4).sample(DECK, 52), GAMES[rules.game]
    cut = winning_cut(deck, rules)
    deals = [kind.dealt(deck[n:] + deck[:n], rules) for n in range(cut.cards + 1)]
    assert cut.cards and [bool(kind.solve(deal, rules, 5).winnable) for deal in deals] == [False] * cut.cards + [True]


@pytest.mark.skipif(not (SHARED / "tables").is_dir(), reason="the real photos are not here")
def test_real_rows_are_read_in_their_order_from_either_side(reader):
    picture = cv2.imread(str(SHARED / "tables/loose/04.jpg"))
    rows = cards("8H 6S 3C KD KS QC 7H JC 4D AS TC TH JH KC 5S 8C 7S 6C 9S AC 9H 7C QH 3D 8D")
    for view in (picture, cv2.rotate(picture, cv2.ROTATE_180)):
        assert as_cards_of(in_reading_order(fans_in(reader.read(view))), DECK) == list(rows)


def fanned(reader, *piles, step=(0, 0.42), turn=0):
    laid = [
        Laid(card.number, 1.4 * number + step[0] * depth, step[1] * depth)
        for number, pile in enumerate(piles)
        for depth, card in enumerate(cards(pile))
    ]
    return reader.read(Studio().shot([*laid, Laid(0, 6, 3)], Camera(tilt=15, turn=turn, plain=True)).picture(laid))


@pytest.mark.parametrize("turn", [0, 180])
def test_hidden_cards_are_named_only_when_every_pile_shows_whole(reader, turn):
    _, table, rules = parse_table("2: [1] KS / 3: [2] KH / 4: [1] QS / 5: QD / f: 9S JH JD KC / s: 0")
    assert revealed(fanned(reader, "KD QH", "JS TS", "KS", turn=turn), hidden_in(table, rules)) == (None, 4)
    assert revealed(fanned(reader, "KD", "JS TS", "QH", "KS", turn=turn), hidden_in(table, rules))[0] == list(
        cards("KD TS JS QH")
    )


def test_the_stock_is_read_after_the_columns(reader):
    _, table, rules = parse_table("1: KS / f: 9S QH KD KC / w: TS / s: ?? KH ??")
    names, _ = revealed(fanned(reader, "9S", "KS", "TS QS KH JS", step=(0.35, 0)), hidden_in(table, rules))
    assert KLONDIKE.filled(table, names).stock == cards("QS KH JS")


@pytest.mark.parametrize(
    ("row", "stock"),
    [
        ("8S TS QS KH JS 9S", "QS KH JS 9S"),
        ("9S JS KH QS TS 8S", "QS KH JS 9S"),
        ("QS KH JS 9S", "QS KH JS 9S"),
        ("TS 8S QS KH JS 9S", None),
        ("8S TS QS JS KH 9S", None),
    ],
    ids=["as asked", "backwards", "without the waste", "another waste", "another stock"],
)
def test_a_row_that_lies_alone_is_held_to_the_cards_that_were_followed(reader, row, stock):
    _, table, _ = parse_table("1: KS / f: 7S QH KD KC / w: 8S TS / s: ?? KH ?? ??")
    rows = (row,) if len(cards(row)) > 4 else (row, "", "KS")
    names, showing = revealed(fanned(reader, *rows, step=(0.35, 0)), hidden_in(table, STRICT))
    assert (names and KLONDIKE.filled(table, names).stock, showing) == (stock and cards(stock), 3)


@pytest.mark.parametrize(
    ("typed", "moves", "said"),
    [
        (
            "1: 9S / 2: 8H / f: AS / w: 4D / s: 5C 2S 7C",
            "8H>1 draw draw 2S>F draw",
            "until the 5 of clubs is on top|2 of spades back on the waste|until the 4 of diamonds|back in column 2",
        ),
        ("game: freecell / deal: 1", "6S>C 9C>C", "9 of clubs back on|6 of spades back on the 6 of diamonds"),
        (
            "game: pyramid / 1: KS / 2: 6H 2S / stock: 7D 3C",
            "draw 6H+7D",
            "6 of hearts back in row 2, as number 1 from the left. Put the 7 of diamonds back as|Turn all the drawn",
        ),
        (
            "game: spider / 1: [2C] KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S / 2: [5H] AS / stock: 0",
            "2:AS>1",
            "column 1 face down. Put the run that was taken off back in column 1. Turn the top card of column 2",
        ),
    ],
    ids=GAMES,
)
def test_the_way_back_is_told_and_waits_for_each_step(typed, moves, said):
    kind, start, rules = parse_table(typed)
    record, words = Record(rules, [Found(start)]), Words("en", rules)
    for move in map(kind.parse_move, moves.split()):
        record.add(Moved(move, record.table.play(move, rules)))
    errand, time = Rewinding(record, 1), iter(range(100))
    for phrase in ("at the end", *said.split("|")):
        assert phrase in errand.said(words).text and not errand.is_done
        lying = errand.table
        for _ in range(4):  # lying still takes it no further than that one step
            errand.see(Sight(None, lying, next(time)))
    assert errand.is_done and errand.start == start


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_another_deal_ends_the_way_back(kind):
    rules = kind.standard
    start, other = (kind.dealt(Random(n).sample(kind.deck, len(kind.deck)), rules) for n in (1, 2))
    move = next(iter(start.moves(rules)))
    errand = Rewinding(Record(rules, [Found(start), Moved(move, start.play(move, rules))]), 1)
    for time in range(4):
        assert not errand.is_done
        errand.see(Sight(None, other, time))
    assert errand.is_done and errand.start is None


def test_draws_that_were_never_told_as_moves_are_put_back_too():
    kind, start, rules = parse_table("game: pyramid / 1: KS / 2: 6H 7S / stock: 2D 3C")
    pair, draw = map(kind.parse_move, ("6H+7S", "draw"))
    events = [Found(start), Moved(pair, start.play(pair)), Corrected(start.play(pair).play(draw).play(draw))]
    errand = Rewinding(Record(rules, events), 1)
    errand.skip()
    assert errand.said(Words("en", rules)).text.startswith("Turn all the drawn cards over")
