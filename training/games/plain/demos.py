"""The demos of the games beside Klondike. Their deals are easy ones, so that the films are short."""

from typing import Any

from kabal.games import GAMES, parse_table
from training.chance import Chance
from training.games.beats import Beat, Slipped
from training.games.plain import PLAYERS
from training.games.plain.evening import deal
from training.games.tabletop import Tabletop
from training.games.take import Take
from training.scenes.layout import Habits

_DEALS = {
    "freecell": "1: KS QH JC 9D 7S 5H AS / 2: KH QS JD 9C AH 4D 8S / 3: KD QC JH 9S 7H 5C 2D / 4: KC QD JS 9H 7C AD 3S"
    " / 5: TS 8H 6C 5D 3C 2H / 6: TH 8C 6D 4S 2C 7D / 7: TD 6S 5S 4H AC 3D / 8: TC 8D 6H 4C 3H 2S",
}
_SLIPS = {"freecell": "rank"}
_UNHURRIED, _AT_ONCE = 8, 3  # moves


def demo_beats(game: str, layout: Habits, slips_at: int) -> list[Beat]:
    kind, table, rules = parse_table(_DEALS[game], game)
    chance, kind_of_player = Chance(6), PLAYERS[game]
    take = Take(
        chance, Tabletop(chance, layout, kind_of_player.places(chance, layout), kind_of_player.COLUMNS), habits=0
    )
    player, made = kind_of_player(take, table, rules), 0
    take.pause(1, 1)
    deal(player)
    take.pause(1, 1)
    while move := next(iter(GAMES[kind.name].advise(player.seen, rules).line), None):
        if made == slips_at:
            _slip_and_mend(player, _SLIPS[game])
        player.record(move)
        made += 1
        if made < _UNHURRIED or len(take.moves) == _AT_ONCE or player.table.is_won:
            take.pause(1, 1)
    return take.beats


def _slip_and_mend(player: Any, kind: str) -> None:
    before, slip = dict(player.top.piles), next(player.slips(kind))
    slip.do()
    player.take.pause(1, 1, slip=Slipped(kind, slip.rules, stands=False))
    player.top.restore(before)
    player.take.pause(1, 1, mends=True)
