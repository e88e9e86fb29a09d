"""Chooses an evening's deck, the player's way of laying it, and where the simulated camera stands."""

from training.chance import Chance
from training.decks.deck import Deck
from training.decks.materials import Materials
from training.games.beats import extent
from training.games.camera import SimulatedCamera
from training.games.evening import Evening, Wishes, evening
from training.games.plain import PLAYERS
from training.games.plain.evening import plain_evening
from training.games.sightings import Errors
from training.scenes.layout import Habits
from training.scenes.shot import Camera, Shot

SQUARED_BACKS = 0.01  # card widths apart


def any_evening(seed: int, layout: Habits, wishes: Wishes) -> Evening:
    if wishes.game in PLAYERS:
        return plain_evening(seed, layout, wishes, PLAYERS[wishes.game])
    return evening(seed, layout, wishes)


def staged(seed: int, wishes: Wishes, errors: Errors) -> tuple[Evening, SimulatedCamera]:
    chance = Chance(f"stage {seed}")
    deck = Deck(chance, Materials())
    layout = Habits(chance, deck.aspect)
    if chance.odds(0.08 * wishes.habits):
        layout.back_step = SQUARED_BACKS
    script = any_evening(seed, layout, wishes)
    turn = chance.choices([0, 180, 90, 270], [9, 9, 1, 1])[0] + chance.gauss(0, 4)
    camera = Camera(chance.choice([(1280, 720), (1280, 960)]), chance.uniform(0, 45), turn, fill=0.86)
    return script, SimulatedCamera(chance, Shot(chance, Materials(), deck, camera, extent(script.beats)), errors)
