"""The one table that every open page shares, and what the player can do to it."""

import threading
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from kabal.errors import InputError
from kabal.following import Watcher
from kabal.game import Game, Look
from kabal.inputs import read_klondike
from kabal.page.aiming import AimCoach
from kabal.page.feed import Feed
from kabal.page.resuming import Left, last_left
from kabal.page.seating import Seating
from kabal.recorder import Clip, Recorder
from kabal.referee.events import Allowed, Answered, Corrected, Found, Gap, Mended, Retracted, Turned
from kabal.referee.klondike import KlondikeEvent, KlondikeJudgement
from kabal.rules import Foul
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

_REMARKED_ON = (Allowed, Answered, Gap, Mended, Retracted)  # the others show in the table or the status
_NO_GAME = Left(None, Table())
_UNHURRIED_MOVES = 5  # of the demo


class Stage(StrEnum):
    IDLE = auto()
    AIMING = auto()
    PLAYING = auto()
    PHOTO = auto()


class Remark(NamedTuple):
    phrase: str
    values: Mapping[str, object] = {}


@dataclass
class Camera:
    page: str  # the one that films
    is_phone: bool = False
    is_silent: bool = False
    trouble: str | None = None  # by that page's word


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
    remarks: tuple[int, tuple[KlondikeEvent | Remark, ...]]  # with the version that they came in

    def __init__(self, settings: Settings, listener: Listener | None = None) -> None:
        self.settings, self._listener = settings, listener
        self.lock, self.version, self.closed = threading.RLock(), 1, False
        self.errors: deque[tuple[int, Refusal]] = deque(maxlen=5)
        self.camera: Camera | None = None
        self.game, self._left, self._demo_hints = Game(), _NO_GAME, True
        self._reset(Stage.IDLE, settings.rules)
        self.feed, self._thinker = Feed(self), Thinker(self._advised, self.warn)

    @property
    def rules(self) -> Rules:
        return self.game.record.rules

    @property
    def words(self) -> Words:
        return Words(self.settings.language or system_language(), self.rules, on_the_page=True)

    @property
    def table(self) -> Table | None:
        return self.reading.table if self.stage == Stage.PHOTO and self.reading else self.game.record.table

    @property
    def is_demo(self) -> bool:
        return self.stage == Stage.PLAYING and self.camera is None

    @property
    def demo_hurries(self) -> bool:
        return self.game.record.moves >= _UNHURRIED_MOVES and not self.game.record.is_won

    @property
    def hints(self) -> str:
        """When they come."""
        if self.stage == Stage.PHOTO:
            return "always"
        return "never" if self.is_demo and not self._demo_hints else self.settings.hints

    def choose(self, changes: dict[str, Any]) -> None:
        """New rules hold from the next game, unless nothing has been played yet."""
        with self.changing():
            before, self.settings = self.settings.rules, self.settings.changed(changes)
            self._demo_hints |= "hints" in changes
            if (rules := self.settings.rules) != before and not self.is_demo:
                if self.stage != Stage.PLAYING:
                    self.game = Game(rules, warn=self.warn)
                elif self.game.record.has_begun or self.game.record.house_rules:
                    self.game.play_next_by(rules)
                else:
                    self._aim()
            try:
                save_settings(changes)
            except InputError as error:
                self.warn(error)

    def film(self, camera: Camera, resumed: Path | None = None, guided: bool = False) -> None:
        """That page becomes the camera. A game under way goes on."""
        with self.changing():
            if resumed and self.game.path != resumed:
                self._resume(resumed)
            elif guided or not self.camera:
                self._aim()
                self.guided = guided
            self.camera, self.reading, self.blind = camera, None, None
            self.feed.restart()

    def offer(self, page: str, jpeg: bytes) -> bool:
        """False if another page has become the camera."""
        if films := self.camera is not None and self.camera.page == page:
            self.feed.offer(jpeg)
        return films

    def blame(self, page: str, trouble: str | None) -> None:
        """Only the page that films knows why it has no picture."""
        with self.changing():
            if self.camera and self.camera.page == page:
                self.camera.trouble, self.camera.is_silent = trouble, False

    def begin(self, at_once: bool) -> None:
        """Ends the guided deal, or begins though the view is poor. The table of the last game resumes that."""
        with self.changing():
            self.guided = False
            if not at_once or self.stage != Stage.AIMING:
                return
            if self._left.path and self.reading and self._left.lies_as(self.reading.table):
                with suppress(InputError, OSError):
                    self._resume(self._left.path)
                    self.remark(Remark("page.resumed"))
                    self.feed.restart()
                    return
            self.stage, self.game.file = Stage.PLAYING, GameFile()

    def new_game(self) -> None:
        with self.changing():
            if self.camera:
                record = self.game.record
                given_up = Left(self.game.path, record.table) if record.table and record.has_begun else _NO_GAME
                self._sum_up()
                self._aim(given_up)

    def stop(self) -> None:
        self._switch(Stage.IDLE, self.settings.rules)

    def play_demo(self, hints: bool = True) -> None:
        self._demo_hints = hints
        self._switch(Stage.PLAYING, STANDARD)

    def look_at(self, picture: Image, name: str) -> None:
        reading = read_klondike(picture, name, self.settings.rules)
        with self.changing():
            self._switch(Stage.PHOTO, self.settings.rules)
            self.reading, self.size = reading, (picture.shape[1], picture.shape[0])
            self.feed.show(picture)

    def appeal(self, foul: Foul, as_house_rule: bool) -> None:
        with self.changing():
            before = asdict(self.rules)
            self.tell(self.game.appeal(foul, as_house_rule))
            if not self.is_demo and (changes := dict(asdict(self.rules).items() - before.items())):
                self.choose({"rules": changes})

    def answer(self, foul: Foul, honest: bool) -> None:
        with self.changing():
            self.tell(self.game.answer(foul, honest))

    def close(self) -> None:
        self.stop()
        self.closed = True
        self.feed.close()
        self._thinker.close()

    def wants_a_look(self) -> bool:
        return self.stage == Stage.AIMING or self.game.is_waiting

    def see(self, look: Look, size: tuple[int, int], take: int) -> None:
        with self.changing():
            if take == self.feed.take and self.stage == Stage.AIMING:
                self.size, self.reading, self.seating = size, None, Seating()
                with suppress(NoTableError):
                    self.reading = read_table(look.spread, self.rules) if look.spread else None
                is_covered = look.spread is not None and is_at_the_cards(look.glimpse, look.spread)
                if self.aim.is_ready(self.reading, is_covered, look.time) and not self.guided:
                    self.begin(at_once=True)
            if take == self.feed.take and self.stage == Stage.PLAYING:
                self.tell(self.game.see(look))
                self.size, self.reading = size, self.game.reading() if look.spread else None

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
        with self.changing():
            if self.camera:
                self.camera.is_silent = signal == Signal.LOST
                self.remark(*[Remark("signal.back")] * (signal == Signal.BACK))

    def film_ended(self) -> None:
        with self.changing():
            self._sum_up()

    def touch(self) -> None:
        """Something that the pages show has changed elsewhere."""
        with self.lock:
            self.version += 1

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self.lock:
            yield
            advised = self.table if self.stage == Stage.PHOTO else self.game.table_to_advise
            self._thinker.consider(None if self.hints == "never" else advised, self.rules)
            self.version += 1

    def tell(self, events: list[KlondikeEvent]) -> None:
        if not all(isinstance(event, Turned | Corrected) for event in events):
            self.remark(*(event for event in events if isinstance(event, _REMARKED_ON)))
        for event in events:
            if isinstance(event, Found):
                self.seating = Seating()
            if self._listener:
                self._listener.event(event)

    def remark(self, *remarks: KlondikeEvent | Remark) -> None:
        """They stand until something else happens."""
        self.remarks = self.version, remarks

    def _aim(self, given_up: Left | None = None) -> None:
        self._reset(Stage.AIMING, self.settings.rules)
        self._left, self.aim = given_up or last_left(self.rules) or _NO_GAME, AimCoach(given_up)

    def _resume(self, path: Path) -> None:
        saved, file = open_game(path), GameFile(path)
        self._reset(Stage.PLAYING, saved.record.rules)
        self.game = Game(saved=saved, file=file, warn=self.warn)
        self.game.play_next_by(self.settings.rules)

    def _switch(self, stage: Stage, rules: Rules) -> None:
        with self.changing():
            self._sum_up()
            self._reset(stage, rules)
            self.camera = None
            self.feed.restart(demo=self.is_demo)

    def _reset(self, stage: Stage, rules: Rules) -> None:
        self.game.close()
        self.stage, self.game, self.aim = stage, Game(rules, warn=self.warn), AimCoach()
        self.blind, self._recorder, self.seating = None, Recorder(), Seating()
        self.guided = self._summed_up = False
        self.reading, self.size, self.advice = None, (16, 9), None
        self.remark()

    def _sum_up(self) -> None:
        if self._listener and self.game.record.table and not self._summed_up:
            self._listener.end(self.game.judgement(), self.game.path)
        self._summed_up = True

    def warn(self, error: Refusal) -> None:
        with self.lock:
            self.errors.append((self.version, error))
            self.version += 1

    def _advised(self, table: Table, advice: Advice) -> None:
        with self.changing():
            self.advice = table, advice
            if self._listener and table == self.table:
                self._listener.hint(table, advice)
