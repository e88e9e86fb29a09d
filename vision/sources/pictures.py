"""Opens and saves picture files. Python handles the paths, since OpenCV fails on æ, ø and å on Windows."""

import io
import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING
from warnings import catch_warnings

import cv2
import numpy as np

from kabal.vision.arrays import Image
from kabal.vision.errors import SourceError, Trouble

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

PHOTO_ENDINGS = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif", ".avif"}
LARGEST_FILE = 200_000_000  # bytes
MOST_PIXELS, MOST_JPEG_PIXELS = 64_000_000, 210_000_000  # a JPEG can be decoded at a fraction of its size
_SIGNATURES = {
    "Jpeg": rb"\xff\xd8\xff",
    "Png": rb"\x89PNG",
    "WebP": rb"RIFF....WEBP",
    "Avif": rb"....ftypavi[fs]",
    "Bmp": rb"BM....\0\0\0\0",
    "Tiff": rb"II\*\0|MM\0\*",
}
_UNDECODABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, cv2.error)
_EXIF, _TAKEN = 0x8769, 0x9003  # tags
_AMPLE_PIXELS = 26_000_000
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"mif1")

# OpenCV's and FFmpeg's own complaints would come on top of our one clear line.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # OpenCV 4 has it at the top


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
    return _opener(start) is not None or (path.suffix.lower() in PHOTO_ENDINGS and not _is_video(start))


def load_picture(path: Path) -> Image:
    check_file(path)
    if path.stat().st_size > LARGEST_FILE:
        raise SourceError(Trouble.TOO_LARGE, path)
    with path.open("rb") as file:
        return decode_picture(file.read(LARGEST_FILE), path)


def decode_picture(content: bytes, source: object) -> Image:
    """Upright, as its orientation says. Its size is read from its header, before any pixel is decoded."""
    picture = None
    if opener := _opener(content[:12]):
        try:
            with catch_warnings(action="ignore"):
                picture = _decoded(opener(io.BytesIO(content)), content, source)
        except SourceError:
            raise
        except _UNDECODABLE:
            pass
    if picture is None:
        raise SourceError(Trouble.DAMAGED if opener else Trouble.NO_PICTURE, source)
    return picture


def _decoded(header: "ImageFile", content: bytes, source: object) -> Image | None:
    pixels, jpeg = header.width * header.height, header.format == "JPEG"
    if pixels > (MOST_JPEG_PIXELS if jpeg else MOST_PIXELS):
        raise SourceError(Trouble.TOO_LARGE, source)
    if header.format in ("HEIF", "AVIF"):
        from PIL.ImageOps import exif_transpose

        return cv2.cvtColor(np.asarray(exif_transpose(header).convert("RGB")), cv2.COLOR_RGB2BGR)
    smaller = cv2.IMREAD_REDUCED_COLOR_4 if pixels > 4 * _AMPLE_PIXELS else cv2.IMREAD_REDUCED_COLOR_2
    mode = smaller if jpeg and pixels > _AMPLE_PIXELS else cv2.IMREAD_COLOR
    return cv2.imdecode(np.frombuffer(content, np.uint8), mode)


def _opener(start: bytes) -> "Callable[[IO[bytes]], ImageFile] | None":
    """Pillow's reader for a file that starts so. `Image.open` would try others too, and has limits of its own."""
    if start[4:8] == b"ftyp" and start[8:] in _HEIF_BRANDS:
        from pillow_heif import HeifImageFile

        return HeifImageFile
    for name, pattern in _SIGNATURES.items():
        if re.match(pattern, start, re.DOTALL):
            opener: Callable[[IO[bytes]], ImageFile] = getattr(
                import_module(f"PIL.{name}ImagePlugin"), f"{name}ImageFile"
            )
            return opener
    return None


def _is_video(start: bytes) -> bool:
    return start[4:8] == b"ftyp" or start.startswith(b"\x1aE\xdf\xa3")


def taken_at(path: Path) -> datetime | None:
    """By the camera's own clock, if the photo says."""
    with suppress(*_UNDECODABLE), catch_warnings(action="ignore"), path.open("rb") as file:
        if opener := _opener(file.read(12)):
            file.seek(0)
            return datetime.strptime(str(opener(file).getexif().get_ifd(_EXIF).get(_TAKEN)), "%Y:%m:%d %H:%M:%S")
    return None


def save_picture(path: Path, picture: Image) -> None:
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())


def photos_in(folder: Path) -> list[Path]:
    """In natural order: IMG_9 comes before IMG_10, and `image.jpg` before `image (1).jpg`."""
    from natsort import natsorted  # slow to import

    photos = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in PHOTO_ENDINGS)
    # An iPhone's edited copy follows its original.
    return natsorted(photos, key=lambda path: re.sub(r"^img_e(?=\d)", "img_", path.stem.casefold()))
