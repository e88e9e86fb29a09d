"""The one table that every open page shares, and all that the player can do to it."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple, Protocol

from kabal.errors import InputError
from kabal.following import Watcher
from kabal.game import Game, Look
from kabal.inputs import read_picture
from kabal.page.aiming import AimCoach
from kabal.page.feed import Feed
from kabal.recorder import Clip, Recorder
from kabal.referee.events import Asked, Corrected, Found, Turned
from kabal.referee.klondike import KlondikeEvent, KlondikeJudgement
from kabal.rules import Card, Foul
from kabal.rules.klondike import STANDARD, Rules, Table
from kabal.solver.klondike import Advice
from kabal.storage.games import GameFile, open_game
from kabal.storage.settings import Settings, save_settings
from kabal.thinker import Thinker
from kabal.vision.arrays import Image
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.klondike.reading import Reading
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.observation import Blind
from kabal.vision.sources.frames import Frame, Signal
from kabal.vision.tracking.hands import is_at_the_cards
from kabal.wording import Words, system_language
from kabal.wording.words import Refusal

DEMO_CAMERA = "demo"


class Stage(StrEnum):
    IDLE = auto()
    AIMING = auto()
    PLAYING = auto()
    PHOTO = auto()


class News(NamedTuple):
    number: int
    what: KlondikeEvent | Signal | Refusal


class Listener(Protocol):
    def event(self, event: KlondikeEvent) -> None: ...
    def hint(self, table: Table, advice: Advice) -> None: ...
    def end(self, judged: KlondikeJudgement, saved: Path | None) -> None: ...


class Session:
    """Hold `lock` to read it. `version` grows with every change."""

    stage: Stage
    reading: Reading | None  # the latest with no hand in it
    advice: tuple[Table, Advice] | None
    blind: Blind | None
    corrected: dict[Card, Card]  # the player's word on cards that are misread

    def __init__(self, settings: Settings, listener: Listener | None = None) -> None:
        self.settings, self._listener = settings, listener
        self.lock, self.version, self.closed = threading.RLock(), 1, False
        self.news: deque[News] = deque(maxlen=30)
        self.camera: str | None = None  # the page that films
        self.game = Game()
        self._reset(Stage.IDLE, settings.rules)
        self.feed, self._thinker = Feed(self), Thinker(self._advised, self._post)

    @property
    def rules(self) -> Rules:
        return self.game.record.rules

    @property
    def words(self) -> Words:
        return Words(self.settings.language or system_language(), self.rules)

    @property
    def table(self) -> Table | None:
        return self.reading.table if self.stage == Stage.PHOTO and self.reading else self.game.record.table

    def choose(self, settings: Settings) -> None:
        """New rules hold from the next game, unless nothing has been played yet."""
        with self._changing():
            other_rules, self.settings = settings.rules != self.settings.rules, settings
            if other_rules and self.stage != Stage.PLAYING:
                self.game = Game(settings.rules, warn=self._post)
            elif other_rules and self.camera != DEMO_CAMERA and not self.game.record.moves:
                self._reset(Stage.AIMING, settings.rules)
            elif self.camera != DEMO_CAMERA:
                self.game.play_next_by(settings.rules)
            try:
                save_settings(settings)
            except InputError as error:
                self._post(error)

    def film(self, camera: str, resumed: Path | None = None, guided: bool = False) -> None:
        """That page becomes the camera. A game under way goes on."""
        with self._changing():
            playing = self.stage == Stage.PLAYING and self.camera != DEMO_CAMERA
            if resumed and not (playing and self.game.path == resumed):
                saved, file = open_game(resumed), GameFile(resumed)
                self._reset(Stage.PLAYING, saved.record.rules)
                self.game = Game(saved=saved, file=file, warn=self._post)
                self.game.play_next_by(self.settings.rules)
                for question in saved.record.open_questions[:1]:
                    self._post(Asked(question.foul))
            elif guided or not playing:
                self._reset(Stage.AIMING, self.settings.rules)
                self.guided = guided
            self.camera, self.lost, self.reading, self.blind = camera, False, None, None
            self.feed.restart()

    def offer(self, camera: str, jpeg: bytes) -> bool:
        """False if another page has become the camera."""
        if camera == self.camera:
            self.feed.offer(jpeg)
        return camera == self.camera

    def begin(self, at_once: bool) -> None:
        """Ends the guided deal, or begins though the view is poor."""
        with self._changing():
            self.guided = False
            if at_once and self.stage == Stage.AIMING:
                self.stage, self.game.file = Stage.PLAYING, GameFile()

    def new_game(self) -> None:
        with self._changing():
            if self.camera not in (None, DEMO_CAMERA):
                self._reset(Stage.AIMING, self.settings.rules)

    def stop(self) -> None:
        self._switch(Stage.IDLE, None, self.settings.rules)

    def play_demo(self) -> None:
        self._switch(Stage.PLAYING, DEMO_CAMERA, STANDARD)

    def look_at(self, picture: Image, name: str) -> None:
        reading = read_picture(picture, self.settings.rules, name)
        with self._changing():
            self._switch(Stage.PHOTO, None, self.settings.rules)
            self.reading, self.size = reading, (picture.shape[1], picture.shape[0])
            self.feed.show(picture)

    def correct(self, card: Card, really: Card) -> None:
        with self._changing():
            read = next((name for name, meant in self.corrected.items() if meant == card), card)
            self.corrected = {name: meant for name, meant in (self.corrected | {read: really}).items() if name != meant}
            if self.stage == Stage.PHOTO and self.reading:
                self.reading = self.reading.corrected(card, really)
            else:
                self._tell(self.game.correct(card, really))

    def appeal(self, foul: Foul, as_house_rule: bool) -> None:
        with self._changing():
            before = self.rules
            self._tell(self.game.appeal(foul, as_house_rule))
            if self.rules != before and self.camera != DEMO_CAMERA:
                self.choose(replace(self.settings, rules=self.rules))

    def answer(self, foul: Foul, honest: bool) -> None:
        with self._changing():
            self._tell(self.game.answer(foul, honest))

    def close(self) -> None:
        self.stop()
        self.closed = True
        self.feed.close()
        self._thinker.close()

    def wants_a_look(self) -> bool:
        return self.stage == Stage.AIMING or self.game.is_waiting

    def see(self, look: Look, size: tuple[int, int], take: int) -> None:
        with self._changing():
            if take != self.feed.take:
                return
            self.size = size
            if self.stage == Stage.AIMING:
                self.reading = None
                with suppress(NoTableError):
                    self.reading = read_table(look.spread, self.rules) if look.spread else None
                is_covered = look.spread is not None and is_at_the_cards(look.glimpse, look.spread)
                if self.aim.is_ready(self.reading, is_covered, look.time) and not self.guided:
                    self.begin(at_once=True)
            if self.stage == Stage.PLAYING:
                self._tell(self.game.see(look))
                self.reading = self.game.reading() if look.spread else None

    def follow_up(self, frame: Frame, jpeg: bytes, watcher: Watcher, take: int) -> None:
        with self.lock:
            if take != self.feed.take:
                return
            self._recorder.add(frame, jpeg, self.game, watcher.still_for)
            if (blind := watcher.blindness(self.game)) != self.blind:
                self.blind, self.version = blind, self.version + 1

    def clip(self) -> Clip:
        with self.lock:
            return self._recorder.clip()

    def notice(self, signal: Signal) -> None:
        with self._changing():
            self.lost = signal == Signal.LOST
            self._post(signal)

    def film_ended(self) -> None:
        with self._changing():
            self._sum_up()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.lock:
            yield
            played = None if self.settings.hints == "never" else self.game.table_to_advise
            self._thinker.consider(self.table if self.stage == Stage.PHOTO else played, self.rules)
            self.version += 1

    def _switch(self, stage: Stage, camera: str | None, rules: Rules) -> None:
        with self._changing():
            self._sum_up()
            self._reset(stage, rules)
            self.camera = camera
            self.feed.restart(demo=camera == DEMO_CAMERA)

    def _reset(self, stage: Stage, rules: Rules) -> None:
        self.game.close()
        self.stage, self.game, self.aim = stage, Game(rules, warn=self._post), AimCoach()
        self.blind, self._recorder = None, Recorder()
        self.guided = self.lost = self._summed_up = False
        self.reading, self.size, self.advice, self.corrected = None, (16, 9), None, {}

    def _sum_up(self) -> None:
        if self._listener and self.game.record.table and not self._summed_up:
            self._listener.end(self.game.judgement(), self.game.path)
        self._summed_up = True

    def _tell(self, events: list[KlondikeEvent]) -> None:
        for event in events:
            if isinstance(event, Found) and event.new_game:
                self.corrected = {}
            if not isinstance(event, Turned | Corrected):
                self._post(event)
            if self._listener:
                self._listener.event(event)

    def _post(self, what: KlondikeEvent | Signal | Refusal) -> None:
        with self.lock:
            self.news.append(News(self.news[-1].number + 1 if self.news else 1, what))
            self.version += 1

    def _advised(self, table: Table, advice: Advice) -> None:
        with self._changing():
            self.advice = table, advice
            if self._listener and table == self.table:
                self._listener.hint(table, advice)
