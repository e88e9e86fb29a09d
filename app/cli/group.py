"""`kabal` and its commands."""

import sys

import click

from kabal import __version__
from kabal.cli.doctor import doctor
from kabal.cli.hint import hint
from kabal.cli.learn import learn
from kabal.cli.options import shared_options
from kabal.cli.read import read
from kabal.cli.review import review
from kabal.cli.serve import demo, page, page_options
from kabal.cli.solve import solve
from kabal.cli.usage import usage_refusal
from kabal.cli.verify import verify
from kabal.cli.watch import watch

_COMMANDS = [read, hint, solve, watch, verify, review, demo, learn, doctor]


@click.group(commands=_COMMANDS, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="kabal")
@shared_options
@page_options
@click.pass_context
def kabal(context: click.Context, /, port: int | None, phone: bool, no_browser: bool, **options: object) -> object:
    """Reads a real game of Klondike (7-er kabal), referees it and gives hints.

    \b
      kabal                  open the page, and play
      kabal --phone          the same, with a phone as the camera
      kabal demo             see it work, without cards
      kabal hint table.jpg   the next play for a photo
    """
    context.obj = options
    return None if context.invoked_subcommand else context.invoke(page, port=port, phone=phone, no_browser=no_browser)


def run() -> None:
    try:
        sys.exit(kabal.main(prog_name="kabal", standalone_mode=False))
    except click.ClickException as error:
        click.echo(usage_refusal(error, sys.argv[1:]), err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
