"""Opens and saves picture files. Python handles the paths, since OpenCV fails on æ, ø and å on Windows."""

import os
import re
from pathlib import Path

import cv2
import numpy as np

from kabal.vision.arrays import Image
from kabal.vision.errors import SourceError, Trouble

PHOTO_ENDINGS = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff"}

# OpenCV's and FFmpeg's own complaints would come on top of our one clear line.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def check_file(path: Path) -> None:
    try:
        path.open("rb").close()
    except FileNotFoundError:
        raise SourceError(Trouble.MISSING, path) from None
    except OSError:
        raise SourceError(Trouble.NO_PICTURE if path.is_dir() else Trouble.UNREADABLE, path) from None


def is_picture(path: Path) -> bool:
    """By its first bytes, or else by its ending."""
    check_file(path)
    with path.open("rb") as file:
        start = file.read(12)
    return (
        start.startswith((b"\xff\xd8\xff", b"\x89PNG")) or start[8:] == b"WEBP" or path.suffix.lower() in PHOTO_ENDINGS
    )


def load_picture(path: Path) -> Image:
    """Upright, as its EXIF orientation says."""
    check_file(path)
    try:
        picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        picture = None
    if picture is None:
        raise SourceError(Trouble.NO_PICTURE, path)
    return picture


def save_picture(path: Path, picture: Image) -> None:
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())


def photos_in(folder: Path) -> list[Path]:
    """In natural order: IMG_9 comes before IMG_10."""

    def natural(path: Path) -> list[str]:
        return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name.casefold())]

    photos = (path for path in folder.glob("[!.]*") if path.suffix.lower() in PHOTO_ENDINGS)
    return sorted(photos, key=natural)
