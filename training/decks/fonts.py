"""Glyphs from font files."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from PIL import ImageFont

from kabal.vision.arrays import Image
from training.decks.ink import trimmed

# Slanted, hairline and symbol faces look like no card's index.
UNSUITED = (
    "italic", "oblique", "thin", "light", "hair", "math", "symbol", "d050", "z003", "chorus",
    "_i.", "_k.", "_ri", "_rbi", "_rzi", "56f", "76f", "emoji",
)  # fmt: skip


def find_fonts(folders: Iterable[Path]) -> list[Path]:
    files = sorted(path for folder in folders for path in folder.rglob("*.[ot]tf"))
    suited = [path for path in files if not any(word in path.name.lower() for word in UNSUITED)]
    return [path for path in suited if len({font_glyph(path, c).tobytes() for c in "2AKn"}) == 4]


@cache
def font_glyph(font: Path, letter: str) -> Image:
    mask = ImageFont.truetype(font, 96).getmask(letter, mode="L")
    if not mask.size[0] * mask.size[1]:
        return np.zeros((2, 2), np.uint8)
    return trimmed(np.array(mask, np.uint8).reshape(mask.size[::-1]))
