"""`kabal` and `kabal demo`: the page."""

import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import click

from kabal.cli.commentary import Commentary
from kabal.cli.options import chosen_flags, command, playable, ruled
from kabal.cli.output import DONE, Output
from kabal.cli.watch import commentate
from kabal.errors import InputError
from kabal.game import Game
from kabal.games import GAMES, KLONDIKE
from kabal.inputs import reader
from kabal.storage.settings import Settings, load_settings
from kabal.vision.sources.files import open_source


def page_options(function: Callable[..., object]) -> Callable[..., object]:
    port = click.option("--port", type=click.IntRange(0, 65534), metavar="N", help="Default: the first free from 7777.")
    phone = click.option("--phone", is_flag=True, help="Show a QR code, to use a phone as the camera.")
    return port(phone(click.option("--no-browser", is_flag=True, help="Do not open a browser.")(function)))


@command
@page_options
def page(out: Output, port: int | None, phone: bool, no_browser: bool) -> int:
    return _serve(out, port, phone, not no_browser, demo=False)


@command
@page_options
@click.option("--no-hints", is_flag=True, help="Referee, but do not say what to play.")
def demo(out: Output, port: int | None, phone: bool, no_browser: bool, no_hints: bool) -> int:
    """Play a film of a whole game, which comes with Kabal, through the real reader.

    \b
      kabal demo                  on the page
      kabal demo --no-browser     in the terminal, and end
    """
    before = click.get_current_context().find_root().params
    if no_browser or before.get("no_browser"):
        out.say(out.words.say("demo"))
        film = GAMES[out.rules.game].demo
        return commentate(out, film.name, open_source(str(film)), Game(out.rules), hints=not no_hints, coaches=False)
    port = before.get("port") if port is None else port
    return _serve(out, port, phone or bool(before.get("phone")), True, demo=True, hints=not no_hints)


def _serve(out: Output, port: int | None, phone: bool, browser: bool, demo: bool, hints: bool = True) -> int:
    from kabal.page.phone import print_code
    from kabal.page.server import Server
    from kabal.page.session import Session

    try:
        settings = load_settings()
    except InputError as error:
        out.warn(out.words.refusal(error))
        settings = Settings()
    flags, fitting = chosen_flags(), [rules.game for rules in playable()]
    rules = {name: ruled(GAMES[name], kept) if name in fitting else kept for name, kept in settings.rules.items()}
    game = settings.game if settings.game in fitting or KLONDIKE.name in fitting else fitting[0]
    game = flags.get("which_game", game if game in fitting else None)
    settings = replace(settings, rules=rules, game=game, language=flags.get("lang", settings.language))
    reader()
    with closing(Session(settings, Commentary(out, True))) as session:
        server = Server(session, port, phone)
        if demo:
            session.play_demo(hints, out.rules.game)
        if server.phone_address:
            print_code(server.phone_address, sys.stderr)
            out.warn(session.words.say("serving.phone", address=server.phone_address))
        out.warn(session.words.say("serving", address=server.address))
        if browser:  # a text browser would hold the thread until it is closed
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()
    return DONE
