"""Plays the games beside Klondike by hand, and shows them to the real game through a faultless reader."""

from dataclasses import replace
from functools import cache
from itertools import islice

from kabal.game import Game, Look
from kabal.games import GAMES, parse_table
from kabal.storage.games import GameFile, open_game
from tests.referee.watching import short
from training.chance import Chance
from training.fixtures import Studio
from training.games.beats import Beat
from training.games.camera import SimulatedCamera
from training.games.plain import PLAYERS
from training.games.sightings import Errors
from training.games.tabletop import Tabletop
from training.games.take import Take
from training.scenes.layout import Laid
from training.scenes.shot import Camera

PLAYABLE = [kind.standard for kind in GAMES.values()]


class AtTheTable:
    """Nobody has said which game it is. `top` holds the cards, for whatever no move describes."""

    def __init__(self, typed, rules=None, film=True, saving=False, is_laid=True, reads=lambda spread: spread):
        self.kind, _, self.rules = parse_table(typed, ruled=lambda kind: rules or kind.standard)
        playable = [self.rules if one.game == self.rules.game else one for one in PLAYABLE]
        self.game = Game(playable[0], film, file=GameFile() if saving else None, others=playable)
        self.time, self.reads, self._before = 0.0, reads, None
        self._camera = SimulatedCamera(Chance(1), _shot(), Errors())
        self.sit_down(typed)
        if is_laid:
            self.player.lay_out()
            self.first = self.look()

    def sit_down(self, typed, seed=6):
        """To a bare table. The seed decides where the player keeps the piles."""
        self.kind, table, rules = parse_table(
            typed, ruled=lambda kind: self.rules if kind is self.kind else kind.standard
        )
        chance, habits, player = Chance(seed), Studio().habits, PLAYERS[self.kind.name]
        self.top = Tabletop(chance, habits, player.places(chance, habits), player.COLUMNS)
        self.player = player(Take(chance, self.top, habits=0), table, rules)

    def look(self, seconds=4.0, rest=None):
        """What was said while the table lay so, as short strings."""
        self.player.take.pause(seconds, seconds, rest=rest)
        return self.show(self.player.take.beats[-1])

    def show(self, beat):
        game, self.events = self.game, []
        beat = beat if game.film else replace(beat, dark=1.0)
        beats = [Beat(self._before.piles, 0, rest=self._before.rest), beat] if self._before else [beat]
        for spread, time, glimpse in islice(self._camera.sights(beats, lambda: game.is_waiting), len(beats) - 1, None):
            glimpse = glimpse if game.film else glimpse._replace(busy=float("inf"))
            self.events += game.see(Look(spread and self.reads(spread), self.time + time, glimpse))
        self.time, self._before = self.time + beat.busy + beat.seconds, beat
        return short(self.events)

    def play(self, *moves, **options):
        """One look, after all of these moves. They need not be legal."""
        for move in moves:
            self.player.record(self.kind.parse_move(str(move)))
        return self.look(**options)

    def play_out(self):
        return [word for move in self.player.plan() for word in self.play(move, seconds=1.5)]

    def mark(self):
        """Gives a function that puts the cards back as they lie now, makes any moves, and looks."""
        piles, table = dict(self.top.piles), self.player.table

        def back(*moves):
            self.top.restore(piles)
            self.player.table = table
            return self.play(*moves)

        return back

    def swap(self, one, other):
        """The last cards of two piles."""
        first, second = (self.top.lift(self.top.piles[name].cards[-1]) for name in (one, other))
        self.top.put(one, second)
        self.top.put(other, first)
        return self.look(20)

    def restart(self):
        """As after a crash: nothing is left but what is on the disk."""
        path = self.game.path
        self.game.file.close()
        self.game, self._before = Game(film=self.game.film, saved=open_game(path), file=GameFile(path)), None

    @property
    def verdict(self):
        return self.game.judgement().verdict


def without(*names):
    """A reader that overlooks those cards."""
    return lambda spread: replace(
        spread, cards=[c for c in spread.cards if c.likeliest not in {n.number for n in names}]
    )


@cache
def _shot():
    return Studio().shot([Laid(0, -7, -3), Laid(0, 14, 9)], Camera((1280, 960), tilt=20, fill=0.9))
