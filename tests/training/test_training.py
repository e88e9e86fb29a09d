import importlib.util
import json
import subprocess
import sys
from itertools import islice

import cv2
import numpy as np
import pytest

from kabal.rules import DECK
from kabal.vision.cards import tensors
from kabal.vision.cards.networks import Network
from kabal.vision.layouts.klondike import features
from tests.support import ROOT
from training.chance import Chance
from training.decks.design import Design
from training.decks.materials import Materials
from training.nets import ends, patches, reaches, strips, tiles


@pytest.mark.parametrize("samples", [tiles.tiles, patches.patches, reaches.reaches, ends.ends, strips.strips])
def test_rendering_is_seeded(samples):
    first, again, other = ([p for p, _ in islice(samples(Chance(seed), Materials()), 6)] for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_the_shipped_namer_agrees_with_the_renderers_labels():
    samples = [(p, card[0]) for p, card in islice(patches.patches(Chance(3), Materials()), 300) if 0 <= card[0] < 52]
    crops = np.stack([patch[6:-6, 6:-6] for patch, _ in samples])
    logits, _ = Network("namer", ROOT / "models")(tensors.namer_input(crops))
    assert np.mean(logits[:, tensors.RANKS].argmax(axis=1) == [card % 13 for _, card in samples]) > 0.9


def test_the_shipped_pip_network_agrees_with_the_renderers_labels():
    pictures, cards = map(np.array, zip(*islice(ends.ends(Chance(3), Materials()), 300), strict=True))
    suits, ranks = Network("pips", ROOT / "models")(tensors.pips_input(pictures[:, 6:-6, 6:-6], cards[:, 1] > 0))
    assert np.mean(13 * suits.argmax(axis=1) + ranks.argmax(axis=1) == cards[:, 0]) > 0.85


def test_the_shipped_back_network_agrees_with_the_renderers_labels():
    pictures, rows = map(np.array, zip(*islice(strips.strips(Chance(3), Materials()), 200), strict=True))
    counts, *_ = Network("backs", ROOT / "models")(tensors.backs_input(pictures[:, 6:-6, 6:-6]))
    assert np.mean(counts.argmax(axis=1) == (rows[:, :-1] != strips.NO_EDGE).sum(axis=1)) > 0.7


def test_artwork_is_loaded_with_its_indices_found(tmp_path):
    design, home = Design(Chance(4), Materials(), "A J Q K"), tmp_path / "art" / "mine"
    home.mkdir(parents=True)
    for card in range(10):
        picture, place = design.face(card)
        cv2.imwrite(str(home / f"{DECK[card]}.png"), picture)
    box = [0, 0, (place.x + 6) / 180, (place.y + 1.6 * place.drop) / 252]
    (home.parent / "decks.json").write_text(json.dumps({"mine": {"index_box": box}}))
    kept, held = Materials.load([tmp_path], []).split(["mine"])
    found = held.artworks[0].places[4]
    assert kept.artworks == []
    assert (found.y, found.drop) == pytest.approx((place.y, place.drop), abs=1.5)


needs_torch = pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="training needs the train extra")


@needs_torch
@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("finder", (1, 3, 64, 96)),
        ("namer", (4, 3, 40, 48)),
        ("pips", (4, 3, 72, 88)),
        ("backs", (4, 3, 256, 56)),
        ("layouts", (1, 9, features.OWN.stop)),
    ],
)
def test_training_can_start_from_a_shipped_network(tmp_path, name, shape):
    flags = ["--only", name, f"--{name}-steps", "0", "--start-from", "models", "--run", tmp_path, "--out", tmp_path]
    subprocess.run([sys.executable, "-m", "training", *flags], cwd=ROOT, check=True, capture_output=True)
    given = np.random.default_rng(0).random(shape, np.float32)
    assert Network(name, tmp_path)(given)[0] == pytest.approx(Network(name, ROOT / "models")(given)[0], abs=0.01)


@needs_torch
def test_replayed_batches_are_drawn_whole_from_the_latest_that_fit():
    import torch

    from training.nets.feeding import replayed

    rendered = ([torch.full((4, 2), number), torch.full((4,), number)] for number in range(200))
    drawn = list(replayed(rendered, times=3, room=5 * 4 * 3 * 8))
    assert 400 < len(drawn) < 600 and all(torch.equal(pictures[:, 0], labels) for pictures, labels in drawn)
    assert set(torch.cat([labels for _, labels in drawn[-3:]]).tolist()) <= set(range(195, 200))


@needs_torch
def test_a_tiny_training_exports_and_resumes(tmp_path):
    def train(steps):
        flags = [f"--{name}-steps={steps}" for name in ("finder", "namer", "pips", "backs", "hands", "layouts")]
        flags += ["--run", tmp_path / "run", "--out", tmp_path]
        done = subprocess.run([sys.executable, "-m", "training", *flags], cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout, sorted(path.name for path in tmp_path.glob("*.onnx"))

    _, first = train("3")
    said, later = train("5")
    assert len(later) == 6 and set(later).isdisjoint(first) and "namer 5/5" in said
    grid = Network("finder", tmp_path)(np.zeros((1, 3, 64, 96), np.float32))[0]
    logits = Network("namer", tmp_path)(np.zeros((5, 3, tensors.CROP_HEIGHT, tensors.CROP_WIDTH), np.float32))[0]
    assert (grid.shape, logits.shape) == ((1, tensors.FINDER_CHANNELS, 8, 12), (5, tensors.NAMER_CHANNELS))
    assert Network("hands", tmp_path)(np.zeros((1, 3, 64, 96), np.float32))[0].shape == (1, 1, 16, 24)
    parts, whole = Network("layouts", tmp_path)(np.ones((1, 9, features.OWN.stop), np.float32))
    assert (parts.shape, whole.shape) == ((1, 9, features.PARTS), (1, len(features.Whole)))
    assert all(str(ROOT).encode() not in path.read_bytes() for path in tmp_path.glob("*.onnx"))
