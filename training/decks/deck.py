"""A deck ready to lay out: each card as a sprite with round corners and a shadow."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.artwork import Artwork, IndexPlace
from training.decks.design import Design
from training.decks.ink import HEIGHT, WIDTH
from training.decks.materials import Materials
from training.decks.oddities import USUAL, Oddities, odd_back
from training.decks.patterns import drawn_back
from training.decks.strokes import Lettering

BACK, JOKER = 52, 53  # the faces are 0 to 51: spades, hearts, diamonds, clubs, each from the ace
MARGIN = 10  # around a sprite, for its shadow


class Deck:
    def __init__(
        self,
        chance: Chance,
        materials: Materials,
        artwork: Artwork | None = None,
        alphabet: str | None = None,
        oddities: Oddities = USUAL,
    ) -> None:
        self._chance, self._materials, self._artwork = chance.fork(), materials, artwork
        self._design = Design(self._chance, materials, alphabet, oddities)
        self._odd_back = oddities.back
        self.four_indices = artwork.four_indices if artwork else self._design.four_indices
        self.aspect = self._chance.uniform(1.36, 1.58)
        self._shape, self._alpha = self._outline()
        self._sprites: dict[tuple[int, int], Image] = {}
        self._places: dict[int, IndexPlace] = {}

    @classmethod
    def any(cls, chance: Chance, materials: Materials) -> "Deck":
        """Mostly a fresh design, since a few whole decks are soon learned by heart."""
        whole = materials.artworks and chance.odds(0.25)
        return cls(chance, materials, chance.choice(materials.artworks) if whole else None, None, Oddities.any(chance))

    def index_place(self, card: int) -> IndexPlace:
        self.sprite(card, WIDTH)
        return self._places[card]

    def sprite(self, card: int, pixels_wide: float) -> Image:
        """Premultiplied BGRA, shrunk nearly to the width that it is to be drawn at."""
        level = int(np.clip(np.log(WIDTH / pixels_wide) / np.log(1.3), 0, 7))
        if (card, level) not in self._sprites:
            if level:
                scale, full = 1.3**-level, self.sprite(card, WIDTH)
                sprite = cv2.resize(full, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            else:
                padded = cv2.copyMakeBorder(self._picture(card), MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_REPLICATE)
                sprite = cv2.cvtColor(cv2.multiply(padded, self._shape, scale=1 / 255), cv2.COLOR_BGR2BGRA)
                sprite[..., 3] = self._alpha
            self._sprites[card, level] = sprite
        return self._sprites[card, level]

    def _picture(self, card: int) -> Image:
        if card == BACK:
            return self._back()
        if card == JOKER:
            picture, self._places[card] = self._design.joker()
            return picture
        if self._artwork and card in self._artwork.faces:
            self._places[card] = self._artwork.places[card]
            return self._artwork.faces[card]
        self._design.four_indices = self.four_indices
        picture, self._places[card] = self._design.face(card)
        return picture

    def _back(self) -> Image:
        chance, materials = self._chance, self._materials
        if materials.backs and chance.odds(0.3):
            back = chance.choice(materials.backs)[..., chance.sample(range(3), 3)]
        else:
            glyphs = [Lettering(chance).glyph(letter) for letter in "ABDEKR0V"]
            texture = chance.choice(materials.backgrounds) if materials.backgrounds else None
            back = drawn_back(chance, self._design.paper, glyphs, texture)
        if self._odd_back:
            grain = chance.choice(materials.backgrounds) if materials.backgrounds else None
            return odd_back(chance, self._odd_back, back, grain)
        if chance.odds(0.3):  # a worn edge shows the paper
            back = cv2.rectangle(back.copy(), (0, 0), (WIDTH - 1, HEIGHT - 1), (225,) * 3, chance.randint(1, 3))
        faded = chance.choice([0, 0, 0.2, 0.45])
        return np.ascontiguousarray(back * (1 - faded) + 250 * faded, dtype=np.uint8)

    def _outline(self) -> tuple[Image, Image]:
        chance = self._chance
        radius = chance.randint(6, 13)
        shape: Image = np.zeros((HEIGHT + 2 * MARGIN, WIDTH + 2 * MARGIN), np.uint8)
        shape[MARGIN + radius : -MARGIN - radius, MARGIN + radius : -MARGIN - radius] = 255
        shape = cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
        shadow: Floats = np.roll(shape, (chance.randint(-2, 2), chance.randint(-2, 2)), (0, 1))
        shadow = cv2.GaussianBlur(shadow, (0, 0), chance.uniform(1, 3)) * chance.spread(0.08, 0.7)
        rim = shape - cv2.erode(shape, np.ones((3, 3), np.uint8))
        lit = (shape - rim * chance.spread(0.02, 0.35)).astype(np.uint8)
        return cv2.merge([lit] * 3), np.maximum(shape, shadow.astype(np.uint8))
