"""Lays typed tables out as cards at places, and shows them to the real game through a faultless reader."""

import math
import re
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from kabal.game import Game, Look
from kabal.referee.events import Answered, Asked, Corrected, Fouled, Moved, Turned, Undone
from kabal.rules import DECK, Card, Suit
from kabal.rules.klondike import STANDARD, Move, Table
from kabal.storage.games import GameFile, open_game
from kabal.vision.tracking.settling import Glimpse
from tests.support import cards
from training.chance import Chance
from training.decks.deck import BACK
from training.fixtures import Studio
from training.games.beats import Beat, Waypoint
from training.games.camera import SimulatedCamera
from training.games.sightings import Errors, naming
from training.scenes.layout import Laid
from training.scenes.shot import Camera

COLUMNS, FOUNDATIONS = [f"c{n}" for n in range(1, 8)], [f"f{n}" for n in range(1, 5)]
PITCH, _ROW, _BACK_STEP, _FACE_STEP, _FAN_STEP = 1.35, -2.1, 0.22, 0.42, 0.28
PLACES = {
    **{name: (n * PITCH, 0) for n, name in enumerate(COLUMNS)},
    **{name: (n * PITCH, _ROW) for n, name in enumerate(FOUNDATIONS, 3)},
    "s": (0, _ROW), "w": (PITCH, _ROW),
    "left": (-PITCH, 0), "right": (7 * PITCH, 0), "aside": (2.5 * PITCH, 4.6), "heap": (3 * PITCH, 1),
}  # fmt: skip

BARE = dict.fromkeys(PLACES, "")
DEAL = BARE | {
    "c1": "9S", "c2": "[1] 8H", "c3": "[2] 9D", "c4": "[3] 10S", "c5": "[4] AC", "c6": "[5] 7C", "c7": "[6] KD",
    "s": "+",
}  # fmt: skip
# Its first six columns are the deal's, so that one test can be played on both.
MID_GAME = DEAL | {"c7": "[3] KD QC", "f4": "AD", "w": "JC"}
both_starts = pytest.mark.parametrize("start", [DEAL, MID_GAME], ids=["deal", "mid-game"])


def dealt(faces):
    return BARE | {f"c{n + 1}": f"[{n}] {face}" for n, face in enumerate(faces.split())} | {"s": "+"}


class Watching:
    """Each look changes some piles, as `c2="[1] 8H"` or `w="4D"`, and they stay so.

    The piles are named in PLACES. `[2]` is two backs, and `[?]` some that are squared. The waste is fanned, so a
    squared one is typed as its top card. `f="AC 2H"` is short for `f1` and `f2`. A stock is `+` or nothing.
    """

    def __init__(self, rules=STANDARD, start=DEAL, film=True, saving=False, resumed=None, turn=0, **first_look):
        self.game = resumed or Game(rules, film, file=GameFile() if saving else None)
        self.piles, self.places, self.time, self.events = dict(start), dict(PLACES), 0.0, []
        self._camera, self._before, self._was_off = SimulatedCamera(Chance(1), _shot(turn), Errors()), None, False
        self.first = self.look(**first_look)

    def look(
        self, seconds=4.0, busy=1.0, *, hand=None, via="", drew=None, slide=None, bump=None, relit=False, dark=0.0,
        doubts=None, misread=None, **changes,
    ):  # fmt: skip
        """What was said while the table lay so for `seconds`, as short strings.

        A hand has been at the piles that changed or slid, and at those named in `via`. It stays on the pile `hand`.
        It has been at the stock if it `drew`, or else if the waste changed without its card being played.
        `doubts` maps a card, as it is read, to its runner-up; `misread` maps one to what it is surely read as.
        """
        if "f" in changes:
            changes |= dict(zip(FOUNDATIONS, changes.pop("f").split() or [""], strict=False))
        assert changes.keys() <= PLACES.keys()
        changed = [name for name, pile in changes.items() if pile != self.piles[name]]
        if drew is None:
            top = set(self.piles["w"].split()[-1:])
            drew = "w" in changed and not any(top & set(changes[name].split()) for name in changed if name != "w")
        self.piles |= changes
        for name, (across, down) in (slide or {}).items():
            self.places[name] = self.places[name][0] + across, self.places[name][1] + down
        lying = {name: _laid(name, pile, self.places[name]) for name, pile in self.piles.items()}
        piles = tuple(filter(None, lying.values()))
        ends = {name: (pile[-1].x, pile[-1].y) if pile else self.places[name] for name, pile in lying.items()}
        visited = dict.fromkeys([*["s", "w"] * drew, *changed, *(slide or ()), *via.split()])
        path = tuple(Waypoint(ends[name], piles) for name in visited)
        dark = dark or 60.0 * self._was_off
        self._show(Beat(piles, seconds, busy, path, hand and self.places[hand], bump, relit, dark), doubts, misread)
        return short(self.events)

    def sweep(self):
        """Pushes the piles together a few at a time, and takes the heap away."""
        said, names = [], [name for name in (*COLUMNS, *FOUNDATIONS, "w", "s") if self.piles[name]]
        for first in range(0, len(names), 3):
            taken = names[first : first + 3]
            heap = " ".join(self.piles[name].replace("+", "[3]") for name in ("heap", *taken))
            said += self.look(0.8, heap=heap, **dict.fromkeys(taken, ""))
        return said + self.look(2) + self.look(8, **BARE)

    def deal(self, piles):
        """Row by row, and slowly."""
        said = []
        for row in range(7):
            laid = dict.fromkeys(COLUMNS[row + 1 :], f"[{row + 1}]") | {COLUMNS[row]: piles[COLUMNS[row]]}
            said += self.look(3, **laid)
        return said + self.look(s="+")

    def restart(self):
        """As after a crash: nothing is left but what is on the disk."""
        path = self.game.path
        self.game.file.close()
        self.game = Game(film=self.game.film, saved=open_game(path), file=GameFile(path))
        self.time, self._was_off = 0.0, True

    @property
    def table(self):
        return self.game.record.table

    @property
    def judgement(self):
        return self.game.judgement()

    @property
    def verdict(self):
        return self.judgement.verdict

    def _show(self, beat, doubts, misread):
        game, self.events = self.game, []
        if game.film:
            # The camera is shown the beat before too, to tell what has stirred since.
            beats = [Beat(self._before.piles, 0, rest=self._before.rest), beat] if self._before else [beat]
            sights = islice(self._camera.sights(beats, lambda: game.is_waiting), len(beats) - 1, None)
            passed = (beat.dark or beat.busy) + beat.seconds
        else:
            sights, passed = [(self._camera.spread(beat), 1, Glimpse(None, math.inf))], 1
        for spread, time, glimpse in sights:
            spread = spread and _doubted(_doubted(spread, doubts or {}, 0.6), misread or {}, 1e-5)
            self.events += game.see(Look(spread, self.time + time, glimpse))
        self.time, self._before, self._was_off = self.time + passed, beat, False


class Playing(Watching):
    """Plays a game whose cards are all known, so that it can be won. `truth` is what really lies there."""

    def __init__(self, deal, rules=STANDARD, squared=False, **options):
        self.truth, self._suits, self._squared = deal, [], squared
        super().__init__(rules, BARE | self._typed(), **options)

    def play(self, *moves, **options):
        """One look, after all of these moves. They need not be legal."""
        moves = [Move.parse(str(move)) for move in moves]
        for move in moves:
            self.truth = self.truth.force(move, self.game.record.rules)
        return self.look(**{"drew": any(not move.card for move in moves)} | options, **self._typed())

    def play_each(self, moves):
        return [word for move in moves for word in self.play(move, seconds=2)]

    def _typed(self):
        table = self.truth
        self._suits += [suit for suit in Suit if table.height(suit) and suit not in self._suits]
        tops = [str(Card(table.height(suit), suit)) if table.height(suit) else "" for suit in self._suits]
        faces = [[str(card or "[1]") for card in up] for _, up in table.columns]
        columns = [
            " ".join(["[?]" if self._squared else f"[{len(column.down)}]"] * bool(column.down) + up)
            for column, up in zip(table.columns, faces, strict=True)
        ]
        piles = dict(zip(COLUMNS + FOUNDATIONS, columns + tops, strict=False))
        return piles | {"w": str(table.waste[-1]) if table.waste else "", "s": "+" * bool(table.stock)}


def easy_deal():
    """It comes out in the fewest moves: the low cards lie on top, and the stock is in order."""
    deck = iter(sorted(DECK))
    rows = [[next(deck) for _ in range(depth, 7)] for depth in range(7)]
    return Table.deal([rows[depth][n - depth] for n in range(7) for depth in range(n, -1, -1)] + list(deck))


def easy_moves():
    """Those that win the easy deal."""
    return [move for n, card in enumerate(sorted(DECK)) for move in ["draw"] * (n >= 28) + [f"{card}>F"]]


def questioned(joined_after=0, **options):
    """A game with an open question, its foul, and the moves that are left to win it.

    The 8 of spades goes up on the 6 in hardly the time that it takes to draw the 7 and lay it between them.
    """
    table = easy_deal().renamed(dict(zip(cards("7S 8C 8S"), cards("8S 7S 8C"), strict=True)))
    for move in easy_moves()[:joined_after]:
        table = table.play(Move.parse(move))
    game = Playing(table, **options)
    game.play_each(easy_moves()[joined_after:27])
    assert game.play("draw", "7S>F", "8S>F") == ["question foundation 8S 6S", "draw", "7S>F", "8S>F"]
    return game, game.events[0].foul, [move for card in game.truth.stock for move in ("draw", f"{card}>F")]


def short(events):
    return [_short(event) for event in events if not isinstance(event, Turned | Corrected)]


def _short(event):
    match event:
        case Fouled() | Asked():
            return " ".join([event.kind, event.foul.rule, *map(str, event.foul.cards)])
        case Moved():
            return str(event.move)
        case Undone():
            return f"undo {event.move}"
        case Answered():
            return "fair" if event.honest else "slipped"
    return event.kind


@cache
def _shot(turn):
    corners = [Laid(0, -1.5 * PITCH, _ROW - 0.3), Laid(0, 7.5 * PITCH, 6)]
    return Studio().shot(corners, Camera((1280, 960), tilt=20, turn=turn, fill=0.9))


def _laid(name, typed, place):
    numbers, steps = [], []
    for word in re.findall(r"\S+", typed.replace("+", "[?]")):
        if word.startswith("["):
            count = 3 if word == "[?]" else int(word[1:-1])
            numbers, steps = numbers + [BACK] * count, steps + [0.0 if word == "[?]" else _BACK_STEP] * count
        else:
            numbers, steps = [*numbers, Card.parse(word).number], [*steps, _FACE_STEP]
    (x, y), chance, pile = place, Chance(name), []
    for number, step in zip(numbers, steps, strict=True):
        across, down, angle = (chance.gauss(0, 0.25 if name == "heap" else 0.008) for _ in range(3))
        pile.append(Laid(number, x + across, y + down, angle))
        if name == "w":
            x += _FAN_STEP
        elif name not in ("heap", *FOUNDATIONS):
            y += step
    return tuple(pile)


def _doubted(spread, doubts, chance):
    rivals = {card.number: rival.number for card, rival in (cards(" ".join(pair)) for pair in doubts.items())}

    def doubted(found):
        read = None if found.chances is None else int(found.chances.argmax())
        return replace(found, chances=naming(read, chance, rivals[read])) if read in rivals else found

    return replace(spread, cards=list(map(doubted, spread.cards)))
