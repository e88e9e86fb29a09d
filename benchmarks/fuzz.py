"""Fuzzes one of the project's own parsers with atheris: `python -m benchmarks.fuzz table -max_total_time=180`."""

import json
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

atheris = import_module("atheris")
with atheris.instrument_imports(include=["kabal"]):
    from kabal.answers import hint_answer, judgement_answer
    from kabal.games import KLONDIKE, parse_table
    from kabal.referee.verdict import judge_record
    from kabal.rules.klondike import STANDARD, Move
    from kabal.rules.klondike.typed import from_text, to_text
    from kabal.solver.klondike.heuristic import advise
    from kabal.solver.klondike.knowledge import completed, fully_named
    from kabal.storage.games import parse_game
    from kabal.storage.settings import parse_settings
    from kabal.storage.text import decoded
    from kabal.wording import Words
    from kabal.wording.words import REFUSALS

_FIXTURES = Path(__file__).parent.parent / "fixtures"
_WORDS = Words("en", STANDARD)


def table(text: str) -> None:
    with suppress(*REFUSALS):
        Move.parse(text)
    kind, parsed, _ = parse_table(text)
    if kind is not KLONDIKE:
        assert kind.from_json(parsed.to_json()) == parsed
        return
    assert from_text(to_text(parsed)) == parsed
    completed(parsed)
    fully_named(parsed)
    if len(text) % 16 == 0:  # it is slow
        hint_answer(_WORDS, kind.worded(_WORDS, advise(parsed), parsed))


def game(text: str) -> None:
    record = parse_game(text, "").record
    json.dumps([judgement_answer(_WORDS, judge_record(record)), *map(_WORDS.event, record.events)], allow_nan=False)


def main() -> None:
    tables = json.loads((_FIXTURES / "tables.json").read_text()).values()
    header, *events = (_FIXTURES / "game-format-1.jsonl").read_text().splitlines()
    parse, samples = {
        "table": (table, [*map(json.dumps, tables), "Kabal\n1;spar konge;Q♥\n2: [? ] 10D / f: AS / s: ?? 2C", "7D>3"]),
        "game": (game, ["\n".join([header, events[0], *events[n : n + 2], ""]) for n in (1, 3, len(events) - 2)]),
        "settings": (lambda text: parse_settings(text, ""), [(_FIXTURES / "settings-format-1.json").read_text()]),
    }[sys.argv[1]]

    def attempt(content: bytes) -> None:
        try:
            parse(decoded(content))
        except REFUSALS as error:
            assert "\n" not in _WORDS.refusal(error)

    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            (Path(corpus) / str(number)).write_text(sample, encoding="utf-8")
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
