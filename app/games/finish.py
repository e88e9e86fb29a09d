"""A won FreeCell looks like Klondike's, whose layout knows foundations that are fanned from columns."""

from dataclasses import replace

from kabal.rules.freecell import COLUMNS
from kabal.vision.cards.spread import Spread
from kabal.vision.errors import NoTableError
from kabal.vision.layouts.freecell.reading import Reading
from kabal.vision.layouts.klondike.report import read_table
from kabal.vision.observation import Pile


def read_finish(spread: Spread) -> Reading | None:
    try:
        read = read_table(spread)
    except NoTableError:
        return None
    if not read.table.is_won or read.strays:
        return None
    tops = tuple(replace(pile, faces=pile.faces[-1:]) for pile in read.foundations)
    return Reading((Pile(),) * COLUMNS, (), tops, sure=read.sure, flaws=read.flaws, towards_player=read.towards_player)
