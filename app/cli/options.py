"""The flags that every command takes, before or after its name."""

import errno
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from functools import partial, wraps
from typing import Any

import click

from kabal.cli.output import BAD_INPUT, Output
from kabal.errors import InputError
from kabal.games import GAMES, NAMES
from kabal.games.kind import Kind
from kabal.rules.freecell.settings import MOST_CELLS
from kabal.rules.klondike import STANDARD
from kabal.rules.spider.settings import SUITS
from kabal.wording import LANGUAGES, system_language
from kabal.wording.words import REFUSALS

_RULE_FLAGS = {field.name: None for kind in GAMES.values() for field in fields(kind.standard)}
_SHARED = (*_RULE_FLAGS, "which_game", "preset", "lang", "as_json")
_choice = partial(click.Choice, case_sensitive=False)
_OPTIONS = [
    click.option("--game", "which_game", type=_choice(list(NAMES)), help="Default: the one on the table."),
    click.option("--rules", "preset", type=_choice(["standard", "strict"]), help="A preset, which flags override."),
    click.option("--draw", type=click.Choice([1, 3]), help="Cards turned at a time."),
    click.option("--passes", type=click.IntRange(min=1), metavar="N", help="Trips through the stock."),
    click.option("--take-back/--no-take-back", default=None, help="A foundation's top may return to a column."),
    click.option("--undo/--no-undo", default=None, help="The last moves may be put back."),
    click.option("--whole-runs/--no-whole-runs", default=None, help="A column's face-up cards move together."),
    click.option("--table-first/--no-table-first", default=None, help="No drawing while the table has a move."),
    click.option("--build", type=_choice(["down", "up"]), help="Which way the columns are built."),
    click.option("--cells", type=click.IntRange(0, MOST_CELLS), metavar="N", help="FreeCell's free cells."),
    click.option("--suits", type=click.Choice(SUITS), help="Spider's suits; with 2, a colour counts as one."),
    click.option("--clear-all/--no-clear-all", default=None, help="Pyramid's stock and waste must go too."),
    click.option("--lang", type=_choice(LANGUAGES), help="Default: the system's language."),
    click.option("--json", "as_json", is_flag=True, default=None, help="Print JSON Lines."),
]


def shared_options(function: Callable[..., object]) -> Callable[..., object]:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def chosen_flags() -> dict[str, Any]:
    """Those that were given, before or after the command's name."""
    context = click.get_current_context()
    flags = (*(context.obj or {}).items(), *context.params.items())
    chosen = {name: value for name, value in flags if name in _SHARED and value is not None}
    return {name: NAMES[value] if name == "which_game" else value for name, value in chosen.items()}


def ruled(kind: Kind[Any, Any, Any], rules: Any = None) -> Any:
    """Those rules, or the game's standard ones, as the flags change them. Another game's flag is refused."""
    flags, standard = chosen_flags(), kind.standard
    foreign = [f"--{name.replace('_', '-')}" for name in _RULE_FLAGS if name in flags and not hasattr(standard, name)]
    foreign += [f"--rules {flags['preset']}"] if flags.get("preset", "standard") not in kind.presets else []
    if foreign:
        raise InputError("other game's flag", flag=foreign[0], game=kind.title)
    preset = kind.presets.get(flags.get("preset", ""), rules or standard)
    return replace(preset, **{name: flags[name] for name in _RULE_FLAGS if name in flags})


def playable() -> list[Any]:
    """The rules of each game that the flags fit, Klondike's first."""
    kinds = [kind for name, kind in GAMES.items() if chosen_flags().get("which_game") in (None, name)]
    fitting = []
    for kind in kinds:
        with suppress(InputError):
            fitting.append(ruled(kind))
    return fitting or [ruled(kinds[0])]


def command(function: Callable[..., object]) -> click.Command:
    """Makes a command of a function that takes an `Output` first and returns the exit status."""

    @wraps(function)
    def run(**arguments: Any) -> object:
        flags = chosen_flags()
        out = Output(flags.get("lang") or system_language(), STANDARD, bool(flags.get("as_json")))
        try:
            out.play_by(playable()[0])
            return function(out, **{name: value for name, value in arguments.items() if name not in _SHARED})
        except REFUSALS as error:
            out.refuse(error)
            return BAD_INPUT
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL, errno.ENOSPC):  # Windows says EINVAL for a closed pipe
                raise
            return out.give_up(disk_full=error.errno == errno.ENOSPC)

    return click.command(shared_options(run))
