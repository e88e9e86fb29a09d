"""What sets an uncommon deck apart: its inks, its queen, its ace, its backs and its joker."""

from dataclasses import dataclass
from typing import Literal, get_args

import cv2
import numpy as np

from kabal.vision.arrays import Floats, Image
from training.chance import Chance
from training.decks.ink import HEIGHT, WIDTH, sized, trimmed
from training.decks.patterns import weave

Joker = Literal["lettered", "typeset", "starred", "initialled"]
OddBack = Literal["black", "borderless", "pale"]


@dataclass(frozen=True)
class Oddities:
    four_colours: bool = False
    barred_queen: bool = False
    joker: Joker = "lettered"
    back: OddBack | None = None
    ornate_ace: bool = False

    @classmethod
    def any(cls, chance: Chance) -> "Oddities":
        backs: list[OddBack | None] = [None, "black", "borderless", "pale"]
        joker, back = chance.choices(get_args(Joker), [3, 4, 2, 3])[0], chance.choices(backs, [70, 11, 11, 8])[0]
        return cls(chance.odds(0.08), chance.odds(0.15), joker, back, chance.odds(0.6))


USUAL = Oddities()


def diamond_and_club_inks(chance: Chance) -> tuple[Floats, Floats]:
    between = chance.uniform
    blue = between(165, 245), between(30, 135), between(0, 55)
    orange = between(0, 50), between(110, 160), between(225, 255)
    green = between(0, 75), between(105, 175), between(0, 55)
    return np.array(blue if chance.odds(0.85) else orange, np.float32), np.array(green, np.float32)


def barred(chance: Chance, ring: Image) -> Image:
    """A Q whose tail runs right through its bowl."""
    height, width = ring.shape
    margin = width // 3
    along = np.linspace(chance.uniform(-0.2, 0.15), chance.uniform(1, 1.25), 20)
    level, slope, wave = chance.uniform(0.5, 0.75), chance.uniform(0, 0.45), chance.uniform(0, 0.08)
    path = np.column_stack([along, level + slope * (along - 0.4) - wave * np.sin(2 * np.pi * along)])
    mask = np.pad(ring, margin)
    thickness = max(round(np.count_nonzero(ring[height // 2] > 127) * chance.uniform(0.25, 0.5)), 2)
    cv2.polylines(mask, [(path * (width, height) + margin).astype(np.int32)], False, (255,), thickness, cv2.LINE_AA)
    return trimmed(mask)


def ornate(chance: Chance, spade: Image) -> Image:
    """The maker's ace: a large spade with filigree, often in a wreath and over lines of small print."""
    wide, mask = chance.randint(50, 112), np.zeros((HEIGHT, WIDTH), np.uint8)
    spade = sized(spade, wide, wide * chance.uniform(1.05, 1.35))
    top, left = (HEIGHT - len(spade)) // 2 - chance.randint(0, 18), (WIDTH - wide) // 2
    mask[top : top + len(spade), left : left + wide] = spade
    depth = cv2.distanceTransform(mask // 128, cv2.DIST_L2, 3)
    lace = chance.choice([weave(chance, WIDTH, HEIGHT), np.sin(depth / chance.uniform(0.8, 3)) / 2 + 0.5])
    lace = np.hstack([lace[:, : WIDTH // 2], lace[:, WIDTH // 2 - 1 :: -1]]) * chance.uniform(0.5, 1)
    has_lace = (depth > chance.uniform(1, 8)) & (depth < chance.uniform(10, 50))
    outside = cv2.distanceTransform(1 - mask // 128, cv2.DIST_L2, 3)
    wreath = (outside > 2) & (outside < chance.choice([0, 6, 12, 20]))
    mask = (mask * (1 - lace * has_lace) + 255 * wreath * weave(chance, WIDTH, HEIGHT)).astype(np.uint8)
    for line in range(chance.randint(0, 3)):
        y, reach = top + len(spade) + 8 + 11 * line, chance.randint(20, 48)
        mask[y : y + 6, WIDTH // 2 - reach : WIDTH // 2 + reach] = 255 * weave(chance, 2 * reach, 6)
    return np.asarray(mask)


def star(chance: Chance) -> Image:
    turns = np.arange(10) * np.pi / 5
    points = np.column_stack([np.sin(turns), -np.cos(turns)]) * np.resize([40, chance.uniform(14, 20)], 10)[:, None]
    mask = cv2.fillPoly(np.zeros((100, 100), np.uint8), [(points + 50).astype(np.int32)], (255,), cv2.LINE_AA)
    if chance.odds(0.4):
        cv2.circle(mask, (50, 50), 44, (255,), 6, cv2.LINE_AA)
    return trimmed(mask)


def emblem(chance: Chance) -> Image:
    """What stands under a joker's J, where a jack has its pip: a star, a ring or a fool's cap."""
    mask = np.zeros((100, 100), np.uint8)
    if chance.odds(0.7):
        return star(chance)
    if chance.odds(0.4):
        return trimmed(cv2.circle(mask, (50, 50), 38, (255,), chance.randint(8, 16), cv2.LINE_AA))
    notch = chance.randint(45, 65)
    cap = np.array([(22, 90), (10, 30), (38, notch), (50, 12), (62, notch), (90, 30), (78, 90)])
    for bell in cap[1::2]:
        cv2.circle(mask, bell.tolist(), chance.randint(4, 9), (255,), -1, cv2.LINE_AA)
    return trimmed(cv2.fillPoly(mask, [cap.astype(np.int32)], (255,), cv2.LINE_AA))


def odd_back(chance: Chance, kind: OddBack, usual: Image, texture: Image | None) -> Image:
    """`usual` is a back of the common sort, whose ornament it may borrow."""
    patterns = [usual.min(axis=2) / 255, weave(chance, WIDTH, HEIGHT)]
    if texture is not None:
        grain = cv2.resize(texture[..., 1], (WIDTH, HEIGHT)).astype(np.float32)
        patterns.append(np.clip((grain - grain.mean()) / (4 * grain.std() + 1) + 0.4, 0, 1))
    pattern = chance.choice(patterns)
    if kind == "pale":
        ground, ink = chance.colour(215, 250), chance.colour(90, 215)
    else:
        ground = chance.colour(0, 10) + chance.spread(6, 45) if kind == "black" else chance.colour(15, 220)
        ornament = chance.choice([chance.colour(170, 255), np.array([60, 170, 215]), chance.colour()])
        ink = ground + (ornament - ground) * chance.choice([0.05, 0.15, 0.4, 0.8, 1])
        cut = chance.randint(18, 40)
        pattern = cv2.resize(pattern[cut:-cut, cut:-cut], (WIDTH, HEIGHT))
        if chance.odds(0.35):  # an emblem on a plain ground
            axes = chance.randint(15, 70), chance.randint(15, 100)
            pattern *= cv2.ellipse(np.zeros_like(pattern), (WIDTH // 2, HEIGHT // 2), axes, 0, 0, 360, (1,), -1)
    sheen = cv2.resize(chance.arrays().random((3, 2), np.float32), (WIDTH, HEIGHT)) * chance.uniform(0, 35)
    back: Image = cv2.convertScaleAbs(ground + (ink - ground) * pattern[..., None] + sheen[..., None] - 5)
    if kind == "pale" and chance.odds(0.6):
        cv2.rectangle(back, (0, 0), (WIDTH, HEIGHT), (245,) * 3, chance.randint(10, 30))
    elif chance.odds(0.7):  # the cut edge shows the paper
        cv2.rectangle(back, (0, 0), (WIDTH - 1, HEIGHT - 1), (ground + chance.uniform(30, 190)).tolist(), 1)
    return back
