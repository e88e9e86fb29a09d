"""The command line."""

import os
import sys

import click

from kabal import __version__
from kabal.cli.doctor import doctor
from kabal.cli.hint import hint
from kabal.cli.learn import learn
from kabal.cli.options import shared_options
from kabal.cli.read import read
from kabal.cli.verify import verify
from kabal.cli.watch import demo, watch


@click.group(commands=[read, hint, watch, verify, demo, learn, doctor], invoke_without_command=True)
@click.version_option(__version__, prog_name="kabal")
@shared_options
@click.pass_context
def kabal(context: click.Context, /, **options: object) -> object:
    """Reads a real game of Klondike (7-er kabal), referees it and gives hints.

    Without a command, it watches the first camera.
    """
    context.obj = options
    return None if context.invoked_subcommand else context.invoke(watch, source="0")


def main() -> None:
    try:
        sys.exit(kabal.main(prog_name="kabal", standalone_mode=False))
    except click.ClickException as error:
        click.echo(f"{error.format_message().rstrip('.')}. See `kabal --help`.".replace("\n", " "), err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        # Python would complain once more as it flushes on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
