"""Everything that the renderer is given to draw from. With nothing given, it draws it all itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2

from kabal.vision.arrays import Image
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

    @classmethod
    def load(cls, artwork: Sequence[Path], fonts: Sequence[Path]) -> "Materials":
        """Each artwork folder may hold `art/<deck>/<card>.*`, `backs/` and `backgrounds/`."""
        materials = cls(fonts=find_fonts(fonts))
        for folder in artwork:
            materials.artworks += load_artworks(folder / "art")
            for back in map(load_picture, photos_in(folder / "backs")):
                materials.backs.append(cv2.resize(back, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA))
            materials.backgrounds += map(load_picture, photos_in(folder / "backgrounds"))
        return materials

    def split(self, names: Sequence[str]) -> tuple["Materials", "Materials"]:
        """What may be trained on, and what is held out: the decks and font families so named."""
        kept, held = (Materials([], self.backs, self.backgrounds, []) for _ in range(2))
        for deck in self.artworks:
            (held if deck.name in names else kept).artworks.append(deck)
        for font in self.fonts:
            (held if font.name.startswith(tuple(names)) else kept).fonts.append(font)
        return kept, held
