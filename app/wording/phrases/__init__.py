"""Every sentence for the player, as (English, Norwegian)."""

from kabal.wording.phrases import advice, errands, freecell, page, pyramid, refereeing, spider, table, trouble

PHRASES: dict[str, tuple[str, str]] = {
    name: phrase
    for part in (table, advice, refereeing, trouble, page, errands, freecell, pyramid, spider)
    for name, phrase in part.PHRASES.items()
}
