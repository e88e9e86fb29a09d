"""A deck composed afresh: lettering, pips, court art and proportions, each chosen at random."""

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.artwork import IndexPlace
from training.decks.fonts import font_glyph
from training.decks.ink import HEIGHT, WIDTH, beside, sized, stamp, stamp_both_ends
from training.decks.materials import Materials
from training.decks.oddities import USUAL, Oddities, barred, diamond_and_club_inks, emblem, ornate, star
from training.decks.patterns import court_figure
from training.decks.pips import drawn_pips
from training.decks.strokes import Lettering

ALPHABETS = {"A J Q K": 55, "E Kn D K": 15, "E B D K": 9, "A B D K": 10, "1 V D R": 11}  # and how common

# Body pips in the card's upper half, which the lower half repeats, and those that stand alone.
# Across runs from -1 to 1, and down from -1 (the top row) to 0 (the middle).
_SIDES = [(-1.0, -1.0), (1.0, -1.0)]
_FOUR_ROWS = [*_SIDES, (-1, -1 / 3), (1, -1 / 3)]
_BODIES: dict[int, tuple[list[tuple[float, float]], list[tuple[float, float]]]] = {
    2: ([(0, -1)], []),
    3: ([(0, -1)], [(0, 0)]),
    4: (_SIDES, []),
    5: (_SIDES, [(0, 0)]),
    6: (_SIDES, [(-1, 0), (1, 0)]),
    7: (_SIDES, [(-1, 0), (1, 0), (0, -0.5)]),
    8: ([*_SIDES, (0, -0.5)], [(-1, 0), (1, 0)]),
    9: (_FOUR_ROWS, [(0, 0)]),
    10: ([*_FOUR_ROWS, (0, -2 / 3)], []),
}


class Design:
    def __init__(
        self, chance: Chance, materials: Materials, alphabet: str | None = None, oddities: Oddities = USUAL
    ) -> None:
        self._chance, self._materials, self._oddities = chance, materials, oddities
        between = chance.uniform
        self.four_indices = chance.odds(0.4)
        self.paper = np.minimum(255 - np.array([chance.spread(3, 35), 6, 4], np.float32) * between(0.3, 1.3), 255)
        self._black: Floats = chance.colour(0, 14) + chance.spread(5, 55)
        self._red: Floats = np.array([between(15, 75), between(10, 65), between(165, 245)], np.float32)
        minors = diamond_and_club_inks(chance) if oddities.four_colours else (self._red, self._black)
        self._inks = (self._black, self._red, *minors)
        self._jumbo = chance.odds(0.2)
        self._height = between(33, 46) if self._jumbo else between(20, 33)
        self._width = min(self._height * between(0.48, 0.82), 29 if self._jumbo else 20)
        self._x = self._width / 2 + between(3, 10)
        self._y = self._height / 2 + between(6, 14)
        self._pip_height = self._height * between(0.55, 0.85)
        self._drop = (self._height + self._pip_height) / 2 + between(1.5, 6.5)
        self._framed = chance.odds(0.8 if self._jumbo else 0.2)
        self._panel = np.array([between(150, 215), 238, 248], np.float32) if chance.odds(0.6) else self.paper
        self._inset = self._x + self._width / 2 + between(1.5, 7)
        self._top = between(30, 55) if self._jumbo else between(14, 32)
        self._glyphs = self._lettering(alphabet)
        pips = drawn_pips(chance)
        if materials.artworks and chance.odds(0.5):
            cut = chance.choice(materials.artworks).pips
            pips = [cut.get(suit, pip) for suit, pip in enumerate(pips)]
        self._pips = pips
        pip_width = min(self._pip_height * between(0.72, 1), self._width * 1.2)
        self._small_pips = [sized(pip, pip_width, self._pip_height) for pip in pips]
        self._body_width = (WIDTH - 2 * self._inset) * between(0.24, 0.31)
        body_height = self._body_width * between(1.05, 1.3)
        self._body_pips = [sized(pip, self._body_width, body_height) for pip in pips]

    def face(self, card: int) -> tuple[Image, IndexPlace]:
        suit, rank = divmod(card, 13)
        ink = self._inks[suit]
        picture = self._blank()
        if rank >= 10:
            self._court(picture, card, ink)
        elif card == 0 and self._oddities.ornate_ace:
            stamp(picture, ornate(self._chance, self._pips[suit]), WIDTH / 2, HEIGHT / 2, ink)
        elif rank == 0:
            size = self._chance.uniform(1, 2.6) * self._body_width
            stamp(picture, sized(self._pips[suit], size, size * 1.15), WIDTH / 2, HEIGHT / 2, ink)
        else:
            pip = self._body_pips[suit]
            across = WIDTH / 2 - self._inset - self._body_width / 2 - 2
            down = HEIGHT / 2 - self._top - len(pip) / 2 - 3
            for places, printer in zip(_BODIES[rank + 1], (stamp_both_ends, stamp), strict=True):
                for x, y in places:
                    printer(picture, pip, WIDTH / 2 + x * across, HEIGHT / 2 + y * down, ink)
        glyph = self._glyphs[rank]
        x = max(self._x, glyph.shape[1] / 2 + 2)
        for side in (x, WIDTH - x)[: 1 + self.four_indices]:
            stamp_both_ends(picture, glyph, side, self._y, ink)
            stamp_both_ends(picture, self._small_pips[suit], side, self._y + self._drop, ink)
        return picture, IndexPlace(x, self._y, self._drop, glyph.shape[1], self._height)

    def joker(self) -> tuple[Image, IndexPlace]:
        picture = np.full((HEIGHT, WIDTH, 3), self.paper, np.uint8)
        picture[50:-50, 45:-45] = cv2.resize(court_figure(self._chance), (WIDTH - 90, HEIGHT - 100))
        hand, size = Lettering(self._chance), self._chance.uniform(12, 20)
        ink = self._chance.choice([self._red, self._black])
        if self._oddities.joker == "initialled":
            return picture, self._initialled(picture, ink)
        starred, fonts = self._oddities.joker == "starred", self._materials.fonts
        glyphs = [hand.glyph(letter) for letter in "J0KER"]
        if self._oddities.joker == "typeset" and fonts:
            font = self._chance.choice(fonts)
            glyphs = [font_glyph(font, letter) for letter in "JOKER"]
        if starred:
            glyphs = [star(self._chance), *glyphs[: self._chance.choice([0, 0, 5])]]
            size += 6 * (len(glyphs) == 1)
        x, y, leading = self._chance.uniform(12, 22), self._chance.uniform(17, 26), self._chance.uniform(1.08, 1.5)
        width = size if starred else size * self._chance.uniform(0.6, 1.1)
        for line, glyph in enumerate(glyphs):
            stamp_both_ends(picture, sized(glyph, width, size), x, y + line * size * leading, ink)
        return picture, IndexPlace(x, y, max(leading * size, 22), size, size)

    def _initialled(self, picture: Image, ink: Floats) -> IndexPlace:
        chance, fonts = self._chance, self._materials.fonts
        letter = font_glyph(chance.choice(fonts), "J") if fonts and chance.odds(0.7) else Lettering(chance).glyph("J")
        width, size = self._width * chance.uniform(0.6, 1), self._pip_height * chance.uniform(0.85, 1.1)
        stamp_both_ends(picture, sized(letter, width, self._height), self._x, self._y, ink)
        stamp_both_ends(picture, sized(emblem(chance), size, size), self._x, self._y + self._drop, ink)
        return IndexPlace(self._x, self._y, self._drop, self._width, self._height)

    def _blank(self) -> Image:
        picture = np.empty((HEIGHT, WIDTH, 3), np.uint8)
        cv2.rectangle(picture, (0, 0), (WIDTH, HEIGHT), self.paper.tolist(), -1)
        if self._framed:
            self._frame(picture, self._panel, -1)
            self._frame(picture, self._black, 1)
        return picture

    def _frame(self, picture: Image, colour: Floats, thickness: int) -> None:
        x, y = round(self._inset), round(self._top)
        cv2.rectangle(picture, (x, y), (WIDTH - x, HEIGHT - y), colour.tolist(), thickness)

    def _court(self, picture: Image, card: int, ink: Floats) -> None:
        chance, x, y = self._chance, round(self._inset), round(self._top)
        art = chance.choice(self._materials.artworks).faces if self._materials.artworks else {}
        borrowed = card in art and chance.odds(0.9)
        figure = art[card][22:-22, 34:-34] if borrowed else court_figure(chance)
        figure = cv2.resize(figure[:, :: chance.choice([1, -1])], (WIDTH - 2 * x, HEIGHT - 2 * y))
        picture[y:-y, x:-x] = cv2.multiply(figure, picture[y:-y, x:-x], scale=1 / 255)
        if not borrowed:
            pip = self._body_pips[card // 13]
            stamp_both_ends(picture, pip, x + pip.shape[1] / 2 + 3, y + len(pip) / 2 + 3, ink)
        if chance.odds(0.8):
            self._frame(picture, self._black, 1)

    def _lettering(self, alphabet: str | None) -> list[Image]:
        chance, materials = self._chance, self._materials
        ace, *courts = (alphabet or chance.choices(list(ALPHABETS), list(ALPHABETS.values()))[0]).split()
        hand = Lettering(chance)
        font = chance.choice(materials.fonts) if materials.fonts and chance.odds(0.55) else None
        if not set("".join([ace, *courts])) <= set("".join(ALPHABETS)):  # the strokes know only real decks' letters
            font = chance.choice(materials.fonts)
        cut = {}
        if materials.artworks and alphabet is None and chance.odds(0.25):
            cut = chance.choice(materials.artworks).glyphs
        bolder = np.ones((chance.randint(1, 5), chance.randint(1, 7)), np.uint8)

        def letter(name: str) -> Image:
            if font is None or (name == "1" and ace != "1" and chance.odds(0.5)):
                return hand.glyph(name)
            return cv2.dilate(np.pad(font_glyph(font, name), len(bolder) // 2 + 1), bolder)

        glyphs = []
        for rank, name in enumerate([ace, *"23456789", "10", *courts]):
            if name == "Q" and self._oddities.barred_queen:
                mask = barred(chance, letter("0"))
            elif rank in cut:
                mask = cut[rank]
            elif len(name) == 1:
                mask = letter(name)
            else:
                first, second = letter(name[0]), letter(name[1])
                scale = chance.uniform(0.65, 1) if name == "Kn" else len(first) / len(second)
                second = sized(second, second.shape[1] * scale, len(second) * scale)
                mask = beside(first, second, chance.randint(2, 9), raised=name == "Kn" and chance.odds(0.35))
            stretch = np.clip(mask.shape[1] / len(mask) / 0.7, 0.25, chance.uniform(1.1, 1.5))
            glyphs.append(sized(mask, self._width * stretch, self._height))
        return glyphs
