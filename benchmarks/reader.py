"""Measures the reader: on real photos, on rendered tables, after learning a deck, and for speed."""

from pathlib import Path

from benchmarks import learning, photos, rendered, speed

PARTS = ["photos", "rendered", "learning", "speed"]


def main() -> None:
    parser, materials = rendered.held_out(__doc__)
    parser.add_argument("--photos", type=Path, help="a folder with labels.jsonl, its photos, and not-tables/")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    if "photos" in options.only and options.photos:
        photos.measure(options.photos)
    if "rendered" in options.only:
        rendered.measure(materials, 320)
    if "learning" in options.only:
        learning.measure(materials)
    if "speed" in options.only:
        speed.measure()


if __name__ == "__main__":
    main()
