"""FreeCell's own phrases. One whose name ends in `freecell` takes the place of the common one."""

PHRASES = {
    "foul.cells": (
        "The run from {card} is too long for the free cells and columns. Put it back.",
        "Rekken fra {card} er for lang for de ledige cellene og kolonnene. Legg den tilbake.",
    ),
    "foul.cells alone": (
        "There is no free cell for {card}. Put it back.",
        "Det er ingen ledig celle til {card}. Legg det tilbake.",
    ),
    "foul.deal freecell": (
        "The deal should be eight columns: four of seven cards, and then four of six. Count them and mend it.",
        "Det skal legges ut åtte kolonner: fire med sju kort, og så fire med seks. Tell over og rett det opp.",
    ),
    "ask.cells": ("Was there room to move {card}?", "Var det plass til å flytte {card}?"),
    "ask.take-back": (
        "Did {card} lie in a free cell? A card cannot come back from a foundation.",
        "Lå {card} i en ledig celle? Et kort kan ikke tas tilbake fra en grunnbunke.",
    ),
    "did.cell": ("{card} to a free cell.", "{card} til en ledig celle."),
    "nudge.cells": ("Look at the cells.", "Se på cellene."),
    "do.cell": ("Put {card} in a free cell.", "Legg {card} i en ledig celle."),
    "step.cell": ("{card} to a free cell", "{card} til en ledig celle"),
    "freecell.safe": ("No other card needs it any more.", "Ingen andre kort trenger det lenger."),
    "freecell.builds": ("The win does not need it in the columns.", "Seieren trenger det ikke i kolonnene."),
    "freecell.digs": ("That digs towards {card}.", "Da nærmer du deg {card}."),
    "freecell.frees": ("That frees {card}.", "Da blir {card} fri."),
    "freecell.empties_column": ("That empties a column.", "Da blir en kolonne ledig."),
    "freecell.empties_cell": ("That frees a cell.", "Da blir en celle ledig."),
    "freecell.won": ("The kabal has come out!", "Kabalen gikk opp!"),
    "freecell.lost": ("The kabal will not come out.", "Kabalen går ikke opp."),
    "freecell.undecided": (
        "No way to win was found before time or memory ran out.",
        "Fant ingen vei til seier før tiden eller minnet tok slutt.",
    ),
    "freecell.unsound": (
        "A hint needs all 52 cards, each in one place. Fan the columns until every card shows.",
        "Et tips krever alle de 52 kortene, hvert på ett sted. Spre kolonnene til alle kortene vises.",
    ),
    "freecell.compiling": ("Getting the hints ready …", "Gjør tipsene klare …"),
    "aim.dealing freecell": (
        "Finish the deal: eight columns, with all 52 cards showing.",
        "Legg ferdig: åtte kolonner, der alle de 52 kortene vises.",
    ),
    "aim.other card": (
        "Card {depth} in column {column} should be {card} in this deal.",
        "Kort {depth} i kolonne {column} skal være {card} i dette spillet.",
    ),
    "aim.card too many": ("Column {column} has a card too many.", "Kolonne {column} har et kort for mye."),
    "page.dealt rightly": ("That is deal {number}.", "Det er spill nummer {number}."),
    "page.game freecell": ("FreeCell", "FreeCell"),
    "page.cell": ("Free cell", "Ledig celle"),
    "page.cells": ("Free cells", "Ledige celler"),
    "page.cells in force": ("Free cells: {count}.", "Ledige celler: {count}."),
    "page.freecell first": (
        "Shuffle. Lay eight cards in a row, all face up.",
        "Stokk kortene. Legg åtte kort på rad, alle med bildet opp.",
    ),
    "page.freecell row": (
        "Lay one more on each column, so that the rank and suit beneath still show.",
        "Legg ett til på hver kolonne, slik at verdien og sorten under fortsatt vises.",
    ),
    "page.freecell last": (
        "Lay the last four on columns 1 to 4. Leave room above for the cells and the foundations.",
        "Legg de fire siste på kolonne 1 til 4. La det være plass over til cellene og grunnbunkene.",
    ),
    "page.numbered row": ("From the left: {cards}.", "Fra venstre: {cards}."),
    "page.by number": ("Deal by number", "Legg ut etter nummer"),
    "page.which number": (
        "Which of Microsoft's numbered deals?",
        "Hvilket av Microsofts nummererte spill?",
    ),
    "no such deal": ("A deal's number is a whole one, from 1.", "Nummeret på et spill er et helt tall, fra 1."),
    "page.freecell rule 2": (
        "In the columns, a card goes on one that is one higher and of the other colour. Any card may fill an empty "
        "column.",
        "I kolonnene legges et kort på et som er én høyere og har motsatt farge. Et hvilket som helst kort kan fylle "
        "en tom kolonne.",
    ),
    "page.freecell rule 3": (
        "A free cell holds one card, until it can be played. Nothing comes back from a foundation.",
        "En ledig celle har plass til ett kort, til det kan spilles. Ingenting tas tilbake fra en grunnbunke.",
    ),
    "page.freecell rule 4": (
        "A run moves as one if it could have moved card by card: one more than the free cells, doubled for each "
        "other empty column.",
        "En rekke flyttes samlet hvis den kunne vært flyttet kort for kort: ett mer enn de ledige cellene, doblet "
        "for hver annen tomme kolonne.",
    ),
    "page.freecell rule 5": (
        "Dig out the aces first, and keep the cells free. Nearly every deal can be won.",
        "Grav fram essene først, og hold cellene ledige. Nesten alle spill kan gå opp.",
    ),
    "cells": ("Cells", "Celler"),
    "no freecell, but cards": (
        "No FreeCell was found in {source}: {count} cards lie face up. Show the whole table, with its eight columns.",
        "Fant ingen FreeCell i {source}: {count} kort ligger med bildesiden opp. Vis hele bordet, med alle åtte "
        "kolonnene.",
    ),
    "nine columns": (
        "There are nine columns, and FreeCell has eight: deal the cards again.",
        "Det ligger ni kolonner, og FreeCell har åtte: legg ut kortene på nytt.",
    ),
    "not all read": (
        "Not all 52 cards could be read: fan the columns until each rank and suit shows, and take a new photo.",
        "Fikk ikke lest alle de 52 kortene: spre kolonnene til verdi og sort vises på alle, og ta et nytt bilde.",
    ),
    "too many in cells": (
        "{count} cards lie in the cells, but these rules have {cells}: check the cards, and --cells.",
        "{count} kort ligger i cellene, men disse reglene har {cells}: sjekk kortene, og --cells.",
    ),
    "problem.move freecell": (
        "“{text}” is not a move: write it like 7D>3, 7D>C or AS>F.",
        "«{text}» er ikke et trekk: skriv det som 7D>3, 7D>C eller AS>F.",
    ),
    "problem.line freecell": (
        "“{text}” is not understood: start with 1: to 8:, cells:, foundations: or deal:, each once.",
        "Forstår ikke «{text}»: start med 1: til 8:, celler:, grunnbunker: eller nummer:, hver én gang.",
    ),
    "problem.columns freecell": (
        "The table has {text} columns: give all eight, the empty ones too.",
        "Bordet har {text} kolonner: oppgi alle åtte, også de tomme.",
    ),
    "problem.extra_column freecell": (
        "There is no column {text}: FreeCell has eight.",
        "Det finnes ingen kolonne {text}: FreeCell har åtte.",
    ),
    "flaw.tight freecell": (
        "Not every card of the deck is plain to see: fan the columns until each rank and suit shows.",
        "Ikke alle kortene i stokken vises tydelig: spre kolonnene til verdi og sort vises på alle.",
    ),
    "left out": (
        "The table lacks {cards}: every card of the deck must be there.",
        "Bordet mangler {cards}: alle kortene i stokken må være med.",
    ),
    "already there": (
        "{card} lies there already, so that is no move.",
        "{card} ligger der fra før, så det er ikke noe trekk.",
    ),
    "one card missing": (
        "{card} was not found. Check the deck, see that every rank and suit shows, and take a new photo.",
        "{card} ble ikke funnet. Sjekk kortstokken, se til at verdi og sort vises på alle, og ta et nytt bilde.",
    ),
}
