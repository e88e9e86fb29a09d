"""Decks from folders of pictures, and the glyphs and pips that can be cut from them."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from kabal.rules import DECK, Card
from kabal.vision.arrays import Image
from kabal.vision.sources.pictures import load_picture, photos_in
from training.decks.ink import HEIGHT, WIDTH, trimmed

USUAL_INDEX_BOX = [0.01, 0.02, 0.16, 0.26]


@dataclass(frozen=True)
class IndexPlace:
    """Where the top-left index lies, in the pixels of a card's picture."""

    x: float
    y: float
    drop: float  # from the rank's centre down to the pip's
    width: float
    height: float


@dataclass
class Artwork:
    name: str
    four_indices: bool
    faces: dict[int, Image] = field(default_factory=dict)
    places: dict[int, IndexPlace] = field(default_factory=dict)
    glyphs: dict[int, Image] = field(default_factory=dict)  # by rank, from 0
    pips: dict[int, Image] = field(default_factory=dict)  # by suit


def load_artworks(folder: Path) -> list[Artwork]:
    """A deck for each folder inside, described by `decks.json` if there is one."""
    listing = folder / "decks.json"
    facts = json.loads(listing.read_text(encoding="utf-8")) if listing.exists() else {}
    decks = []
    for home in sorted(path for path in folder.glob("*") if path.is_dir()):
        about = facts.get(home.name, {})
        deck = _load(home, about.get("indices") == 4, about.get("index_box", USUAL_INDEX_BOX))
        if deck.places:
            decks.append(deck)
    return decks


def _load(home: Path, four_indices: bool, box: list[float]) -> Artwork:
    deck = Artwork(home.name, four_indices)
    cuts = {}
    for path in photos_in(home):
        if path.stem in map(str, DECK):
            card, picture = Card.parse(path.stem).number, load_picture(path)
            deck.faces[card] = cv2.resize(picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
            if found := _cut_index(cv2.resize(picture, (2 * WIDTH, 2 * HEIGHT)), box):
                cuts[card] = found
    if not cuts:
        return deck
    usual = IndexPlace(*np.median([list(vars(place).values()) for place, _, _ in cuts.values()], axis=0))
    for card in deck.faces:
        deck.places[card] = usual
        if card not in cuts:
            continue
        place, glyph, pip = cuts[card]
        # Where a figure or a frame touches the index, the cut is wrong and strays from the deck's others.
        if abs(place.y - usual.y) < 2 and abs(place.drop - usual.drop) < 2.5 and abs(place.x - usual.x) < 9:
            deck.places[card] = place
            if abs(place.height / usual.height - 1) < 0.2 and place.width > 0.6 * usual.width:
                deck.glyphs.setdefault(card % 13, glyph)
                deck.pips.setdefault(card // 13, pip)
    return deck


def _cut_index(picture: Image, box: list[float]) -> tuple[IndexPlace, Image, Image] | None:
    height, width = picture.shape[:2]
    corner = picture[: int((box[3] + 0.02) * height), : int((box[2] + 0.05) * width)].min(axis=2)
    paper, dark = np.percentile(corner, (80, 3))
    ink = np.clip((paper - corner - 0.15 * (paper - dark)) * 255 / (0.7 * (paper - dark) + 1), 0, 255)
    if paper - dark < 120:
        return None  # faded ink loses strokes
    count, labels, stats, centres = cv2.connectedComponentsWithStats((ink > 128).astype(np.uint8))
    blobs = [
        blob
        for blob, (x, y, across, down, area) in enumerate(stats[1:count], 1)
        if area > 40
        and across < 3 * down  # not the card's own rim
        and x + across < corner.shape[1]
        and y + down < corner.shape[0]
        and box[0] * width < centres[blob][0] < box[2] * width
    ]
    if len(blobs) < 2:
        return None
    lowest = max(blobs, key=lambda blob: centres[blob][1])
    above = [blob for blob in blobs if centres[blob][1] < stats[lowest][1]]
    if not above:
        return None
    glyph, pip = (
        (ink * cv2.dilate(np.isin(labels, part).astype(np.uint8), np.ones((3, 3)))).astype(np.uint8)
        for part in (above, [lowest])
    )
    x, y, across, down = cv2.boundingRect((glyph > 128).astype(np.uint8))
    drop = stats[lowest][1] + stats[lowest][3] / 2 - (y + down / 2)
    place = IndexPlace((x + across / 2) / 2, (y + down / 2) / 2, drop / 2, across / 2, down / 2)
    return place, trimmed(glyph), trimmed(pip)
