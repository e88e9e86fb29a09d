import io

import numpy as np

from kabal import models
from training.value.__main__ import export, train
from training.value.fitting import fit, fresh_state
from training.value.selfplay import play_games


def test_self_play_learns_resumes_and_exports(tmp_path, kernel, capsys):
    checkpoint = tmp_path / "checkpoint.npz"
    train("one", 1, checkpoint, games=100)
    second = train("one", 3, checkpoint, games=100)
    assert [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()] == ["round 1", "round 3"]
    state, samples = fresh_state(0), play_games("one", second, 100, 0, trace=1.0)[0]
    errors = [fit(state, samples, np.arange(1024), rate=1e-3) for _ in range(30)]
    assert errors[-1] < errors[0] / 2
    export("one", second, tmp_path)
    assert np.allclose(np.load(io.BytesIO(models.load("value-one", tmp_path)))["weights"], second, atol=1e-3)
