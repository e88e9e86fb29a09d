"""Renders the test fixtures and the manual's pictures, all with a deck drawn from scratch."""

import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from kabal.rules import Card, Suit
from kabal.rules.klondike import STANDARD, Table
from kabal.rules.klondike.notation import to_json
from kabal.rules.klondike.typed import from_text
from kabal.vision.arrays import Image
from kabal.vision.cards.reader import Reader
from kabal.vision.layouts.annotate import annotate
from kabal.vision.layouts.klondike.report import read_table
from training.chance import Chance
from training.decks.deck import Deck
from training.decks.materials import Materials
from training.decks.oddities import USUAL, Oddities
from training.games.beats import extent
from training.games.film import Film, write_video
from training.games.game import performed
from training.games.script import hinted_moves, piles_of, shuffled
from training.games.slips import Kind
from training.scenes.layout import Habits, Laid, Piles, suits_in_rows
from training.scenes.shot import Camera, Shot

WON_DEAL = 2  # following the hints wins it
_PLAIN = Camera(tilt=12, plain=True)


class Studio:
    """One deck, one player's way of laying it, and a green cloth."""

    def __init__(self, seed: int = 17, alphabet: str = "A J Q K", oddities: Oddities = USUAL) -> None:
        self.deck = Deck(Chance(seed), Materials(), alphabet=alphabet, oddities=oddities)
        self.habits = Habits(Chance(seed), self.deck.aspect)
        self.habits.pitch, self.habits.waste_style = 1.3, "squared"
        self.habits.face_step, self.habits.back_step = 0.42, 0.22
        self.habits.stock_in_hand = self.habits.stock_on_right = False

    def shot(self, cards: list[Laid], camera: Camera = _PLAIN) -> Shot:
        shot = Shot(Chance(1), Materials(), self.deck, camera, cards)
        width, height = camera.size
        y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
        shot.top = ((1 - 0.16 * (x**2 + y**2))[..., None] * (72, 112, 38)).astype(np.uint8)
        return shot

    def photo(self, piles: Piles, camera: Camera = _PLAIN) -> Image:
        cards = self.habits.lay(piles)
        frame = [Laid(0, 0, self.habits.row_y), Laid(0, 6 * self.habits.pitch, 0)]
        return self.shot(cards + frame, camera).picture(cards)

    def film(self, path: Path, table: Table, habits: float, slip_at: int, size: tuple[int, int]) -> None:
        """The rest of a game, by the hints, with one slip that is mended."""
        beats = performed(table, hinted_moves(table, STANDARD), self.habits, habits, Kind.COLOUR, at=slip_at)
        shot = self.shot(extent(beats), replace(_PLAIN, size=size, fill=0.96))
        write_video(path, Film(Chance(5), shot).frames(beats), size)


def after(moves: int) -> Table:
    """The won deal after that many moves; a negative number counts from the end."""
    table = shuffled(WON_DEAL)
    for move in hinted_moves(table, STANDARD)[:moves]:
        table = table.play(move)
    return table


def main() -> None:
    studio, folder = Studio(), Path("fixtures")
    won = piles_of(Table(foundations=tuple(Card(13, suit) for suit in Suit)))
    misbuilt = [list(pile) for pile in won.foundations]
    misbuilt[1][6], misbuilt[2][6] = misbuilt[2][6], misbuilt[1][6]
    short = [[card for card in pile if card != Card.parse("9C").number] for pile in won.foundations]
    foul = from_text(
        "1: KS QH / 2: 9D 8H / 3: [2C 3C] 4D / 4: [5C] JS 10H / 6: [6C 7C 8C] 5S / 7: [9C] 2D / f: AS / w: 7H"
    )
    tables = {"deal": after(0), "midgame": after(45), "foul": replace(foul, stock=(None,) * 9)}
    photos = {name: studio.photo(piles_of(table)) for name, table in tables.items()}
    photos["won"] = studio.photo(won)
    photos["norwegian"] = Studio(8, "E Kn D K").photo(piles_of(after(45)))
    photos["no-table"] = studio.shot([Laid(0, -3, -2), Laid(0, 3, 2)]).picture([Laid(20, 0, 0, 0.3)])
    rows = suits_in_rows(studio.deck.aspect, 1.15)
    photos["deck"] = studio.shot(rows, replace(_PLAIN, size=(1600, 800))).picture(rows)
    studio.habits.foundation_step = 0.42
    for name, piles in {"fanned": won.foundations, "misbuilt": misbuilt, "short": short}.items():
        cards = studio.habits.lay(replace(won, foundations=piles))
        photos[name] = studio.shot(cards, replace(_PLAIN, size=(900, 900))).picture(cards)
    for name, photo in photos.items():
        cv2.imwrite(str(folder / f"{name}.jpg"), photo, [cv2.IMWRITE_JPEG_QUALITY, 80])
    (folder / "tables.json").write_text(json.dumps({name: to_json(table) for name, table in tables.items()}) + "\n")

    studio = Studio()
    picture = studio.photo(piles_of(after(45)), Camera((1600, 900), tilt=28, turn=-5, plain=True))
    cv2.imwrite(
        "docs/reading.jpg", annotate(picture, read_table(Reader().read(picture))), [cv2.IMWRITE_JPEG_QUALITY, 80]
    )
    views = [Camera(plain=True), Camera(tilt=45, turn=180, plain=True), Camera(tilt=66, fill=0.45, plain=True)]
    strip = [
        cv2.resize(studio.photo(piles_of(after(45)), view), (480, 270), interpolation=cv2.INTER_AREA) for view in views
    ]
    cv2.imwrite("docs/views.jpg", np.hstack(strip), [cv2.IMWRITE_JPEG_QUALITY, 85])


if __name__ == "__main__":
    main()
