"""The page's requests. Their paths keep working in later releases; what they carry is the page's own.

Pictures come and go as ordinary requests, since iOS may refuse a WebSocket to a self-signed server.
"""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from kabal.answers import Answer
from kabal.errors import InputError
from kabal.games import GAMES
from kabal.page import correcting, decks, history
from kabal.page.errands import choosing
from kabal.page.phone import code_picture
from kabal.page.session import Session
from kabal.page.stages import Camera
from kabal.page.view import settings_of, view
from kabal.rules import DECK, Card, Foul, Rule
from kabal.rules.cards import UNKNOWN
from kabal.storage import home
from kabal.storage.games import delete_game, latest_game, load_game, saved_games
from kabal.teaching import forget
from kabal.vision.sources.pictures import decode_picture
from kabal.wording import Words
from kabal.wording.phrases import PHRASES
from kabal.wording.words import REFUSALS

LARGEST_UPLOAD, _LARGEST_COMMAND = 40_000_000, 10_000  # bytes
_LONGEST_WAIT, _GLANCE = 15.0, 0.02  # seconds
_SHARED_PHRASES = ("letters", "foundations", "waste", "stock", "unknown card", "upload too large")
_CAMERA_TROUBLES = ("refused", "unplugged", "camera busy", "in background")
_STATIC = Path(__file__).parent / "static"
# Windows takes these from its registry, where .js is often wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Routes:
    def __init__(self, session: Session, phone_address: str | None) -> None:
        self._session, self._phone_address = session, phone_address
        self._files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}
        self._one_photo = asyncio.Lock()

    def app(self) -> Starlette:
        table: list[tuple[str, str, Callable[[Request], Awaitable[Response]]]] = [
            ("GET", "/api/state", self._state),
            ("GET", "/api/picture", self._picture),
            ("GET", "/api/phone.svg", self._code),
            ("GET", "/api/games/{name}", self._export),
            ("GET", "/api/clips/{name}", self._clip),
            ("POST", "/api/frame", self._frame),
            ("POST", "/api/photo/{purpose}", self._photo),
            ("POST", "/api/{command}", self._command),
            ("GET", "/{name:path}", self._file),
        ]
        handlers: dict[Any, Any] = dict.fromkeys((*REFUSALS, ClientDisconnect), self._refuse)
        limits = dict.fromkeys(("/api/frame", "/api/photo/{purpose}"), LARGEST_UPLOAD)
        routes = [
            Route(path, answer, methods=[method], max_body_size=limits.get(path, _LARGEST_COMMAND))
            for method, path, answer in table
        ]
        return Starlette(routes=routes, exception_handlers=handlers)

    async def _file(self, request: Request) -> Response:
        path = self._files.get(request.path_params["name"] or "index.html")
        return FileResponse(path, media_type=_TYPES[path.suffix]) if path else Response(status_code=404)

    async def _state(self, request: Request) -> Response:
        self._session.feed.is_watched.set()
        await self._until_changed(request, lambda: self._session.version)
        return JSONResponse(await run_in_threadpool(view, self._session) | {"phone": bool(self._phone_address)})

    async def _picture(self, request: Request) -> Response:
        feed = self._session.feed
        await self._until_changed(request, lambda: feed.pictures)
        return Response(feed.picture, media_type="image/jpeg", headers={"Picture-Number": str(feed.pictures)})

    async def _until_changed(self, request: Request, number: Callable[[], int]) -> None:
        end = time.monotonic() + _LONGEST_WAIT
        while (
            str(number()) == request.query_params.get("since") and time.monotonic() < end and not self._session.closed
        ):
            await asyncio.sleep(_GLANCE)

    async def _code(self, _request: Request) -> Response:
        if self._phone_address is None:
            return Response(status_code=404)
        return Response(code_picture(self._phone_address), media_type=_TYPES[".svg"])

    async def _export(self, request: Request) -> Response:
        path = history.find(request.path_params["name"], saved_games())
        return FileResponse(path, media_type="application/jsonl", filename=f"kabal-{path.name}")

    async def _clip(self, request: Request) -> Response:
        path = history.find(request.path_params["name"], (home() / "clips").glob("*.mp4"))
        return FileResponse(path, media_type="video/mp4", filename=f"kabal-{path.name}")

    async def _frame(self, request: Request) -> Response:
        taken = self._session.offer(request.query_params.get("camera", ""), await request.body())
        return Response(status_code=204 if taken else 409)

    async def _photo(self, request: Request) -> Response:
        """To `teach` with neither a photo nor a name is to teach from the camera's picture."""
        session, given, teaches = self._session, request.query_params, request.path_params["purpose"] == "teach"
        name = given.get("name", "")[:80] or session.words.say("page.the picture")
        async with self._one_photo:  # each takes much memory
            content = await request.body() or (session.feed.picture if teaches and not given.get("name") else b"")
            if not content:
                raise InputError("empty file", source=name)
            picture = await run_in_threadpool(decode_picture, content, name)
            if not teaches:
                await run_in_threadpool(session.look_at, picture, name)
                return JSONResponse({})
            answer = await run_in_threadpool(decks.learn, session.words, name, picture, given.get("how"))
        self._read_anew()
        return JSONResponse(answer)

    async def _command(self, request: Request) -> Response:
        body = await request.body()
        try:
            answer = await run_in_threadpool(self._do, request.path_params["command"], json.loads(body or b"{}"))
        except REFUSALS:
            raise
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise InputError("bad request") from None
        return JSONResponse(answer or {})

    def _do(self, command: str, given: dict[str, Any]) -> Answer | None:
        session, words = self._session, self._session.words

        def game() -> Path:
            return history.find(given["game"], saved_games())

        def foul() -> Foul:
            return Foul(Rule(given["rule"]), tuple(map(Card.parse, given["cards"])))

        def choose() -> Answer:
            session.choose(given)
            return settings_of(session)

        def film() -> None:
            camera = Camera(str(given["camera"]), is_phone=given.get("phone") is True)
            session.film(camera, game() if given.get("game") else None, bool(given.get("guided")))
            if given.get("errand"):
                errand()

        def errand() -> None:
            record = load_game(history.find(given["of"], saved_games())) if "of" in given else None
            choosing.choose(session, given["errand"], record, int(given.get("move", 0)), given.get("lost") is True)

        def correct() -> None:
            card = None if given["card"] == UNKNOWN else Card.parse(given["card"])
            correcting.correct(session, card, Card.parse(given["really"]), given.get("spot"))

        def replay() -> Answer:
            path = game()
            return history.replay(path, words.language) | {
                "in_play": path == session.game.path,
                "is_latest": path == latest_game(),
            }

        trouble = given.get("trouble")
        commands: dict[str, Callable[[], Answer | None]] = {
            "words": lambda: _vocabulary(words),
            "settings": choose,
            "film": film,
            "camera": lambda: session.blame(given["camera"], trouble if trouble in _CAMERA_TROUBLES else None),
            "begin": lambda: session.begin(bool(given.get("at_once"))),
            "deal": lambda: session.deal_by(int(given["number"])),
            "errand": errand,
            "new": session.new_game,
            "stop": session.stop,
            "demo": session.play_demo,
            "correct": correct,
            "count": lambda: correcting.count(session, int(given["column"]) - 1, int(given["down"])),
            "retract": lambda: session.appeal(foul(), as_house_rule=False),
            "allow": lambda: session.appeal(foul(), as_house_rule=True),
            "answer": lambda: session.answer(foul(), honest=given["honest"] is True),
            "clip": lambda: {"name": session.clip().save(home() / "clips").name, "text": words.say("clip saved")},
            "deck": lambda: decks.describe(words),
            "forget": self._forget,
            "games": history.list_games,
            "unfinished": history.unfinished_game,
            "replay": replay,
            "review": lambda: _review(game(), words, str(given.get("hidden", ""))),
            "delete": lambda: self._delete(game()),
        }
        return commands[command]()

    def _forget(self) -> Answer:
        forget()
        self._read_anew()
        return decks.describe(self._session.words)

    def _read_anew(self) -> None:
        """With the deck as it now is."""
        if self._session.camera:
            self._session.feed.restart()

    def _delete(self, path: Path) -> None:
        if self._session.game.path == path:
            self._session.stop()
            self._session.warn(InputError("page.deleted in play"))
        delete_game(path)

    async def _refuse(self, _request: Request, error: Exception) -> Response:
        if not isinstance(error, REFUSALS):
            return Response(status_code=400)
        return PlainTextResponse(self._session.words.refusal(error), 400)


def _vocabulary(words: Words) -> Answer:
    own = (name for name in PHRASES if name.startswith(("page.", "suit.")) or name in _SHARED_PHRASES)
    return {
        "language": words.language,
        "phrases": {name.removeprefix("page."): words.template(name) for name in own},
        "cards": {str(card): words.card(card) for card in DECK},
    }


def _review(path: Path, words: Words, hidden: str) -> Answer:
    record = load_game(path)
    kind = GAMES[record.rules.game]
    if not kind.has_a_stand_in:
        kind.compile()
    if not kind.is_ready():
        return {"why": words.say("compiling"), "lost_at": None, "waiting": True}
    return kind.review(Words(words.language, record.rules, on_the_page=True), record, hidden)
