"""Runs real clips through the tracking stage alone, with all but the picture's edge as the table."""

import argparse
import json
from pathlib import Path

from kabal.vision.sources.files import open_files
from kabal.vision.sources.frames import Frame
from kabal.vision.tracking.settling import Settler
from kabal.vision.tracking.skin import HandFinder


def passed_on(clip: Path) -> list[tuple[float, bool]]:
    """When, and whether anything was masked as a hand away from the picture's sides."""
    settler = Settler(HandFinder())
    looks = ((frame.time, settler.look(frame)) for frame in open_files(clip).frames if isinstance(frame, Frame))
    return [(time, seen.hidden is not None and bool(seen.hidden[:, 5:-5].any())) for time, seen in looks if seen]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", type=Path, help="JSON Lines beside the clips: file, hand_seconds and changes")
    index = parser.parse_args().index
    for clip in map(json.loads, index.read_text(encoding="utf-8").splitlines()):
        looks = passed_on(index.parent / clip["file"])
        with_hand = [(time, masked) for time, masked in looks if any(a <= time <= b for a, b in clip["hand_seconds"])]
        missed = [round(time, 1) for time, masked in with_hand if not masked]
        print(
            f"{clip['file']}: {len(looks)} readings for {clip['changes']} changes;",
            f"{len(with_hand)} with a hand in view, which was not masked at {missed}",
        )


if __name__ == "__main__":
    main()
