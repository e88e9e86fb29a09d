import io

import numpy as np

from kabal import models
from training.value.__main__ import export, train
from training.value.fitting import fresh_state
from training.value.selfplay import play_games


def test_self_play_learns_resumes_and_exports(tmp_path, kernel, capsys):
    checkpoint = tmp_path / "checkpoint.npz"
    train("one", 1, checkpoint, games=100)
    second = train("one", 12, checkpoint, games=100)
    assert [line.partition(":")[0] for line in capsys.readouterr().out.splitlines()] == ["round 1", "round 12"]
    taught, untaught = (play_games("one", weights, 300, 0, 0.5)[1] for weights in (second, fresh_state(0)[0]))
    assert taught > untaught
    export("one", second, tmp_path)
    assert np.allclose(np.load(io.BytesIO(models.load("value-one", tmp_path)))["weights"], second, atol=1e-3)
