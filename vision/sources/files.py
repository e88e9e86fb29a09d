"""Frames from a folder of photos or a video, and the choice between these and a live source."""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from kabal.vision.errors import SourceError, Trouble
from kabal.vision.sources.frames import Frame, Notice
from kabal.vision.sources.live import live_frames, open_live
from kabal.vision.sources.pictures import is_picture, load_picture, photos_in, taken_at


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
    from kabal.vision.sources.video import video_frames  # slow to import

    return Source(video_frames(path), film=True)


def _photo_frames(photos: list[Path]) -> Generator[Frame | Notice, None, None]:
    dated = [(time, photo) for photo in photos if (time := taken_at(photo))]
    if early := next((photo for (before, _), (time, photo) in pairwise(dated) if time < before), None):
        yield SourceError(Trouble.OUT_OF_ORDER, early)
    for number, photo in enumerate(photos, 1):
        try:
            yield Frame(load_picture(photo), number)
        except SourceError as error:
            yield error
