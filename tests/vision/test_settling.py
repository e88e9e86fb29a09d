import cv2
import numpy as np
import pytest

from kabal.vision.arrays import project, similarity
from kabal.vision.observation import Obstacle
from kabal.vision.sources.frames import Frame
from kabal.vision.sources.pictures import load_picture
from kabal.vision.tracking.settling import Settler
from kabal.vision.tracking.skin import HandFinder
from tests.support import FIXTURES
from training.chance import Chance
from training.decks.materials import Materials
from training.scenes.arms import Arm
from training.scenes.mounts import Mount, Sensor

HANDS, ARM = HandFinder(), Arm(Chance(1), Materials(), 90)


def glimpses(pictures, again=False):
    settler = Settler(HANDS)
    return [settler.look(Frame(picture, number / 10), again) for number, picture in enumerate(pictures)]


def with_hand(picture, x, y):
    picture = picture.copy()
    ARM.draw(picture, np.array([x, y - 60]), np.pi / 2)
    return picture


def test_an_idle_table_is_read_once_despite_noise():
    table, noise = load_picture(FIXTURES / "deal.jpg") * 0.9, np.random.default_rng(0)
    pictures = [(table + noise.uniform(0, 14, table.shape)).astype(np.uint8) for _ in range(3)]
    assert sum(glimpse is not None for glimpse in glimpses(pictures * 10)) == 1


def test_a_change_is_read_once_the_hand_has_left():
    before, after = load_picture(FIXTURES / "deal.jpg"), load_picture(FIXTURES / "deal.jpg")
    after[100:220, 700:790] = 250
    moving = [with_hand(after, 740, y) for y in (200, 180, 200, 300, 450, 600)]
    looks = glimpses([before] * 5 + moving + [after] * 8)
    clear = [number for number, glimpse in enumerate(looks) if glimpse and glimpse.hidden is None]
    assert len(clear) == 2 and 11 < clear[1] < 16
    assert not any(looks[5:8])


def test_a_hand_that_hardly_stirs_between_coming_and_going_has_been_busy_all_along():
    table = load_picture(FIXTURES / "deal.jpg")
    flicking = [with_hand(table, 740, y) for y in (450, 300, *[200] * 10, 300, 450)]
    looks = glimpses([table] * 5 + flicking + [table] * 8)
    assert sum(glimpse.busy for glimpse in looks if glimpse) > 1.2


def test_a_restless_hand_does_not_blind_the_other_side():
    before, after = load_picture(FIXTURES / "deal.jpg"), load_picture(FIXTURES / "deal.jpg")
    after[100:220, 700:790] = 250
    restless = [with_hand(before if n < 8 else after, 150 + 25 * (n % 2), 500) for n in range(16)]
    glimpse = next(filter(None, glimpses([before] * 4 + restless)[12:]))
    assert glimpse.hidden[-2, 8] and not glimpse.hidden[:, 25:].any()


def test_a_hand_is_hidden_for_as_long_as_it_rests():
    table = load_picture(FIXTURES / "deal.jpg")
    looks = glimpses([table] * 4 + [with_hand(table, 640, 400)] * 150 + [table] * 6, again=True)
    resting = [glimpse for glimpse in looks[4:154] if glimpse]
    assert len(resting) > 8 and all(glimpse.hidden[20, 32] for glimpse in resting)
    assert [glimpse for glimpse in looks if glimpse][-1].hidden is None


def test_a_hand_stays_hidden_though_its_sleeve_is_lost_against_the_table():
    table = load_picture(FIXTURES / "deal.jpg")
    resting = with_hand(table, 640, 250)
    resting[540:] = table[540:]
    assert all(look.hidden[14, 32] for look in glimpses([table] * 4 + [resting] * 50, again=True)[4:] if look)


def test_a_hand_is_hidden_on_a_cloth_of_its_own_shade():
    table = load_picture(FIXTURES / "deal.jpg")
    skin = np.median(with_hand(table, 640, 470)[560:600, 630:650], axis=(0, 1))
    table[table[..., 1] > 1.3 * table[..., 2]] = 0.6 * skin
    looks = glimpses([table] * 4 + [with_hand(table, 640, 470)] * 30, again=True)
    assert any(looks[20:]) and all(look.hidden is not None for look in looks[4:] if look)


def test_a_hand_that_is_there_from_the_start_is_hidden():
    table = load_picture(FIXTURES / "deal.jpg")
    assert next(filter(None, glimpses([with_hand(table, 640, 400)] * 10))).hidden[20, 32]


def test_a_hand_near_the_camera_is_not_taken_for_new_light():
    table = load_picture(FIXTURES / "deal.jpg")
    near = table.copy()
    assert Arm(Chance(1), Materials(), 300).draw(near, np.array([250, 360]), 0).mean() > 0.35 * 255
    settler = Settler(HANDS)
    looks = [settler.look(Frame(picture, n / 10)) for n, picture in enumerate([table] * 4 + [near] * 50)]
    assert all(glimpse.hidden[18, 32] for glimpse in looks[4:] if glimpse) and settler.obstacle == Obstacle.HAND


@pytest.mark.parametrize("mount", Mount)
@pytest.mark.parametrize("hunting", [0, 0.2])
def test_a_still_table_is_read_soon_and_then_left_alone_through_a_real_camera(mount, hunting):
    table = load_picture(FIXTURES / "deal.jpg")
    sensor = Sensor(Chance(3), Materials(), mount, table.shape[1::-1])
    sensor.hunting = hunting
    looks = glimpses(sensor.take(Frame(table, number / 10)).picture for number in range(60))
    assert any(looks[:5]) and sum(map(bool, looks[25:])) <= 1


def test_a_glimpse_says_how_the_view_has_moved_and_what_has_changed():
    before = load_picture(FIXTURES / "deal.jpg")
    after, bump = before.copy(), similarity(1.01, 0.02, 14, -18)
    after[100:220, 700:790] = 250
    after = cv2.warpPerspective(after, bump, before.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    _, glimpse = filter(None, glimpses([before] * 4 + [after] * 6))
    points = np.array([(300, 200), (1000, 500)])
    assert abs(project(glimpse.moved, points) - project(bump, points)).max() < 1
    assert glimpse.changed[6:10, 36:41].any() and glimpse.changed.sum() < 60


def test_a_new_shadow_is_read_through_though_hands_keep_crossing_it():
    table = load_picture(FIXTURES / "deal.jpg")
    shaded = table.copy()
    shaded[:, :300] //= 3
    play = [with_hand(shaded, 150, y) for y in (300, 450, 600)] + [shaded] * 9
    assert any(glimpse and glimpse.hidden is None for glimpse in glimpses([table] * 4 + play * 4)[4:])


def test_a_change_of_light_all_over_is_not_taken_for_noise():
    table = load_picture(FIXTURES / "deal.jpg")
    assert any(glimpses([table] * 4 + [table // 3 + 120] * 6)[4:])
