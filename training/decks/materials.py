"""Everything that the renderer is given to draw from. With nothing given, it draws it all itself."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from kabal.vision.sources.pictures import load_picture, photos_in
from training.decks.artwork import Artwork, load_artworks
from training.decks.fonts import find_fonts
from training.decks.ink import HEIGHT, WIDTH

# Decks and font families that the shipped models never saw, so that they can be measured on them.
HELD_OUT = ("photo_bidly", "berlin", "tigullio", "Lato", "Caladea", "PTF")


@dataclass
class Materials:
    artworks: list[Artwork] = field(default_factory=list)
    backs: list[Image] = field(default_factory=list)
    backgrounds: list[Image] = field(default_factory=list)
    fonts: list[Path] = field(default_factory=list)
    hands: list[Image] = field(default_factory=list)  # cut out, with the wrist to the right
    shake: Floats | None = None  # of a hand-held phone, in shares of its long side, ten points a second

    @classmethod
    def load(cls, artwork: Sequence[Path], fonts: Sequence[Path]) -> "Materials":
        """Each artwork folder may hold `art/<deck>/<card>.*`, `backs/`, `backgrounds/`, `hands/` and `shake.json`."""
        materials = cls(fonts=find_fonts(fonts))
        for folder in artwork:
            materials.artworks += load_artworks(folder / "art")
            for back in map(load_picture, photos_in(folder / "backs")):
                materials.backs.append(cv2.resize(back, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA))
            materials.backgrounds += map(load_picture, photos_in(folder / "backgrounds"))
            for hand in photos_in(folder / "hands"):
                materials.hands.append(np.asarray(cv2.imdecode(np.fromfile(hand, np.uint8), cv2.IMREAD_UNCHANGED)))
            if (folder / "shake.json").exists():
                materials.shake = np.array(json.loads((folder / "shake.json").read_bytes()))
        return materials

    def split(self, names: Sequence[str]) -> tuple["Materials", "Materials"]:
        """What may be trained on, and what is held out: the decks and fonts so named, and every fifth hand."""
        kept, held = (Materials([], self.backs, self.backgrounds, shake=self.shake) for _ in range(2))
        for deck in self.artworks:
            (held if deck.name in names else kept).artworks.append(deck)
        for font in self.fonts:
            (held if font.name.startswith(tuple(names)) else kept).fonts.append(font)
        for number, hand in enumerate(self.hands):
            (kept if number % 5 else held).hands.append(hand)
        return kept, held
