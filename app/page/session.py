"""The one table that every open page shares, and what the player can do to it."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kabal.errors import InputError
from kabal.following import Watcher
from kabal.game import Game, Look
from kabal.games import GAMES, KLONDIKE, Kind
from kabal.inputs import read_picture
from kabal.page.aiming import AimCoach
from kabal.page.errands.errand import Errand, Lesson
from kabal.page.errands.turning_up import TurningUp
from kabal.page.feed import Feed
from kabal.page.resuming import Left, last_left
from kabal.page.seating import Seating
from kabal.page.stages import Camera, Listener, Remark, Stage
from kabal.recorder import Clip, Recorder
from kabal.referee.events import Allowed, Answered, AnyEvent, Corrected, Found, Gap, Mended, Retracted, Turned
from kabal.rules import Foul
from kabal.rules.freecell import FreeCellRules
from kabal.rules.freecell.deals import NUMBERS
from kabal.rules.game import AnyRules, AnyTable
from kabal.storage.games import GameFile, open_game
from kabal.storage.settings import Settings, field_of, save_settings
from kabal.thinker import Thinker
from kabal.vision.arrays import Image
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.readings import AnyReading
from kabal.vision.observation import Blind
from kabal.vision.sources.frames import Frame, Signal
from kabal.vision.tracking.hands import is_at_the_cards
from kabal.wording import Words, system_language
from kabal.wording.words import Refusal

_REMARKED_ON = (Allowed, Answered, Gap, Mended, Retracted)  # the others show in the table or the status
_UNHURRIED_MOVES = 5  # of the demo


class Session:
    """Hold `lock` to read it. `version` grows with every change."""

    stage: Stage
    reading: AnyReading | None  # the latest with no hand in it
    advice: tuple[AnyTable, object] | None
    blind: Blind | None
    errand: Errand | None
    lesson: Lesson | None
    _seen_rules: AnyRules | None
    remarks: tuple[int, tuple[AnyEvent | Remark, ...]]  # with the version that they came in

    def __init__(self, settings: Settings, listener: Listener | None = None) -> None:
        self.settings, self._listener = settings, listener
        self.lock, self.version, self.closed = threading.RLock(), 1, False
        self.errors: deque[tuple[int, Refusal]] = deque(maxlen=5)
        self.camera: Camera | None = None
        self.game, self._demo_hints = Game(), True
        self._left: Left | None = None
        self._reset(Stage.IDLE)
        self.feed, self._thinker = Feed(self), Thinker(self._advised, self.warn)

    @property
    def rules(self) -> Any:
        """Before play, those of the game that the picture shows."""
        return self.errand.rules if self.errand else self._seen_rules or self.game.record.rules

    @property
    def kind(self) -> Kind[Any, Any, Any]:
        return GAMES[self.rules.game]

    @property
    def words(self) -> Words:
        return Words(self.settings.language or system_language(), self.rules, on_the_page=True)

    @property
    def table(self) -> Any:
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
            before, self.settings = self.settings.playable, self.settings.changed(changes)
            self._demo_hints |= "hints" in changes
            if (playable := self.settings.playable) != before and not self.is_demo:
                self.aim.promised, self.errand = None, self.errand and self.errand.under(self.settings)
                if self.stage not in (Stage.PLAYING, Stage.ERRAND):
                    self._seen_rules = self.settings.rules[self.rules.game] if self.reading else None
                    self.game = Game(playable[0], warn=self.warn, others=playable)
                elif self.errand or self.game.record.has_begun or self.game.record.house_rules:
                    self.game.play_next_by(*playable)
                else:
                    self._aim()
            try:
                save_settings(changes)
            except InputError as error:
                self.warn(error)

    def film(self, camera: Camera, resumed: Path | None = None, guided: bool = False) -> None:
        """That page becomes the camera. A game under way goes on."""
        with self.changing():
            if resumed and self.errand:
                self._reset(Stage.IDLE)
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
            if self._left and self._left.path and self.reading and self._left.lies_as(self.reading.table):
                with suppress(InputError, OSError):
                    self._resume(self._left.path)
                    self.remark(Remark("page.resumed"))
                    self.feed.restart()
                    return
            self.game = Game(self.rules, file=GameFile(), warn=self.warn, others=self._playable)
            self.remark(*self.aim.on_beginning(self.reading.table) if self.reading else ())
            self.stage, self._seen_rules = Stage.PLAYING, None

    def deal_by(self, number: int) -> None:
        """The game begins once the table shows that deal of FreeCell."""
        if number not in NUMBERS:
            raise InputError("no such deal")
        with self.changing():
            if self.stage == Stage.AIMING:
                self.aim.number, self._left = number, None
                self.game = Game(self._playable[0], warn=self.warn)

    def send_on(self, errand: Errand) -> None:
        with self.changing():
            if self.camera:
                self.stage, self.errand, self.guided, self.blind = Stage.ERRAND, errand, False, None
                self.remark()

    def end_errand(self, errand: Errand) -> None:
        """On to the second try, or to the next deal."""
        with self.changing():
            self._sum_up()
            if errand.start:
                self._reset(Stage.PLAYING)
                self.game = Game.second_try(errand.start, errand.rules, errand.time, self.warn)
                self.game.play_next_by(*self.settings.playable)
                self.tell(self.game.record.events)
                self.lesson = errand.lesson
                self.remark(Remark("page.tries again"))
                self.feed.restart()
            else:
                self._aim()
                self._left, self.aim.promised = None, errand.deal

    def new_game(self) -> None:
        with self.changing():
            if self.camera:
                record = self.game.record
                given_up = Left(self.game.path, record.table) if record.table and record.has_begun else None
                self._sum_up()
                self._aim(given_up)

    def stop(self) -> None:
        self._switch(Stage.IDLE)

    def play_demo(self, hints: bool = True, game: str | None = None) -> None:
        self._demo_hints = hints
        self._switch(Stage.PLAYING, GAMES[game or self.settings.game or KLONDIKE.name].standard)

    def look_at(self, picture: Image, name: str) -> None:
        seen = read_picture(picture, name, self.settings.game, lambda kind: self.settings.rules[kind.name])
        with self.changing():
            self._switch(Stage.PHOTO, seen.rules)
            self.reading, self.size = seen.reading, (picture.shape[1], picture.shape[0])
            self.feed.show(picture)

    def appeal(self, foul: Foul, as_house_rule: bool) -> None:
        with self.changing():
            before = asdict(self.rules)
            self.tell(self.game.appeal(foul, as_house_rule))
            if not self.is_demo and (changes := dict(asdict(self.rules).items() - before.items())):
                self.choose({field_of(self.rules.game): changes})

    def answer(self, foul: Foul, honest: bool) -> None:
        with self.changing():
            self.tell(self.game.answer(foul, honest))

    def close(self) -> None:
        self.stop()
        self.closed = True
        self.feed.close()
        self._thinker.close()

    def wants_a_look(self) -> bool:
        return self.stage in (Stage.AIMING, Stage.ERRAND) or self.game.is_waiting

    def see(self, look: Look, size: tuple[int, int], take: int) -> None:
        with self.changing():
            if take == self.feed.take and self.errand:
                self.size, self.reading = size, None
                self.errand.watch(look)
                if self.errand.is_done:
                    self.end_errand(self.errand)
            if take == self.feed.take and self.stage == Stage.AIMING:
                self.size = size
                self._take_aim(look)
            if take == self.feed.take and self.stage == Stage.PLAYING:
                self.tell(self.game.see(look))
                self.size, self.reading = size, self.game.reading() if look.spread else None
                if self.game.is_given_up and self.game.record.is_stuck:
                    self.send_on(TurningUp(self.game, self.words, self.tell))

    def follow_up(self, frame: Frame, jpeg: bytes, watcher: Watcher, take: int) -> None:
        with self.lock:
            if take != self.feed.take:
                return
            self._recorder.add(frame, jpeg, self.game, watcher.still_for)
            if not self.errand and (blind := watcher.blindness(self.game)) != self.blind:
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
            self._thinker.consider(None if self.hints == "never" or self.errand else advised, self.rules)
            self.version += 1

    def tell(self, events: list[AnyEvent]) -> None:
        if self.game.record.has_begun:
            self.aim.promised = self.lesson = None
        is_as_wanted = (self.aim.number or self.aim.promised) and not self.game.record.has_begun
        if not is_as_wanted and not all(isinstance(event, Turned | Corrected) for event in events):
            self.remark(*(event for event in events if isinstance(event, _REMARKED_ON)))
        for event in events:
            if isinstance(event, Found):
                self.seating = Seating()
                if self.aim.promised:
                    self.remark(*self.aim.on_beginning(event.table))
            if self._listener:
                self._listener.play_by(self.rules)
                self._listener.event(event)

    def remark(self, *remarks: AnyEvent | Remark) -> None:
        """They stand until something else happens."""
        self.remarks = self.version, remarks

    @property
    def _playable(self) -> list[Any]:
        return [self.settings.rules[FreeCellRules.game]] if self.aim.number else self.settings.playable

    def _aim(self, given_up: Left | None = None) -> None:
        self._reset(Stage.AIMING)
        self._left, self.aim = given_up or last_left(self.settings.playable), AimCoach(given_up)

    def _take_aim(self, look: Look) -> None:
        spread, self.reading, self.seating = look.spread, None, Seating()
        if spread:
            kind, self._seen_rules = self.game.game_in(spread)
            with suppress(NoTableError):
                self.reading = kind.read(spread, self._seen_rules)
        is_being_dealt = bool(spread and not self.reading and kind is not KLONDIKE and kind.shows(spread, True))
        is_covered = spread is not None and is_at_the_cards(look.glimpse, spread)
        if self.aim.is_ready(self.reading, is_being_dealt, is_covered, look.time) and not self.guided:
            self.begin(at_once=True)

    def _resume(self, path: Path) -> None:
        saved, file = open_game(path), GameFile(path)
        self._reset(Stage.PLAYING)
        self.game = Game(saved=saved, file=file, warn=self.warn)
        self.game.play_next_by(*self.settings.playable)

    def _switch(self, stage: Stage, rules: AnyRules | None = None) -> None:
        with self.changing():
            self._sum_up()
            self._reset(stage, rules)
            self.camera = None
            self.feed.restart(self.kind.demo if self.is_demo else None)

    def _reset(self, stage: Stage, rules: AnyRules | None = None) -> None:
        """Without `rules`, for any game that the settings allow."""
        self.game.close()
        playable = [rules] if rules else self.settings.playable
        self.stage, self.game, self.aim = stage, Game(playable[0], warn=self.warn, others=playable), AimCoach()
        self._seen_rules = self.errand = self.lesson = None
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

    def _advised(self, table: AnyTable, advice: object) -> None:
        with self.changing():
            if table != self.table:
                return
            self.advice = table, advice
            if self.stage != Stage.PHOTO:
                self.game.foresee(self.kind.worded(self.words, advice, table).is_over)
            if self._listener:
                self._listener.play_by(self.rules)
                self._listener.hint(table, advice)
