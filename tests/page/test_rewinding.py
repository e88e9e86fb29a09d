"""A film that is run backwards shows hands putting the cards back."""

from kabal.following import Watcher
from kabal.game import Game
from kabal.page.errands.rewinding import Rewinding
from kabal.rules.klondike import STANDARD
from kabal.vision.sources.files import open_source
from kabal.vision.sources.frames import Frame
from kabal.wording import Words
from tests.support import FIXTURES


def test_each_step_back_is_checked_off_while_hands_come_and_go(reader):
    game, watcher, pictures = Game(STANDARD), Watcher(reader), []
    for frame in open_source(str(FIXTURES / "ending.mp4")).frames:
        pictures.append(frame.picture)
        if look := watcher.look(frame, game.is_waiting):
            game.see(look)
        if game.record.moves == 2:
            break
    errand, said = Rewinding(game.record, 0), {}
    for number, picture in enumerate([pictures[-1]] * 6 + pictures[::-1], 1):
        if not errand.is_done and (look := watcher.look(Frame(picture, frame.time + number / 10), True)):
            errand.watch(look)
        said[errand.said(Words("en", STANDARD)).text] = None
    second, first = (Words("en", STANDARD).card(turn.move.card) for turn in game.record.played[::-1])
    assert errand.is_done and len(said) == 3 and second in [*said][1] and first in [*said][2]
