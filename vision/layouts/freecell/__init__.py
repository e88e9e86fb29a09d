"""FreeCell at first sight. Every card shows or is built, so the deck itself says most of what lies where."""
