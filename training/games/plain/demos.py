"""The demos of the games beside Klondike. Their deals are easy ones, so that the films are short."""

from typing import Any

from kabal.games import parse_table
from training.chance import Chance
from training.games.beats import Beat, Slipped
from training.games.plain import PLAYERS
from training.games.plain.evening import deal
from training.games.tabletop import Tabletop
from training.games.take import Take
from training.scenes.layout import Habits

DEALS = {
    "freecell": "1: KS QH JC 9D 7S 5H AS / 2: KH QS JD 9C AH 4D 8S / 3: KD QC JH 9S 7H 5C 2D / 4: KC QD JS 9H 7C AD 3S"
    " / 5: TS 8H 6C 5D 3C 2H / 6: TH 8C 6D 4S 2C 7D / 7: TD 6S 5S 4H AC 3D / 8: TC 8D 6H 4C 3H 2S",
    "pyramid": "1: 9S / 2: 6H 7C / 3: QD KC AS / 4: 5D 8S 3H TC / 5: 2C JH 9D 4S KH / 6: 6S 7D QS AH 8H 5C"
    " / 7: KS 4H 9C 3D TS JD 7H / stock: 2H 6D 4D 3C 8C KD QH AD 5S JC 2S TD 7S 9H 4C 6C AC QC 8D 5H JS 2D TH 3S",
    "spider": "1: [KD QD JD TD 9D] KS / 2: [QS JS KH QH JH] KC / 3: [QC JC TC 9C 8C] 7C / 4: [6C KS QS JS KD] QD"
    " / 5: [JD TD 9D TH] 9H / 6: [8H 7H 6H KC] QC / 7: [JC TC 8D 7D] 6D / 8: [8D 7D 6D TS] 9S / 9: [8S 7S 6S 9C] 8C"
    " / 10: [7C 6C KH QH] JH / stock: 5S 5H 5C 5D 5H 5D 5S 5C TS TH 4S 4H 4C 4D 4H 4D 4S 4C 9S 9H"
    " 3S 3H 3C 3D 3H 3D 3S 3C 8S 8H 2S 2H 2C 2D 2H 2D 2S 2C 7S 7H AS AH AC AD AH AD AS AC 6S 6H",
}
_SLIPS = {"freecell": "rank", "pyramid": "wrong_sum", "spider": "rank"}
_UNHURRIED, _AT_ONCE = 8, {"freecell": 3}  # moves


def demo_beats(game: str, layout: Habits, slips_at: int) -> list[Beat]:
    kind, table, rules = parse_table(DEALS[game], game)
    chance, kind_of_player = Chance(6), PLAYERS[game]
    take = Take(
        chance, Tabletop(chance, layout, kind_of_player.places(chance, layout), kind_of_player.COLUMNS), habits=0
    )
    player, made, has_slipped = kind_of_player(take, table, rules), 0, False
    take.pause(1, 1)
    deal(player)
    take.pause(1, 1)
    while move := next(iter(kind.advise(player.seen, rules).line), None):
        if made >= slips_at and not has_slipped and (has_slipped := any(player.slips(_SLIPS[game]))):
            _slip_and_mend(player, _SLIPS[game])
        player.record(move)
        made += 1
        if made < _UNHURRIED or len(take.moves) == _AT_ONCE.get(game, 1) or player.table.is_won:
            take.pause(1, 1)
    return take.beats


def _slip_and_mend(player: Any, kind: str) -> None:
    before, slip = dict(player.top.piles), next(player.slips(kind))
    slip.do()
    player.take.pause(1, 1, slip=Slipped(kind, slip.rules, stands=False))
    player.top.restore(before)
    player.take.pause(1, 1, mends=True)
