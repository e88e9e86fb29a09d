"""Referees real games that were photographed a move or a few apart, and were played honestly."""

from collections import Counter
from pathlib import Path
from typing import Any

from benchmarks.photos import labels_in
from kabal.api import watch
from kabal.vision.sources.pictures import load_picture


def _face_up(table: dict[str, Any]) -> object:
    """An event has `??` for a card that is yet to be turned."""
    columns = [[card for card in column["up"] if card != "??"] for column in table["columns"]]
    return columns, set(table["foundations"]), table["waste"][-1:]


def measure(folder: Path) -> None:
    labels = labels_in(folder)
    for game in sorted({label["sequence"] for label in labels} - {None}):
        photos = {label["step"]: label for label in labels if label["sequence"] == game}
        frames = ((step, load_picture(folder / photos[step]["file"])) for step in sorted(photos))
        events = list(watch(frames, film=False))
        tables = {event["time"]: _face_up(event["table"]) for event in events if event.get("table")}
        right, latest = 0, None
        for step in sorted(photos):
            latest = tables.get(step, latest)
            right += latest == _face_up(photos[step])
        told = Counter(event["event"] for event in events)
        print(f"{game}: right after {right} of {len(photos)} photos, {told['foul']} fouls, {told['gap']} gaps")
