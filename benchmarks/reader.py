"""Measures the reader: on real photos, on rendered tables and finishes, after learning a deck, and for speed."""

from pathlib import Path

from benchmarks import (
    decks,
    finishes,
    freecell_tables,
    learning,
    loose,
    other_tables,
    photos,
    real_games,
    rendered,
    speed,
)

PARTS = [
    "photos",
    "games",
    "loose",
    "rendered",
    "finishes",
    "freecell",
    "pyramid",
    "spider",
    "decks",
    "learning",
    "speed",
]


def main() -> None:
    parser, materials = rendered.held_out(__doc__)
    parser.add_argument("--photos", type=Path, help="a folder with labels, their photos, not-tables/ and loose/")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--tables", type=int, default=1000, help="how many to render, and a fifth as many finishes")
    options = parser.parse_args()
    if "photos" in options.only and options.photos:
        photos.measure(options.photos)
    if "games" in options.only and options.photos:
        real_games.measure(options.photos)
    if "loose" in options.only and options.photos:
        loose.measure(options.photos / "loose")
    if "rendered" in options.only:
        rendered.measure(materials, options.tables)
    if "finishes" in options.only:
        finishes.measure(materials, options.tables // 5)
    if "freecell" in options.only:
        freecell_tables.measure(materials, options.tables * 3 // 10)
    for game in ("pyramid", "spider"):
        if game in options.only:
            other_tables.measure(game, materials, options.tables * 3 // 10)
    if "decks" in options.only:
        decks.measure(materials, options.tables // 5)
    if "learning" in options.only:
        learning.measure(materials)
    if "speed" in options.only:
        speed.measure()


if __name__ == "__main__":
    main()
