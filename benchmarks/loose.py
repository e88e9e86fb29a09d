"""Names real cards that lie in no game of Klondike, through the card stage alone."""

import json
from pathlib import Path

from kabal.rules import Card
from kabal.vision.arrays import Floats, project
from kabal.vision.cards.reader import Reader
from kabal.vision.sources.pictures import load_picture


def named_indices(reader: Reader, photo: Path) -> list[tuple[int | None, Floats]]:
    """The name of each index's card, and where the index lies, in shares of the picture's size."""
    picture = load_picture(photo)
    surveyed, names = reader.indices(picture)
    spread = reader.cards(picture, surveyed, names)
    places = project(surveyed.to_frame, surveyed.indices.point) / spread.size
    return [(card.likeliest, places[row]) for card in spread.cards if card.is_there for row in card.indices]


def is_named(found: list[tuple[int | None, Floats]], name: str, x: float, y: float, wide: float, high: float) -> bool:
    """Whether one of them has that name, and lies in that box."""
    number = Card.parse(name).number
    return any(card == number and (abs(place - (x, y)) <= (wide / 2, high / 2)).all() for card, place in found)


def measure(folder: Path) -> None:
    reader, labelled, named = Reader(), 0, 0
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        found = named_indices(reader, folder / label["file"])
        labelled += len({name for name, *_ in label["indices"]})
        named += len({box[0] for box in label["indices"] if is_named(found, *box)})
    print(f"Loose cards named at one of their labelled indices: {named} of {labelled} ({named / labelled:.1%})")
