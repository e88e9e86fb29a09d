"""Every sentence for the player, as (English, Norwegian)."""

from kabal.wording.phrases import advice, freecell, page, refereeing, table, trouble

PHRASES: dict[str, tuple[str, str]] = (
    table.PHRASES | advice.PHRASES | refereeing.PHRASES | trouble.PHRASES | page.PHRASES | freecell.PHRASES
)
