"""Renders a game's demo: a deal, a player who follows the hints, a foul that is mended, and a win."""

import argparse
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from kabal.games import GAMES, KLONDIKE
from kabal.rules import DECK, Card
from kabal.rules.klondike import STANDARD, Table
from training.chance import Chance
from training.fixtures import Studio
from training.games.beats import Beat, extent
from training.games.cheat import Cheat
from training.games.dealing import deal
from training.games.film import Film, write_video
from training.games.game import Course, play
from training.games.places import places_of
from training.games.plain.demos import demo_beats
from training.games.player import Player
from training.games.script import hinted_moves
from training.games.slips import Kind
from training.games.tabletop import Tabletop
from training.games.take import Take
from training.scenes.shot import Camera

# The solver and the rules of thumb that stand in for it give the same hints all through this deal.
_COLUMNS = "4H / AH 3D / 3C AC 2S / 5H 4D 3S 3H / 7C 6S 4S AD 2C / 6C 7D 7H 5C 5D 2H / 7S 5S 6H 6D 4C 2D AS"
_SIZE = (1280, 720)
_SLIP_AT, _UNHURRIED = 2, 5  # moves
_TO_LISTEN, _TO_MEND, _QUICK = 5.0, 8.0, 0.8  # seconds


def _klondike(studio: Studio) -> list[Beat]:
    laid = [Card.parse(name) for name in _COLUMNS.replace("/", "").split()]
    table = Table.deal(laid + sorted(set(DECK) - set(laid)))
    chance = Chance(5)
    take = Take(chance, Tabletop(chance, studio.habits, places_of(chance, studio.habits)), habits=0)
    take.pause(1, 1)
    deal(take, table)
    take.pause(1, 1)
    player = Player(take, table, STANDARD)
    play(player, hinted_moves(table, STANDARD), Cheat(player, Kind.COLOUR, stands=False, at=_SLIP_AT), Course())
    return take.beats


def beats_of(studio: Studio, game: str = KLONDIKE.name) -> list[Beat]:
    played = _klondike(studio) if game == KLONDIKE.name else demo_beats(game, studio.habits, _SLIP_AT)
    beats, moves = played[:1], 0
    for beat in played[1:]:
        moves += len(beat.moves)
        beats.append(replace(beat, seconds=_TO_MEND if beat.slip else _TO_LISTEN if moves < _UNHURRIED else _QUICK))
    return [*beats[:-1], replace(beats[-1], seconds=_TO_LISTEN)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(GAMES), default=KLONDIKE.name)
    studio, game = Studio(), parser.parse_args().game
    beats = beats_of(studio, game)
    shot = studio.shot(extent(beats), Camera(_SIZE, tilt=12, fill=0.94, plain=True))
    with tempfile.TemporaryDirectory() as scratch:
        write_video(film := Path(scratch) / "demo.mp4", Film(Chance(5), shot).frames(beats), _SIZE)
        # OpenCV writes a key frame every second, which makes the file ten times the size.
        packing = ["-c:v", "libx264", "-crf", "27", "-g", "10000", "-bitexact"]
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", film, *packing, GAMES[game].demo], check=True)


if __name__ == "__main__":
    main()
