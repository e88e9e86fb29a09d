"""A whole table in front of a camera."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kabal.vision.arrays import Floats, Image, project, similarity
from training.chance import Chance
from training.decks.deck import Deck
from training.decks.materials import Materials
from training.scenes.camera import photograph
from training.scenes.layout import Laid
from training.scenes.painter import paint, perspective
from training.scenes.surfaces import table_top


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = (1280, 720)
    tilt: float = 0.0  # degrees from straight down
    turn: float = 0.0  # degrees; 180 is across the table
    fill: float = 0.92  # the share of the picture's width or height that the cards take
    blur: float = 0.6
    noise: float = 2.0
    plain: bool = False  # a clean picture, without uneven light, noise or compression


class Shot:
    """A fixed camera over a fixed table top, aimed so that `extent` is in view."""

    def __init__(
        self, chance: Chance, materials: Materials, deck: Deck, camera: Camera, extent: Sequence[Laid]
    ) -> None:
        self.deck, self.camera = deck, camera
        self.top = table_top(chance, materials, camera.size)
        self.light = chance.getrandbits(32)
        centres = np.array([(laid.x, laid.y) for laid in extent])
        low, high = centres.min(axis=0) - (0.6, 0.85), centres.max(axis=0) + np.array([0.6, 0.85])
        view = perspective(np.radians(camera.tilt), 0, 16) @ similarity(1, np.radians(camera.turn))
        view = view @ similarity(1, 0, *-(low + high) / 2)
        corners = project(view, np.array([(x, y) for x in (low[0], high[0]) for y in (low[1], high[1])]))
        self.card_pixels = camera.fill * float((camera.size / np.ptp(corners, axis=0)).min())
        middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
        self.view: Floats = (
            similarity(self.card_pixels, 0, *np.divide(camera.size, 2) - middle * self.card_pixels) @ view
        )

    def picture(self, cards: Sequence[Laid]) -> Image:
        picture = self.top.copy()
        paint(picture, self.deck, cards, self.view)
        return (
            picture
            if self.camera.plain
            else photograph(Chance(self.light), picture, self.camera.blur, self.camera.noise)
        )
