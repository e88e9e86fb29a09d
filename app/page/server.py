"""Serves the page: on loopback, and for a phone also over HTTPS on the home network."""

import asyncio
import os
import secrets
import signal
import socket
import ssl
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

import uvicorn
from wakepy import keep

from kabal.errors import InputError
from kabal.page.guard import Guard
from kabal.page.phone import certificate, network_addresses
from kabal.page.routes import Routes
from kabal.page.session import Session
from kabal.solver.cache import cache_root

_PORTS = range(7777, 7827)
_LOOPBACK = "127.0.0.1"


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # two servers share one Ctrl-C


class Server:
    """Takes its ports at once, so that its addresses can be told before it runs."""

    def __init__(self, session: Session, port: int | None, phone: bool) -> None:
        addresses = network_addresses() if phone else []
        if phone and not addresses:
            raise InputError("no network")
        secret = secrets.token_urlsafe(16) if phone else None
        key = f"?key={secret}" if secret else ""
        self._session, self._sockets = session, [_listen(_LOOPBACK, port)]
        own_port = self._sockets[0].getsockname()[1]
        self.address = f"http://{_LOOPBACK}:{own_port}/{key}"
        self.phone_address = None
        if phone:
            self._sockets.append(_listen("0.0.0.0", port and own_port + 1, after=own_port))
            self.phone_address = f"https://{addresses[0]}:{self._sockets[1].getsockname()[1]}/{key}"
        hosts = {_LOOPBACK, "localhost", *addresses}
        self._app = Guard(Routes(session, self.phone_address).app(), hosts, secret, lambda: session.words)
        self._servers = [self._server(None)] + [self._secure_server(address) for address in addresses[:1]]

    def run(self) -> None:
        """Until Ctrl-C."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self._stop())

        async def serve() -> None:
            await asyncio.gather(*(s.serve([sock]) for s, sock in zip(self._servers, self._sockets, strict=True)))

        # Windows' default loop closes its listener when a client drops while it is being accepted.
        with self._staying_awake(), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())

    def _staying_awake(self) -> AbstractContextManager[object]:
        """While a phone films, nobody touches the computer."""
        return keep.running(on_fail="pass") if self.phone_address else nullcontext()

    def _stop(self) -> None:
        self._session.closed = True  # ends the requests that wait for news
        for server in self._servers:
            server.should_exit = True

    def _secure_server(self, address: str) -> uvicorn.Server:
        with suppress(OSError, ssl.SSLError):
            return self._server(certificate(cache_root(), address))
        with tempfile.TemporaryDirectory() as folder:
            return self._server(certificate(Path(folder), address))

    def _server(self, pem: Path | None) -> uvicorn.Server:
        config = uvicorn.Config(
            self._app,
            ssl_certfile=pem,
            log_level="error",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        config.load()
        return _Uvicorn(config)


def _listen(host: str, port: int | None, after: int = 0) -> socket.socket:
    for number in [port] if port is not None else (number for number in _PORTS if number > after):
        listener = socket.socket(proto=socket.IPPROTO_TCP)  # asyncio sends small replies at once only if it says so
        if os.name != "nt":  # on Windows it would let two programs share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, number))
            listener.listen()
            return listener
        except OSError:
            listener.close()
    raise InputError("port taken", port=port or _PORTS[0])
