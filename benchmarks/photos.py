"""Reads labelled real photos, as they are and as worse cameras would have taken them."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.scoring import HEADING, calibration, row, score
from kabal.games import shown_game
from kabal.vision.arrays import Image, project, similarity
from kabal.vision.cards.reader import Reader
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.sources.pictures import load_picture, photos_in
from training.scenes.painter import perspective


def leaning(photo: Image, degrees: float) -> Image:
    height, width = photo.shape[:2]
    view = perspective(np.radians(degrees), 0, 1.3 * max(width, height)) @ similarity(1, 0, -width / 2, -height / 2)
    corners = project(view, np.array([(0, 0), (width, 0), (width, height), (0, height)]))
    zoom = 2 * width / np.ptp(corners[:, 0])  # drawn at twice the size, so that shrinking averages
    view = similarity(zoom, 0, *-corners.min(axis=0) * zoom) @ view
    large = cv2.warpPerspective(photo, view, (np.ptp(corners, axis=0) * zoom).astype(int).tolist())
    return cv2.resize(large, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def compressed(photo: Image, quality: int) -> Image:
    return np.asarray(
        cv2.imdecode(cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)
    )


def shrunk(photo: Image, side: int) -> Image:
    scale = side / max(photo.shape)
    return cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def blurred(photo: Image, share: float) -> Image:
    return cv2.GaussianBlur(photo, (0, 0), share * max(photo.shape))


def lamplit(photo: Image) -> Image:
    grain = np.random.default_rng(1).standard_normal(photo.shape, np.float32) * 4
    dark = cv2.transform(blurred(photo, 0.001).astype(np.float32), np.diag([0.15, 0.22, 0.3])) + grain
    return compressed(dark.clip(0, 255).astype(np.uint8), 60)


VIEWS: dict[str, Callable[[Image], Image]] = {
    "as taken": lambda photo: photo,
    "turned 90°": lambda photo: np.rot90(photo).copy(),
    "turned 180°": lambda photo: cv2.flip(photo, -1),
    "turned 270°": lambda photo: np.rot90(photo, 3).copy(),
    "mirrored": lambda photo: cv2.flip(photo, 1),
    "JPEG quality 40": lambda photo: compressed(photo, 40),
    "tilted 45° more": lambda photo: leaning(photo, 45),
    "tilted 55° more": lambda photo: leaning(photo, 55),
    "across the table, 45° more": lambda photo: leaning(cv2.flip(photo, -1), 45),
    "640 px": lambda photo: shrunk(photo, 640),
    "blurred by 0.15 % of the width": lambda photo: blurred(photo, 0.0015),
    "one weak lamp": lamplit,
}


def read(reader: Reader, picture: Image) -> Reading | None:
    """None where it is refused, or taken for another game."""
    with suppress(NoTableError):
        return None if shown_game(spread := reader.read(picture)) else read_table(spread)
    return None


def labels_in(folder: Path, name: str = "labels") -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / f"{name}.jsonl").read_text().splitlines()]


def measure(folder: Path) -> None:
    reader, everything = Reader(), Counter[str]()
    labels = labels_in(folder)
    print(HEADING)
    for name, view in VIEWS.items():
        total = Counter[str]()
        for label in labels:
            total.update(score(label, read(reader, view(load_picture(folder / label["file"])))))
        everything.update(total)
        print(row(name, total), flush=True)
    odd = [read(reader, load_picture(folder / label["file"])) for label in labels_in(folder, "odd")]
    print(
        f"\nOddly staged, of {len(odd)}: {odd.count(None)} refused, {sum(bool(one and one.sure) for one in odd)} sure"
    )
    others = [read(reader, load_picture(path)) for path in photos_in(folder / "not-tables")]
    print(
        f"\nTables invented: {sum(map(bool, others))} of {len(others)} photos without one\n\n{calibration(everything)}"
    )
