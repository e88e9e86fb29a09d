import io
import shutil
import sys
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice, pairwise

import av
import cv2
import numpy as np
import PIL.Image
import pytest

from kabal.vision.errors import SourceError, Trouble
from kabal.vision.sources.files import open_source
from kabal.vision.sources.frames import Signal
from kabal.vision.sources.live import live_frames
from tests.support import FIXTURES


def test_a_folder_comes_in_natural_order_and_survives_a_bad_file(tmp_path):
    shutil.copy(FIXTURES / "fanned.jpg", tmp_path / "IMG_10.JPG")
    shutil.copy(FIXTURES / "deal.jpg", tmp_path / "IMG_9.jpg")
    for junk in ("IMG_11.jpg", ".DS_Store", "Thumbs.db", "._IMG_9.jpg"):
        (tmp_path / junk).write_text("junk")
    first, second, bad = open_source(str(tmp_path)).frames
    assert [(frame.time, frame.picture.shape[1]) for frame in (first, second)] == [(1, 1280), (2, 900)]
    assert bad.trouble == Trouble.NO_PICTURE


def test_an_edited_copy_follows_its_original_and_half_a_photo_is_called_damaged(tmp_path):
    for name, photo in (("IMG_0101", "deal"), ("IMG_E0101", "deal"), ("IMG_0102", "fanned")):
        shutil.copy(FIXTURES / f"{photo}.jpg", tmp_path / f"{name}.JPG")
    (tmp_path / "IMG_0103.JPG").write_bytes((FIXTURES / "deal.jpg").read_bytes()[:300])
    *frames, half = open_source(str(tmp_path)).frames
    assert [frame.picture.shape[1] for frame in frames] == [1280, 1280, 900]
    assert half.trouble == Trouble.DAMAGED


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


def test_a_download_without_a_number_comes_before_its_numbered_copies(tmp_path):
    names = ["image.jpg", "image (1).jpg", "image (2).jpg", "image (10).jpg"]
    for number, name in enumerate(names):
        PIL.Image.new("RGB", (10 + number, 8)).save(tmp_path / name)
    assert [frame.picture.shape[1] for frame in open_source(str(tmp_path)).frames] == [10, 11, 12, 13]


@pytest.mark.parametrize(("minutes", "warned"), [((3, 1, 2), ["IMG_9998.jpg"]), ((1, 1, 2), [])])
def test_photos_whose_times_contradict_their_names_are_pointed_out(tmp_path, minutes, warned):
    for name, minute in zip(("IMG_0001.jpg", "IMG_9998.jpg", "IMG_9999.jpg"), minutes, strict=True):
        exif = PIL.Image.Exif()
        exif.get_ifd(0x8769)[0x9003] = f"2026:01:01 20:0{minute}:00"
        PIL.Image.new("RGB", (8, 8)).save(tmp_path / name, exif=exif)
    frames = list(open_source(str(tmp_path)).frames)
    assert [(e.trouble, e.source) for e in frames[:-3]] == [(Trouble.OUT_OF_ORDER, str(tmp_path / n)) for n in warned]


def encoded(sizes, container="h264"):
    """Two seconds in each size, growing brighter."""
    written = io.BytesIO()
    for size in sizes:
        with av.open(part := io.BytesIO(), "w", format=container) as film:
            stream = film.add_stream("libx264", 10, {"g": "5", "bf": "0"}, width=size[0], height=size[1])
            for number in range(20):
                picture = np.full((size[1], size[0], 3), 10 * number, np.uint8)
                film.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
            film.mux(stream.encode())
        written.write(part.getvalue())
    return written.getvalue()


@pytest.mark.parametrize("container", ["h264", "mpegts"])
def test_a_stream_with_no_times_or_with_times_that_start_over_plays_to_its_end(tmp_path, container):
    (tmp_path / "film").write_bytes(encoded([(64, 48), (64, 48)], container))
    frames = list(open_source(str(tmp_path / "film")).frames)
    assert [round(frame.time, 1) for frame in frames[:40]] == [number / 10 for number in range(40)]


def test_a_phone_that_is_turned_in_mid_film_is_not_squashed(tmp_path):
    (tmp_path / "film.h264").write_bytes(encoded([(64, 48), (48, 64)]))
    shapes = [frame.picture.shape[:2] for frame in open_source(str(tmp_path / "film.h264")).frames]
    assert shapes[:40] == [(48, 64)] * 20 + [(64, 48)] * 20


def test_a_video_whose_tags_are_not_utf8_plays(tmp_path):
    content = encoded([(64, 48)], "mp4")
    (tmp_path / "film.mp4").write_bytes(tagged := content.replace(b"Lavf", "Blåb".encode("latin-1")))
    assert tagged != content and len(list(open_source(str(tmp_path / "film.mp4")).frames)) >= 20


def test_a_damaged_frame_does_not_end_a_video(tmp_path):
    content = bytearray(encoded([(64, 48)], "mp4"))
    with av.open(io.BytesIO(content)) as film:
        packet = list(film.demux())[7]
        content[packet.pos : packet.pos + packet.size] = b"\xff" * packet.size
    (tmp_path / "film.mp4").write_bytes(content)
    assert list(open_source(str(tmp_path / "film.mp4")).frames)[-1].picture.mean() > 180


@pytest.mark.skipif(sys.platform == "win32", reason="no file there has a colon in its name")
def test_a_colon_in_a_videos_name_is_ordinary(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kabal-20:15.mp4").write_bytes(encoded([(64, 48)], "mp4"))
    assert len(list(open_source("kabal-20:15.mp4").frames)) >= 20


@pytest.mark.parametrize(("orientation", "shape"), [(1, (48, 64, 3)), (6, (64, 48, 3))])
def test_avif_is_an_ordinary_photo(tmp_path, orientation, shape):
    exif = PIL.Image.Exif()
    exif[0x0112] = orientation
    PIL.Image.new("RGB", (64, 48), (200, 0, 0)).save(tmp_path / "table.avif", exif=exif)
    for source in (tmp_path, tmp_path / "table.avif"):
        (frame,) = open_source(str(source)).frames
        assert frame.picture.shape == shape and frame.picture[9, 9].tolist() == pytest.approx([0, 0, 200], abs=4)
