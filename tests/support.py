import json
import random
import subprocess
import sys
from pathlib import Path

from hypothesis import strategies

from kabal.rules import DECK, Card
from kabal.rules.klondike import Rules, Table

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "fixtures"
SHARED = ROOT.parent / "shared"

seeds = strategies.integers(0, 10**6)
settings_of_play = strategies.builds(
    Rules,
    draw=strategies.sampled_from([1, 3]),
    passes=strategies.sampled_from([None, 1, 3]),
    take_back=strategies.booleans(),
    undo=strategies.booleans(),
    whole_runs=strategies.booleans(),
    table_first=strategies.booleans(),
    build=strategies.sampled_from(["down", "down", "up"]),
)


def cards(text):
    return tuple(map(Card.parse, text.split()))


def random_game(seed, rules, length=80):
    """The tables of a game played at random, with every card known."""
    chance = random.Random(seed)
    table = Table.deal(chance.sample(DECK, 52))
    for _ in range(length):
        yield table
        if not (moves := table.moves(rules)):
            return
        table = table.play(chance.choice(moves), rules)


def kabal(*arguments, stdin=None, **options):
    """Runs the real command line. `lines` holds its JSON, if that was asked for."""
    command = [sys.executable, "-m", "kabal", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert "Traceback" not in done.stderr, done.stderr
    done.lines = [json.loads(line) for line in done.stdout.splitlines()] if "--json" in arguments else None
    return done


def visible(table):
    """What a photo can tell of a table in JSON."""
    return [column["up"] for column in table["columns"]], sorted(table["foundations"]), table["waste"][-1:]


def fixture_table(name):
    return json.loads((FIXTURES / "tables.json").read_text())[name]
