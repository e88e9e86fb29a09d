"""Keeps other web sites, and with a phone other devices, from seeing the camera or driving the game."""

import html
import secrets
import time
from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kabal.wording import Words

UPLOADS_A_SECOND = 30  # a camera sends ten
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_REFUSAL = """<!doctype html><html lang="{}"><title>Kabal</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">
<main><h1>{}</h1></main></html>"""


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], secret: str | None, words: Callable[[], Words]) -> None:
        self._app, self._hosts, self._secret, self._words = app, hosts, secret, words
        self._allowance, self._counted = 2.0 * UPLOADS_A_SECOND, time.monotonic()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._instead(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _instead(self, request: Request) -> Response | None:
        if not self._is_ours(request):
            return self._refusal(request, "wrong address", 403)
        if self._secret:
            # Cookies are shared between ports, and two Kabals may run at once.
            cookie, key = f"kabal-{request.scope['server'][1]}", request.query_params.get("key")
            if not secrets.compare_digest((key or request.cookies.get(cookie, "")).encode(), self._secret.encode()):
                return self._refusal(request, "not paired", 403)
            if key:
                paired = RedirectResponse("/", 303)
                paired.set_cookie(cookie, key, httponly=True, samesite="lax", secure=request.scope["scheme"] == "https")
                return paired
        is_too_fast = request.method != "GET" and not self._allows_one_more()
        return self._refusal(request, "too fast", 429) if is_too_fast else None

    def _is_ours(self, request: Request) -> bool:
        """The Host stops a foreign name that resolves to this machine, and the rest a foreign page's requests."""
        host, headers = request.headers.get("host", ""), request.headers
        try:
            if urlsplit(f"//{host}").hostname not in self._hosts or "@" in host:
                return False
        except ValueError:
            return False
        own = f"{request.scope['scheme']}://{host}"
        opens_page = request.method == "GET" and request.scope["path"] == "/"
        return headers.get("origin", own) == own and (
            opens_page or headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        )

    def _allows_one_more(self) -> bool:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted) * UPLOADS_A_SECOND, 2 * UPLOADS_A_SECOND)
        self._counted, allowed = now, self._allowance >= 1
        self._allowance -= allowed
        return allowed

    def _refusal(self, request: Request, phrase: str, status: int) -> Response:
        words = self._words()
        if request.scope["path"] == "/":
            return HTMLResponse(_REFUSAL.format(words.language, html.escape(words.say(phrase))), status)
        return PlainTextResponse(words.say(phrase), status)
