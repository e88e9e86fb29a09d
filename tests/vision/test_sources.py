import shutil
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice, pairwise

import cv2
import numpy as np
import pytest

from kabal.vision.errors import SourceError, Trouble
from kabal.vision.sources.files import open_source
from kabal.vision.sources.frames import Frame, Signal
from kabal.vision.sources.live import live_frames
from kabal.vision.sources.pictures import load_picture
from kabal.vision.tracking.settling import Settler
from tests.support import FIXTURES
from training.chance import Chance
from training.scenes.surfaces import add_hand


def test_a_folder_comes_in_natural_order_and_survives_a_bad_file(tmp_path):
    shutil.copy(FIXTURES / "fanned.jpg", tmp_path / "IMG_10.JPG")
    shutil.copy(FIXTURES / "deal.jpg", tmp_path / "IMG_9.jpg")
    for junk in ("IMG_11.jpg", ".DS_Store", "Thumbs.db", "._IMG_9.jpg"):
        (tmp_path / junk).write_text("junk")
    first, second, bad = open_source(str(tmp_path)).frames
    assert [(frame.time, frame.picture.shape[1]) for frame in (first, second)] == [(1, 1280), (2, 900)]
    assert bad.trouble == Trouble.NO_PICTURE


@pytest.mark.parametrize("rate", [1, 10, 30])
def test_a_video_gives_its_own_times_closely_enough_to_settle(tmp_path, rate):
    writer = cv2.VideoWriter(str(tmp_path / "film.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), rate, (64, 48))
    for frame in range(3 * rate):
        writer.write(np.full((48, 64, 3), 100 * (frame // rate), np.uint8))
    writer.release()
    frames = list(open_source(str((tmp_path / "film.mp4").rename(tmp_path / "blåbær.mp4"))).frames)
    assert [round(f.picture.mean() / 100) for f in frames] == [min(int(f.time + 1e-6), 2) for f in frames]
    assert all(0.09 < later.time - frame.time < 0.21 for frame, later in pairwise(frames))


class Camera:
    """Gives `count` frames, each brighter than the last unless it is frozen, and then fails."""

    def __init__(self, count, frozen=False):
        self.count, self.frozen, self.grabbed, self.released = count, frozen, 0, False

    def grab(self):
        time.sleep(0.01)
        self.grabbed += 1
        return self.grabbed <= self.count

    def retrieve(self):
        return True, np.full((8, 8, 3), 0 if self.frozen else self.grabbed, np.int32)

    def release(self):
        self.released = True


def signals(frames, count):
    with closing(frames):
        return list(islice((frame for frame in frames if isinstance(frame, Signal)), count))


def test_an_unplugged_camera_is_reported_and_reopened():
    replugged = iter([None, Camera(10**6)])

    def reopen():
        if camera := next(replugged):
            return camera
        raise SourceError(Trouble.NO_CAMERA, 0)

    first = Camera(20)
    assert signals(live_frames(reopen, first), 2) == [Signal.LOST, Signal.BACK]
    assert first.released


def test_a_frozen_picture_is_reported_and_reopened():
    frames = live_frames(lambda: Camera(10**6), Camera(10**6, frozen=True), frozen_after=0.2)
    assert signals(frames, 2) == [Signal.LOST, Signal.BACK]


def test_a_slow_reader_gets_the_newest_frame():
    camera = Camera(10**6)
    with closing(live_frames(lambda: camera, camera)) as frames:
        next(frames)
        while camera.grabbed < 60:
            time.sleep(0.02)
        assert next(frames).picture[0, 0, 0] > 40


def test_a_stream_that_drops_is_taken_up_again():
    photo = (FIXTURES / "no-table.jpg").read_bytes()

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            self.server.connections += 1
            shown = photo if self.server.connections == 1 else (FIXTURES / "deal.jpg").read_bytes()
            for _ in range(25):
                self.wfile.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(shown), shown)
                )
                time.sleep(0.04)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        server.connections = 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            source = open_source(f"http://127.0.0.1:{server.server_port}/video")
            assert signals(source.frames, 2) == [Signal.LOST, Signal.BACK]
        finally:
            server.shutdown()


def glimpses(pictures):
    settler = Settler()
    return [settler.look(Frame(picture, number / 10)) for number, picture in enumerate(pictures)]


def with_hand(picture, x, y):
    picture = picture.copy()
    add_hand(Chance(1), picture, x, y, 90, np.pi / 2)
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


def test_a_restless_hand_does_not_blind_the_other_side():
    before, after = load_picture(FIXTURES / "deal.jpg"), load_picture(FIXTURES / "deal.jpg")
    after[100:220, 700:790] = 250
    restless = [with_hand(before if n < 8 else after, 150 + 25 * (n % 2), 500) for n in range(16)]
    glimpse = next(filter(None, glimpses([before] * 4 + restless)[12:]))
    assert glimpse.hidden[-2, 8] and not glimpse.hidden[:, 25:].any()


def test_a_hand_is_still_a_hand_where_one_has_rested_before():
    table = load_picture(FIXTURES / "deal.jpg")
    resting = with_hand(table, 150, 500)
    looks = glimpses([table] * 4 + [resting] * 30 + [table] * 10 + [resting] * 12)
    assert any(looks[4:34]) and any(looks[34:44])
    assert all(glimpse.hidden is not None for glimpse in filter(None, looks[44:]))


def test_a_new_shadow_is_read_through_though_hands_keep_crossing_it():
    table = load_picture(FIXTURES / "deal.jpg")
    shaded = table.copy()
    shaded[:, :300] //= 3
    play = [with_hand(shaded, 150, y) for y in (300, 450, 600)] + [shaded] * 9
    assert any(glimpse and glimpse.hidden is None for glimpse in glimpses([table] * 4 + play * 4)[4:])


def test_a_change_of_light_all_over_is_not_taken_for_noise():
    table = load_picture(FIXTURES / "deal.jpg")
    assert any(glimpses([table] * 4 + [table // 3 + 120] * 6)[4:])
