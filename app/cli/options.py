"""The flags that every command takes, before or after its name."""

import errno
from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial, wraps
from typing import Any

import click

from kabal.cli.output import BAD_INPUT, Output
from kabal.rules.klondike import STANDARD, STRICT, Rules
from kabal.wording import LANGUAGES, system_language
from kabal.wording.words import REFUSALS

_RULE_FLAGS = [field.name for field in fields(Rules)]
_SHARED = (*_RULE_FLAGS, "preset", "lang", "as_json")
_choice = partial(click.Choice, case_sensitive=False)
_OPTIONS = [
    click.option("--rules", "preset", type=_choice(["standard", "strict"]), help="A preset, which flags override."),
    click.option("--draw", type=click.Choice([1, 3]), help="Cards turned at a time."),
    click.option("--passes", type=click.IntRange(min=1), metavar="N", help="Trips through the stock."),
    click.option("--take-back/--no-take-back", default=None, help="A foundation's top may return to a column."),
    click.option("--undo/--no-undo", default=None, help="The last moves may be put back."),
    click.option("--whole-runs/--no-whole-runs", default=None, help="A column's face-up cards move together."),
    click.option("--table-first/--no-table-first", default=None, help="No drawing while the table has a move."),
    click.option("--build", type=_choice(["down", "up"]), help="Which way the columns are built."),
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
    return {name: value for name, value in flags if name in _SHARED and value is not None}


def ruled(rules: Rules, flags: dict[str, Any]) -> Rules:
    preset = {"standard": STANDARD, "strict": STRICT}.get(flags.get("preset", ""), rules)
    return replace(preset, **{name: flags[name] for name in _RULE_FLAGS if name in flags})


def command(function: Callable[..., object]) -> click.Command:
    """Makes a command of a function that takes an `Output` first and returns the exit status."""

    @wraps(function)
    def run(**arguments: Any) -> object:
        flags = chosen_flags()
        out = Output(flags.get("lang") or system_language(), ruled(STANDARD, flags), bool(flags.get("as_json")))
        try:
            return function(out, **{name: value for name, value in arguments.items() if name not in _SHARED})
        except REFUSALS as error:
            out.refuse(error)
            return BAD_INPUT
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL, errno.ENOSPC):  # Windows says EINVAL for a closed pipe
                raise
            return out.give_up(disk_full=error.errno == errno.ENOSPC)

    return click.command(shared_options(run))
