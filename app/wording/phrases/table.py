"""Cards, places and readings."""

PHRASES = {
    # Cards and places
    "card": ("the {rank} of {suit}", "{suit} {rank}"),
    "suit.S": ("spades", "spar"),
    "suit.H": ("hearts", "hjerter"),
    "suit.D": ("diamonds", "ruter"),
    "suit.C": ("clubs", "kløver"),
    "rank.1": ("ace", "ess"),
    "rank.11": ("jack", "knekt"),
    "rank.12": ("queen", "dame"),
    "rank.13": ("king", "konge"),
    "letters": ("A J Q K", "E Kn D K"),
    "unknown card": ("a card that cannot be read", "et kort som ikke kan leses"),
    "and": ("{first} and {last}", "{first} og {last}"),
    "foundations": ("Foundations", "Grunnbunker"),
    "waste": ("Waste", "Avkastbunke"),
    "stock": ("Stock", "Trekkbunke"),
    "stock.seen": ("on the table", "på bordet"),
    "stock.unseen": ("not in view", "ikke synlig"),
    "step.down": ("one lower", "én lavere"),
    "step.up": ("one higher", "én høyere"),
    # Readings
    "reading": ("Reading", "Leser"),
    "sure": ("Sure of every card.", "Sikker på alle kortene."),
    "unsure": ("Not sure of the whole table.", "Ikke sikker på hele bordet."),
    "doubt": ("Unsure of {card} ({chance:.0%}).", "Usikker på {card} ({chance:.0%})."),
    "doubt.unnamed": (
        "One card cannot be read. If it is a joker, take it out.",
        "Ett kort kan ikke leses. Er det en joker, så ta den ut.",
    ),
    "doubt.joker": ("One card is a joker.", "Ett kort er en joker."),
    "doubt.else": ("It may be {card} ({chance:.0%}).", "Det kan være {card} ({chance:.0%})."),
    "flaw.far": ("The cards are small: move the camera closer.", "Kortene er små: flytt kameraet nærmere."),
    "flaw.blurred": (
        "The picture is blurred: hold the camera still, and wipe the lens.",
        "Bildet er uskarpt: hold kameraet stille, og tørk av linsen.",
    ),
    "flaw.dark": ("The picture is dark: turn on more light.", "Bildet er mørkt: slå på mer lys."),
    "flaw.grey": (
        "The picture has no colour, so red and black look alike: take it in colour.",
        "Bildet har ikke farger, så rødt og svart ser likt ut: ta det i farger.",
    ),
    "flaw.glare": (
        "There is glare on the cards: move the lamp or the camera aside.",
        "Det er gjenskinn i kortene: flytt lampen eller kameraet til siden.",
    ),
    "flaw.cut_off": (
        "A pile may be cut off: aim so that the whole table shows.",
        "En bunke kan være utenfor bildet: sikt slik at hele bordet vises.",
    ),
    "flaw.unclear_piles": (
        "It is hard to tell the piles apart: line the columns up, keep the other piles out of their row, and take "
        "loose cards away.",
        "Det er vanskelig å skille bunkene: legg kolonnene på linje, hold de andre bunkene utenfor raden, og ta bort "
        "løse kort.",
    ),
    "flaw.joker": (
        "A joker has been left in the deck: take it out.",
        "Det ligger en joker igjen i kortstokken: ta den ut.",
    ),
    "flaw.numbering": (
        "Some columns are empty, so the numbers of the others are a guess: go by the cards' names.",
        "Noen kolonner er tomme, så numrene på de andre er gjettet: gå etter navnene på kortene.",
    ),
    "flaw.counts": (
        "The face-down cards do not add up, so the stock is a guess: fan them until each one shows.",
        "Antallet skjulte kort går ikke opp, så trekkbunken er gjettet: spre dem til hvert kort vises.",
    ),
    "flaw.covered": (
        "The top card of a pile does not show whole: take away what lies on it, or square the pile.",
        "Det øverste kortet i en bunke vises ikke helt: ta bort det som ligger på det, eller rett på bunken.",
    ),
    "flaw.which_game": (
        "This is taken for FreeCell, but may be Klondike with a card laid wrongly: choose the game.",
        "Dette regnes som FreeCell, men kan være 7-er kabal med et kort som ligger feil: velg kabal.",
    ),
    "flaw.tight": (
        "Some cards lie so tightly that one may be missed: fan them wider, until each rank and suit shows.",
        "Noen kort ligger så tett at ett kan bli oversett: spre dem mer, til verdi og sort vises på alle.",
    ),
    "blind.moving": (
        "The camera is moving: hold it still, or prop it up.",
        "Kameraet beveger seg: hold det stille, eller støtt det opp.",
    ),
    "blind.hand": (
        "A hand covers the table: take it away for a moment.",
        "En hånd dekker bordet: ta den bort et øyeblikk.",
    ),
    "blind.glare at": (
        "There is glare on {pile}: move the lamp or the camera aside.",
        "Det er gjenskinn i {pile}: flytt lampen eller kameraet til siden.",
    ),
    "blind.covered": (
        "Some piles cannot be seen: take away whatever lies on them.",
        "Noen bunker er ikke å se: ta bort det som ligger på dem.",
    ),
    "blind.loose_cards": (
        "There are too many loose cards: take away those that are not in the game.",
        "Det ligger for mange løse kort: ta bort dem som ikke er med i spillet.",
    ),
    "blind.no_table": (
        "No kabal is in view: point the camera so that the whole table shows.",
        "Ingen kabal er å se: rett kameraet slik at hele bordet vises.",
    ),
    "pile.column": ("column {n}", "kolonne {n}"),
    "pile.foundation": ("a foundation", "en grunnbunke"),
    "pile.waste": ("the waste", "avkastbunken"),
    "pile.stock": ("the stock", "trekkbunken"),
    "clip saved": ("The last half minute is saved as {path}", "Det siste halve minuttet er lagret som {path}"),
    "learned": ("Learned {count} cards of this deck.", "Lærte {count} kort fra denne kortstokken."),
    "forgotten": ("The learned deck is forgotten.", "Den innlærte kortstokken er glemt."),
    "no deck learned": ("No deck has been learned.", "Ingen kortstokk er lært inn."),
    "deck replaced": (
        "They take the place of the deck that was learned before. To add to a deck, use --add.",
        "De erstatter kortstokken som var lært fra før. Bruk --add for å legge til flere kort.",
    ),
    "doctor.models": ("The models are in order.", "Modellene er i orden."),
    "doctor.camera": ("Camera {number}: {width} × {height}", "Kamera {number}: {width} × {height}"),
    "doctor.no cameras": (
        "No camera was found: plug one in, and allow this program to use it.",
        "Fant ikke noe kamera: koble til et, og gi programmet lov til å bruke det.",
    ),
}
