"""Names real cards that lie in no game of Klondike, through the card stage alone."""

import json
from pathlib import Path

import cv2
import numpy as np

from kabal.rules import Card
from kabal.vision.arrays import project
from kabal.vision.cards.reader import Reader
from kabal.vision.cards.spread import Spread
from kabal.vision.sources.pictures import load_picture


def is_named(spread: Spread, card: Card, x: float, y: float) -> bool:
    """Whether a card of that name was found over that point, which is in shares of the picture's size."""
    namesakes = (found for found in spread.cards if found.is_there and found.likeliest == card.number)
    outlines = (project(spread.to_frame, found.corners) / spread.size for found in namesakes)
    return any(cv2.pointPolygonTest(outline.astype(np.float32), (x, y), False) >= 0 for outline in outlines)


def measure(folder: Path) -> None:
    reader, labelled, named = Reader(), 0, 0
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        spread = reader.read(load_picture(folder / label["file"]))
        labelled += len({name for name, *_ in label["indices"]})
        named += len({name for name, x, y, *_ in label["indices"] if is_named(spread, Card.parse(name), x, y)})
    print(f"Loose cards named at one of their labelled indices: {named} of {labelled} ({named / labelled:.1%})")
