"""Games filmed as a real camera would, through the whole pipeline."""

from copy import copy
from functools import cache
from itertools import takewhile

import cv2
import numpy as np
import pytest

import kabal as api
from kabal.following import follow
from kabal.game import Game
from kabal.referee.events import Found
from kabal.rules.klondike import STANDARD
from kabal.vision.arrays import project, similarity
from kabal.vision.cards.reader import Reader
from kabal.vision.observation import Blind, Obstacle, Role
from kabal.vision.sources.files import open_source
from kabal.vision.sources.frames import Frame
from kabal.vision.sources.video import save_video
from tests.support import FIXTURES, kabal
from training.chance import Chance
from training.decks.materials import Materials
from training.fixtures import WON_DEAL, Studio
from training.games.beats import extent
from training.games.film import Film
from training.games.game import performed
from training.games.plain.demos import demo_beats
from training.games.script import hinted_moves, piles_of, shuffled
from training.games.slips import Kind
from training.scenes.arms import Arm
from training.scenes.layout import Laid
from training.scenes.mounts import Mount, Sensor
from training.scenes.shot import Camera

SIZE, DEAL = (960, 540), shuffled(WON_DEAL)
MOVES = hinted_moves(DEAL, STANDARD)
ACE_UP = Laid(0, 5, -2.2)  # on a foundation, so that the game is under way


def filmed(count, mount, *slip, **where):
    studio = Studio()
    beats = performed(DEAL, MOVES[:count], studio.habits, 0, *slip, **where)
    film = Film(Chance(5), studio.shot(extent(beats), Camera(SIZE, tilt=12, fill=0.85, plain=True)), Materials())
    return map(Sensor(Chance(2), Materials(), mount, SIZE).take, film.frames(beats))


def played(events):
    return [(e["event"], e.get("move")) for e in events if e["event"] in ("move", "foul", "mended", "gap", "undo")]


def test_the_draws_in_a_video_of_stills_are_told_though_no_hand_shows():
    studio = Studio()
    beats = performed(DEAL, MOVES[:9], studio.habits)
    shot = studio.shot(extent(beats), Camera(SIZE, tilt=12, fill=0.85, plain=True))
    pictures = [still for beat in beats for still in [shot.picture(beat.cards)] * 30]
    told = played(api.watch((number / 10, picture) for number, picture in enumerate(pictures)))
    assert told == [("move", str(move)) for move in MOVES[:9]]


def test_pyramids_draws_are_told_in_a_video_of_stills_too():
    studio = Studio()
    beats = [beat for beat in demo_beats("pyramid", studio.habits, slips_at=99) if beat.moves][:7]
    shot = studio.shot(extent(beats), Camera((1280, 960), tilt=12, fill=0.85, plain=True))
    pictures = [still for beat in beats for still in [shot.picture(beat.cards)] * 15]
    told = played(api.watch((number / 5, picture) for number, picture in enumerate(pictures)))
    assert ("move", "draw") in told and told == [("move", str(move)) for beat in beats[1:] for move in beat.moves]


@pytest.mark.parametrize("mount", Mount)
def test_a_game_is_followed_on_any_mount(mount):
    events = list(api.watch((frame.time, frame.picture) for frame in filmed(12, mount)))
    assert events[0]["event"] == "table" and events[0]["time"] <= 1.5
    assert played(events) == [("move", str(move)) for move in MOVES[:12]]


def test_a_phone_that_is_turned_keeps_its_game():
    frames = ((time, np.rot90(picture) if time > 9 else picture) for picture, time in filmed(10, Mount.STEADY))
    assert played(api.watch(frames)) == [("move", str(move)) for move in MOVES[:10]]


@cache
def dealt():
    studio = Studio()
    cards = studio.habits.lay(piles_of(DEAL))
    return cards, studio.shot([*cards, Laid(0, -1, -3), Laid(0, 9, 4)], Camera((1280, 720), tilt=12, plain=True))


def table(_=None, more=()):
    cards, shot = dealt()
    return shot.picture([*cards, *more])


def swung(number):
    matrix = similarity(1, 0.05 * np.sin(number), 70 * np.sin(0.9 * number), 50 * np.cos(1.3 * number))
    return cv2.warpPerspective(table(), matrix, (1280, 720), borderMode=cv2.BORDER_REPLICATE)


def covered(number):
    picture = table()
    Arm(Chance(1), Materials(), 110).draw(picture, np.array([330 + 9 * (number % 2), 330]), 0.1)
    return picture


def beside(_, more=(ACE_UP,)):
    picture = table(more=more)
    place = project(dealt()[1].view, np.array([6 * Studio().habits.pitch + 1.2, 0]))
    Arm(Chance(1), Materials(), 90).draw(picture, place, np.pi / 2)
    return picture


def papered(_):
    corners = np.array([(3.5, -1), (6.7, -1), (6.7, 4), (3.5, 4)]) * (Studio().habits.pitch, 1)
    return cv2.fillConvexPoly(table(), project(dealt()[1].view, corners).astype(np.int32), (150, 190, 205))


def fogged(_):
    return cv2.GaussianBlur(table(), (0, 0), 7)


def nudged(number):
    shift = similarity(1, 0, -min(number + 1, 2) * 200, 0)
    return cv2.warpPerspective(table(), shift, (1280, 720), borderMode=cv2.BORDER_REPLICATE)


def glaring(_):
    x, y = project(dealt()[1].view, np.array([3 * Studio().habits.pitch, 0.35]))
    spot = np.exp(-(((np.arange(1280) - x) / 75) ** 4) - ((np.arange(720)[:, None] - y) / 130) ** 4)
    return cv2.convertScaleAbs(table() + 420 * spot[..., None])


def littered(_):
    return table(more=[Laid(5 * n + 2, 1.6 * (n % 6), 3.7 if n < 6 else -2.2, 0.1) for n in (*range(6), 8, 9, 10)])


def strewn(_):
    return dealt()[1].picture([Laid(3 * n, 1.9 * (n % 5), 2.1 * (n // 5) - 2, 0.5 * n) for n in range(15)])


def dark(number):
    return table() // 90 + np.random.default_rng(number).integers(0, 8, (720, 1280, 3), np.uint8)


@pytest.mark.parametrize(
    ("spoil", "blind", "from_the_start"),
    [
        *((swung, Blind(Obstacle.MOVING), first) for first in (True, False)),
        *((covered, Blind(Obstacle.HAND), first) for first in (True, False)),
        *((glaring, Blind(Obstacle.GLARE, Role("column", 3)), first) for first in (True, False)),
        *((dark, Blind(Obstacle.DARK), first) for first in (True, False)),
        (papered, Blind(Obstacle.COVERED), False),
        (nudged, Blind(Obstacle.CUT_OFF), False),
        (beside, Blind(Obstacle.HAND), True),
        (littered, Blind(Obstacle.LOOSE_CARDS), False),
        (strewn, Blind(Obstacle.LOOSE_CARDS), True),
    ],
)
def test_whatever_keeps_the_table_from_being_read_is_named_once_and_nobody_is_accused(spoil, blind, from_the_start):
    pictures = [table()] * (0 if from_the_start else 5) + [spoil(number) for number in range(19)]
    told = list(follow((Frame(picture, n / 5) for n, picture in enumerate(pictures)), Reader(), Game()))
    (said,) = [what for what in told if isinstance(what, Blind)]
    assert said.cause == blind.cause and (from_the_start or said == blind)
    assert {what.kind for what in told if what is not said} <= {"table"}


def test_a_deal_is_seen_though_a_hand_rests_beside_it_from_the_start():
    told = list(follow((Frame(beside(n, more=()), n / 5) for n in range(19)), Reader(), Game()))
    assert [what.kind for what in told] == ["table"] and told[0].table.is_dealt and told[0].time <= 1.5


def test_the_table_is_not_taken_from_the_frames_before_the_camera_has_found_its_focus():
    pictures = [cv2.GaussianBlur(table(), (0, 0), 3)] * 6 + [table()] * 12
    told = list(follow((Frame(picture, n / 10) for n, picture in enumerate(pictures)), Reader(), Game()))
    assert [what.kind for what in told] == ["table"] and told[0].table.shows_as(DEAL)


def test_a_hand_that_plays_under_glare_is_not_blamed():
    def playing(number):
        picture = glaring(number)
        Arm(Chance(1), Materials(), 90).draw(picture, np.array([330 + 30 * (number % 4), 330]), np.pi / 2)
        return picture

    pictures = [table()] * 5 + [glaring(0)] * 15 + [playing(number) for number in range(7)] + [glaring(0)] * 5
    told = follow((Frame(picture, n / 5) for n, picture in enumerate(pictures)), Reader(), Game())
    assert [what.cause for what in told if isinstance(what, Blind)] == [Obstacle.GLARE]


def test_a_photo_in_which_glare_has_wiped_out_a_card_is_not_sure(tmp_path):
    cv2.imwrite(str(tmp_path / "glare.png"), glaring(0))
    (reading,) = kabal("read", tmp_path / "glare.png", "--json").lines
    assert not reading["sure"] and [view["flaw"] for view in reading["view"]] == ["glare"]


def test_a_fogged_lens_is_called_blurred_and_not_far(tmp_path):
    cv2.imwrite(str(tmp_path / "fog.png"), fogged(0))
    assert kabal("doctor", tmp_path / "fog.png", "--json").lines[-1]["cause"] == "blurred"


def test_a_burnt_out_white_table_is_no_glare():
    cards, shot = dealt()
    white = copy(shot)
    white.top = np.full_like(shot.top, 255)
    told = list(follow((Frame(white.picture(cards), n / 5) for n in range(15)), Reader(), Game()))
    assert [what.kind for what in told] == ["table"]


def test_glare_on_the_middle_of_a_card_that_is_read_at_both_ends_hides_nothing():
    cards, shot = dealt()
    card = next(laid for laid in cards if laid.card == DEAL.columns[3].up[0].number)
    middle, edge = project(shot.view, np.array([[card.x, card.y], [card.x + 0.6, card.y]]))
    lit = cv2.circle(table().copy(), middle.astype(int), int(np.hypot(*(edge - middle))), (255, 255, 255), cv2.FILLED)
    told = list(follow((Frame(lit if n > 5 else table(), n / 5) for n in range(40)), Reader(), Game()))
    assert [type(what) for what in told] == [Found]


def test_a_clear_view_gets_no_complaint():
    told = follow(filmed(8, Mount.HANDHELD), Reader(), Game())
    assert [what for what in told if isinstance(what, Blind)] == []


def test_watch_and_doctor_say_why_they_are_blind(tmp_path):
    save_video(tmp_path / "swung.mp4", (Frame(swung(number), number / 5) for number in range(20)))
    assert "The camera is moving" in kabal("watch", tmp_path / "swung.mp4", "--lang", "en").stderr
    assert kabal("doctor", tmp_path / "swung.mp4", "--json").lines[-1]["cause"] == "moving"
    cv2.imwrite(str(tmp_path / "dark.png"), dark(0))
    assert kabal("doctor", tmp_path / "dark.png", "--json").lines[-1]["cause"] == "dark"


def test_a_saved_fault_gives_the_same_events_each_time_it_is_resumed(tmp_path):
    save_video(tmp_path / "game.mp4", filmed(26, Mount.WOBBLY, Kind.COLOUR, at=22))
    live = kabal("watch", tmp_path / "game.mp4", "--json", "--no-hints", "--save-faults", tmp_path / "faults").lines
    (clip,) = (tmp_path / "faults").glob("*.mp4")
    assert 30 <= list(open_source(str(clip)).frames)[-1].time < 40
    record = clip.with_suffix(".jsonl")
    before = record.read_bytes()
    again = played(kabal("watch", clip, "--resume", record, "--json", "--no-hints").lines)
    foul, same = (next(n for n, (kind, _) in enumerate(told) if kind == "foul") for told in (played(live), again))
    assert 8 < same < foul and again[: same + 1] == played(live)[foul - same : foul + 1]
    assert record.read_bytes() == before


def test_no_film_is_saved_unless_it_is_asked_for(tmp_path, home):
    save_video(tmp_path / "game.mp4", filmed(4, Mount.STEADY, Kind.COLOUR, at=2))
    assert "foul" in [line["event"] for line in kabal("watch", tmp_path / "game.mp4", "--json", "--no-hints").lines]
    assert {path.suffix for path in home.rglob("*.*")} == {".jsonl"}


def spoilt_ending(spoil):
    """Its first 13 s. The fault grows from 3.1 s and is gone at 9 s; a move and a foul are made meanwhile."""
    for picture, time in takewhile(lambda frame: frame.time < 13, open_source(str(FIXTURES / "ending.mp4")).frames):
        share = min(time - 3.1, 9 - time, 0.5) / 0.5
        yield Frame(spoil(picture, share) if share > 0.01 else picture, time)


def test_a_camera_that_loses_its_focus_for_a_while_catches_up_when_it_is_back():
    frames = spoilt_ending(lambda picture, share: cv2.GaussianBlur(picture, (0, 0), 6 * share))
    told = [what.kind for what in follow(frames, Reader(), Game()) if not isinstance(what, Blind)]
    assert told == ["table", "move", "move", "foul", "mended"]


def test_a_reflection_that_grows_is_not_first_called_a_hand():
    y, x = np.indices((720, 1280, 1))[:2]
    on_column_6 = np.minimum(2.2 * np.exp(-(((x - 950) / 105) ** 2) - ((y - 500) / 170) ** 2), 1)
    frames = spoilt_ending(lambda picture, share: cv2.convertScaleAbs(picture + (255 - picture) * share * on_column_6))
    told = follow(frames, Reader(), Game())
    assert [what.cause for what in told if isinstance(what, Blind)] == [Obstacle.GLARE]
