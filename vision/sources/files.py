"""Frames from a folder of photos or a video, and the choice between these and a live source."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from kabal.vision.errors import SourceError, Trouble
from kabal.vision.sources.frames import FRAME_GAP, Frame, Notice
from kabal.vision.sources.live import live_frames, open_live
from kabal.vision.sources.pictures import check_file, is_picture, load_picture, photos_in

_TICK, _LAST_FRAME_LASTS = 0.1, 0.4  # seconds
_MOST_TICKS = 60
_MOST_VIDEO_PIXELS = 8192 * 4320


@dataclass(frozen=True)
class Source:
    frames: Generator[Frame | Notice, None, None]
    film: bool  # whether frames follow closely on each other, unlike photos
    live: bool = False


def open_source(name: str) -> Source:
    """A camera's number, a stream's address, a video, a folder of photos, or one photo."""
    if "://" in name or (name.isascii() and name.isdigit() and not Path(name).exists()):
        return Source(live_frames(lambda: open_live(name), open_live(name)), film=True, live=True)
    return open_files(Path(name))


def open_files(path: Path) -> Source:
    if path.is_dir():
        if not (photos := photos_in(path)):
            raise SourceError(Trouble.NO_PHOTOS, path)
        return Source(_photo_frames(photos), film=False)
    if is_picture(path):
        load_picture(path)
        return Source(_photo_frames([path]), film=False)
    return Source(_video_frames(_open_video(path), path), film=True)


def _photo_frames(photos: list[Path]) -> Generator[Frame | Notice, None, None]:
    for number, photo in enumerate(photos, 1):
        try:
            yield Frame(load_picture(photo), number)
        except SourceError as error:
            yield error


def _open_video(path: Path) -> cv2.VideoCapture:
    check_file(path)
    capture = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > _MOST_VIDEO_PIXELS:
        raise SourceError(Trouble.TOO_LARGE, path)
    # FFmpeg will also play a text file, as a picture of a terminal.
    if not capture.grab() or capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
        raise SourceError(Trouble.NO_VIDEO, path)
    return capture


def _video_frames(capture: cv2.VideoCapture, path: Path) -> Generator[Frame | Notice, None, None]:
    try:
        last: Frame | None = None
        more, count = True, 0
        while more:
            time = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000  # counting frames goes wrong at a variable rate
            if last is None or not 0 <= time - last.time < FRAME_GAP:
                decoded, picture = capture.retrieve()
                if decoded:
                    yield from _held(last, time - 2 * _TICK)
                    yield (last := Frame(picture, time))
            more, count = capture.grab(), count + 1
        yield from _held(last, last.time + _LAST_FRAME_LASTS if last else 0)
        # Some containers only estimate their count from the length and the rate, so the time must be short too.
        promised, rate = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
        if last and rate > 0 and count < promised - 2 and last.time + _LAST_FRAME_LASTS + 2 / rate < promised / rate:
            yield SourceError(Trouble.CUT_SHORT, path)
    finally:
        capture.release()


def _held(frame: Frame | None, until: float) -> Iterator[Frame]:
    """A frame lasts until the next, which at a low or variable rate is long enough for a table to settle."""
    if frame:
        ticks = min(round((until - frame.time) / _TICK), _MOST_TICKS)
        yield from (Frame(frame.picture, frame.time + tick * _TICK) for tick in range(1, ticks + 1))
