"""The layout network: piles tell each other what they are, until each knows its part in the game."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from kabal.vision.arrays import Floats
from kabal.vision.layouts.klondike import features
from training.arrangements.samples import UNASKED, samples
from training.chance import Chance
from training.nets.course import Course

_WIDTH, _MESSAGE, _ROUNDS, _MEMBERS = 72, 32, 4, 2
_GROUPS = 6  # of a batch, by their number of piles, so that little of the work is padding


def _layers(before: int, within: int, after: int) -> nn.Module:
    return nn.Sequential(nn.Linear(before, within), nn.ReLU(inplace=True), nn.Linear(within, after))


def _pairs(rows: Tensor) -> Tensor:
    """How each pile lies and what it shows, as seen from each other one."""
    heads, tails, suits = rows[..., features.HEAD], rows[..., features.TAIL], rows[..., features.TOP_SUIT]
    offset, from_tail = heads[:, None] - heads[:, :, None], heads[:, None] - tails[:, :, None]
    same_suit = suits @ suits.transpose(1, 2)
    lowest = suits @ rows[..., features.LOWEST].transpose(1, 2)
    undercut = ((lowest > 0) & (lowest < rows[..., features.TOP_RANK])).float()  # a foundation would hold that card
    related = torch.stack([same_suit, undercut, undercut.transpose(1, 2)], dim=-1)
    nearness = [
        torch.exp(-part.norm(dim=-1, keepdim=True) / 2) for part in (offset, from_tail, from_tail.transpose(1, 2))
    ]
    return torch.cat([offset / 4, torch.tanh(offset), torch.exp(-offset.square()), *nearness, related], dim=-1)


class _Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm, self.ends = nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 2 * _MESSAGE)
        self.between = nn.Linear(_MESSAGE, _MESSAGE, bias=False)
        self.update = _layers(_WIDTH + _MESSAGE, 2 * _WIDTH, _WIDTH)

    def forward(self, piles: Tensor, pairs: Tensor, there: Tensor) -> Tensor:
        normal = self.norm(piles)
        hearer, teller = self.ends(normal).chunk(2, dim=-1)
        teller = teller - 1e4 * (1 - there)  # padding tells nothing
        heard = (self.between(pairs) + hearer[:, :, None]).add_(teller[:, None]).relu_().sum(dim=2)
        updated: Tensor = piles + self.update(torch.cat([normal, heard / 3], dim=-1))
        return updated


class Member(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.own = _layers(features.OWN.stop - features.OWN.start, 2 * _WIDTH, _WIDTH)
        self.pairs = nn.Sequential(nn.Linear(12, _MESSAGE), nn.ReLU(inplace=True))
        self.rounds = nn.ModuleList(_Round() for _ in range(_ROUNDS))
        self.norm, self.parts = nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, features.PARTS)
        self.whole = _layers(_WIDTH, _WIDTH, len(features.Whole))

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        there = (rows[..., -1:] > 0).float()
        piles, pairs = self.own(rows[..., features.OWN]), self.pairs(_pairs(rows))
        for one in self.rounds:
            piles = one(piles, pairs, there)
        piles = self.norm(piles)
        return self.parts(piles), self.whole((piles * there).sum(dim=1) / there.sum(dim=1))


class Layouts(nn.Module):
    """Each member alone is now and then sure of a game where there is none, but seldom of the same one."""

    def __init__(self) -> None:
        super().__init__()
        self.members = nn.ModuleList(Member() for _ in range(_MEMBERS))

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        parts, wholes = map(torch.stack, zip(*(member(rows) for member in self.members), strict=True))
        return parts.mean(dim=0), (wholes.softmax(dim=-1).mean(dim=0) + 1e-12).log()


def _prepare(_: Chance, rows: Floats, answers: Floats) -> tuple[Floats, ...]:
    order = rows[:, 0, -1].argsort()
    return rows[order], answers[order]


def _losses(model: nn.Module, rows: Tensor, answers: Tensor) -> dict[str, Tensor]:
    assert isinstance(model, Layouts)
    parts, wholes = [], []
    for group, wanted in zip(rows.float().chunk(_GROUPS), answers.long().chunk(_GROUPS), strict=True):
        most = int((group[-1, :, -1] > 0).sum())
        for given, whole in (member(group[:, :most]) for member in model.members):
            by_pile = given.transpose(1, 2)
            parts.append(functional.cross_entropy(by_pile, wanted[:, :most], ignore_index=UNASKED, reduction="sum"))
            wholes.append(functional.cross_entropy(whole, wanted[:, -1], reduction="sum"))
    return {"parts": 0.5 * torch.stack(parts).sum() / len(rows), "whole": torch.stack(wholes).sum() / len(rows)}


LAYOUTS = Course(
    name="layouts",
    build=Layouts,
    samples=samples,
    prepare=_prepare,
    losses=_losses,
    batch=128,
    fresh=12,
    pool=300_000,
    input_shape=(1, 12, features.OWN.stop),
    free_axes={1: "piles"},
    outputs=("parts", "whole"),
    learning_rate=0.003,
)
