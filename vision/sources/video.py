"""Reads and writes video files, and reads streams, with PyAV."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer

from kabal.vision.arrays import Image
from kabal.vision.errors import SourceError, Trouble
from kabal.vision.sources.frames import FRAME_GAP, Frame, Notice

_TICK, _LAST_FRAME_LASTS = 0.1, 0.4  # seconds
_MOST_TICKS = 60
_MOST_PIXELS = 8192 * 4320
_USUAL_RATE = 25  # of a bare stream that names none
_MILLISECOND = Fraction(1, 1000)


def video_frames(path: Path) -> Generator[Frame | Notice, None, None]:
    """Raises SourceError at once if the file is no video."""
    with ExitStack() as opened:
        try:
            # Given an open file and no protocols, FFmpeg takes no name for an address, and follows no playlist.
            file = opened.enter_context(path.open("rb"))
            container = opened.enter_context(av.open(file, "r", options={"protocol_whitelist": "none"}))
            codec = container.streams.video[0].codec_context
            if codec is None or codec.name == "ansi":  # FFmpeg will also play a text file, as a terminal
                raise SourceError(Trouble.NO_VIDEO, path)
            if codec.width * codec.height > _MOST_PIXELS:
                raise SourceError(Trouble.TOO_LARGE, path)
            codec.options = {"max_pixels": str(_MOST_PIXELS)}
            decoded = _decoded(container)
            first = next(decoded)
        except (av.FFmpegError, IndexError, StopIteration):
            raise SourceError(Trouble.NO_VIDEO, path) from None
        return _timed(chain([first], decoded), container, opened.pop_all(), path)


class Stream:
    """Has the methods of OpenCV's captures."""

    def __init__(self, container: InputContainer) -> None:
        self._container, self._frames = container, _decoded(container)
        self._frame: av.VideoFrame | None = None

    @classmethod
    def at(cls, address: str, timeout: float) -> "Stream | None":
        with suppress(av.FFmpegError):
            container = av.open(address, "r", timeout=timeout)
            if container.streams.video:
                return cls(container)
            container.close()
        return None

    def grab(self) -> bool:
        self._frame = next(self._frames, None)
        return self._frame is not None

    def retrieve(self) -> tuple[bool, Image]:
        assert self._frame
        return True, _upright(self._frame)

    def release(self) -> None:
        self._container.close()


def _decoded(container: InputContainer) -> Iterator[av.VideoFrame]:
    stream = container.streams.video[0]
    with suppress(av.FFmpegError):  # the file ends where it can no longer be split into frames
        for packet in container.demux(stream):
            with suppress(av.FFmpegError):  # a damaged frame is left out
                yield from (frame for frame in packet.decode() if isinstance(frame, av.VideoFrame))


def _timed(
    decoded: Iterable[av.VideoFrame], container: InputContainer, opened: ExitStack, path: Path
) -> Generator[Frame | Notice, None, None]:
    with opened:
        stream = container.streams.video[0]
        step = 1 / float(stream.guessed_rate or _USUAL_RATE)
        last: Frame | None = None
        time, stamp, lasts = -step, None, step
        for frame in decoded:
            # Stamps may be missing, or begin again where two films were joined.
            earlier, stamp = stamp, frame.time
            time += stamp - earlier if stamp is not None and earlier is not None and stamp >= earlier else step
            lasts = max(float(frame.duration * (frame.time_base or 0)), step)
            if last is None or time - last.time >= FRAME_GAP:
                yield from _held(last, time - 2 * _TICK)
                yield (last := Frame(_upright(frame), round(time, 6)))
        yield from _held(last, time + _LAST_FRAME_LASTS)
        if time + lasts + _LAST_FRAME_LASTS < _promised_seconds(container):
            yield SourceError(Trouble.CUT_SHORT, path)


def _promised_seconds(container: InputContainer) -> float:
    stream = container.streams.video[0]
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    # The sound may run on after the last picture.
    return (container.duration or 0) / av.time_base - 2 * bool(container.streams.audio)


def _upright(frame: av.VideoFrame) -> Image:
    return np.ascontiguousarray(np.rot90(frame.to_ndarray(format="bgr24"), round(frame.rotation / 90)))


def _held(frame: Frame | None, until: float) -> Iterator[Frame]:
    """A frame lasts until the next, which at a low or variable rate is long enough for a table to settle."""
    if frame:
        ticks = min(round((until - frame.time) / _TICK), _MOST_TICKS)
        yield from (Frame(frame.picture, frame.time + tick * _TICK) for tick in range(1, ticks + 1))


def save_video(path: Path, frames: Iterable[Frame]) -> None:
    """As H.264, with the frames' own times. They must be of one size. Raises OSError."""
    with path.open("wb") as file, av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("libx264", options={"crf": "16", "preset": "veryfast", "bf": "0"})
        codec, start = stream.codec_context, None
        stream.time_base = codec.time_base = _MILLISECOND
        for picture, time in frames:
            if start is None:
                start, codec.height, codec.width = time, picture.shape[0] // 2 * 2, picture.shape[1] // 2 * 2
            frame = av.VideoFrame.from_ndarray(picture[: codec.height, : codec.width], format="bgr24")
            frame.pts, frame.time_base = round((time - start) / _MILLISECOND), _MILLISECOND
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
