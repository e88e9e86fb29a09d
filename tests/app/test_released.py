"""What release 0.1 offered keeps working. `fixtures/released-0.1.jsonl` is what it printed, and never changes."""

import dataclasses
import inspect
import json

import pytest

import kabal as package
from tests.support import FIXTURES, ROOT, kabal

FLAGS, *RUNS = map(json.loads, (FIXTURES / "released-0.1.jsonl").read_text().splitlines())
# Sentences may be reworded, and these numbers depend on the machine or on how quickly a move is believed.
FREE = ("why", "error", "time", "seconds", "nodes", "chance")
ARGUMENTS = {
    "read_photo": ["photo", "rules", "lang"],
    "check_move": ["table", "move", "rules", "lang"],
    "hint": ["table", "rules", "lang", "seconds"],
    "watch": ["frames", "rules", "lang", "film"],
}


def as_released(now, then):
    """`now` without the fields that have been added, and with the free ones as they were."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: then[key] if key in FREE else as_released(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_released, now, then))
    return now


def settled(lines):
    """A correction is folded into the event whose table it corrects, which may as well be right at once."""
    folded = []
    for line in lines:
        if line.get("event") == "correction":
            folded[-1] = folded[-1] | {"table": line["table"]}
        else:
            folded.append(line)
    return folded


def corrected(line):
    """The release miscounted the fourth column of this deal, and was unsure of it."""
    if line.get("file") != "fixtures/deal.jpg":
        return line
    return line | {"columns": [column | {"down": n} for n, column in enumerate(line["columns"])], "sure": True}


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["run"])
def test_a_command_prints_what_it_did(kernel, run):
    # The demo has a new film, so the release's is played in its place.
    command = run["run"].replace("demo --no-browser", "watch fixtures/ending.mp4")
    done = kabal(*command.split(), "--json", "--lang", "en", stdin=run["stdin"], cwd=ROOT)
    if command != run["run"]:
        done.lines[-1]["game"] = None  # which `watch` saves
    then = [corrected(line) for line in settled(run["lines"])]
    assert (done.returncode, as_released(settled(done.lines), then)) == (run["status"], then)


@pytest.mark.parametrize("command", FLAGS["flags"])
def test_a_command_keeps_its_flags(command):
    text = kabal(*command.split(), "--help").stdout
    assert [flag for flag in FLAGS["flags"][command] if flag not in text] == []


def test_the_python_names_keep_their_arguments():
    assert {"KabalError", "Rules", "__version__", *ARGUMENTS} <= set(package.__all__)
    assert issubclass(package.KabalError, ValueError)
    for name, arguments in ARGUMENTS.items():
        assert list(inspect.signature(getattr(package, name)).parameters)[: len(arguments)] == arguments
    usual = {"draw": 1, "passes": None, "take_back": False, "undo": True, "whole_runs": False, "table_first": False}
    assert dataclasses.asdict(package.Rules()).items() >= (usual | {"build": "down"}).items()
