"""What the page says in place of a sentence that has a path, a command or the notation in it."""

ON_THE_PAGE = {
    "foul.passes limited": (
        "That was one pass too many through the stock: the limit is {limit}. Turn the cards back onto the waste, or "
        "allow it as a house rule. The limit for new games is set under Settings.",
        "Det var én gjennomgang for mye av trekkbunken: grensen er {limit}. Snu kortene tilbake på avkastbunken, "
        "eller tillat det som husregel. Grensen for nye spill velges under Innstillinger.",
    ),
    "not saved": (
        "The game cannot be saved, but you can play on. Free some space on the computer.",
        "Spillet kan ikke lagres, men du kan spille videre. Frigjør plass på datamaskinen.",
    ),
    "cannot write": (
        "That could not be saved. Free some space on the computer, and try again.",
        "Det kunne ikke lagres. Frigjør plass på datamaskinen, og prøv igjen.",
    ),
    "clip saved": ("The last half minute is saved.", "Det siste halve minuttet er lagret."),
    "damaged settings": (
        "The saved settings cannot be read, so your choice holds only until Kabal is closed.",
        "De lagrede innstillingene kan ikke leses, så valget gjelder bare til Kabal lukkes.",
    ),
    "damaged game": ("This game is damaged, and cannot be opened.", "Dette spillet er skadet, og kan ikke åpnes."),
    "game too large": ("This file is too large to be a game.", "Denne filen er for stor til å være et spill."),
    "damaged deck": (
        "The learned deck is damaged: forget it under Settings, and teach it again.",
        "Den innlærte kortstokken er skadet: glem den under Innstillinger, og lær den på nytt.",
    ),
    "newer file": (
        "That was saved by a newer Kabal: upgrade to open it.",
        "Det er lagret av en nyere Kabal: oppgrader for å åpne det.",
    ),
    "game in use": (
        "That game is being played in another Kabal: close that one first.",
        "Det spillet spilles i en annen Kabal: lukk den først.",
    ),
    "problem.twice": (
        "{card} has been seen elsewhere, or is typed twice: check the cards.",
        "{card} er sett et annet sted, eller er skrevet to ganger: sjekk kortene.",
    ),
    "problem.field": (
        "“{text}” is not understood: type a column's number, a colon, and its cards.",
        "Forstår ikke «{text}»: skriv kolonnens nummer, et kolon og kortene i den.",
    ),
    "problem.extra_column": ("There is no column {text}.", "Det finnes ingen kolonne {text}."),
    "problem.setting": ("That is not a possible rule.", "Det er ikke en mulig regel."),
}
ON_THE_PAGE["problem.line"] = ON_THE_PAGE["problem.field"]
