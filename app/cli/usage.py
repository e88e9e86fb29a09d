"""One line for a command that cannot be parsed."""

import re
from collections.abc import Sequence

import click

from kabal.rules.klondike import STANDARD
from kabal.wording import Words, system_language


def usage_refusal(error: click.ClickException, arguments: Sequence[str]) -> str:
    """Click speaks only English, and has given up before `--lang` is known."""
    chosen = re.findall(r"--lang[ =](en|nb)\b", " ".join(arguments).lower())
    words = Words(chosen[-1] if chosen else system_language(), STANDARD)
    text = f"{error.format_message().rstrip('.')}. See `kabal --help`."
    if words.language != "en" and isinstance(error, click.NoSuchOption):
        text = words.say("no such flag", flag=error.option_name)
    elif words.language != "en" and isinstance(error, click.BadParameter) and (flag := error.param):
        if isinstance(error, click.MissingParameter):
            text = words.say("missing argument", name=flag.human_readable_name)
        elif isinstance(flag.type, click.Choice):
            text = words.say("bad choice", flag=flag.opts[0], values=", ".join(map(str, flag.type.choices)))
        else:
            text = words.say("bad value", flag=flag.opts[0])
    return text.replace("\n", " ")
