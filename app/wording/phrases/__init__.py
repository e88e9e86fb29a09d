"""Every sentence for the player, as (English, Norwegian)."""

from kabal.wording.phrases import advice, freecell, page, pyramid, refereeing, spider, table, trouble

PHRASES: dict[str, tuple[str, str]] = {
    name: phrase
    for part in (table, advice, refereeing, trouble, page, freecell, pyramid, spider)
    for name, phrase in part.PHRASES.items()
}
