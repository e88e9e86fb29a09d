"""FreeCell's own fouls, hints and refusals."""

PHRASES = {
    "foul.cells": (
        "The run from {card} is too long for the free cells and columns. Put it back.",
        "Rekken fra {card} er for lang for de ledige cellene og kolonnene. Legg den tilbake.",
    ),
    "foul.cells alone": (
        "There is no free cell for {card}. Put it back.",
        "Det er ingen ledig celle til {card}. Legg det tilbake.",
    ),
    "do.cell": ("Put {card} in a free cell.", "Legg {card} i en ledig celle."),
    "step.cell": ("{card} to a free cell", "{card} til en ledig celle"),
    "freecell.safe": ("No other card needs it any more.", "Ingen andre kort trenger det lenger."),
    "freecell.builds": ("The win does not need it in the columns.", "Seieren trenger det ikke i kolonnene."),
    "freecell.digs": ("That digs towards {card}.", "Da nærmer du deg {card}."),
    "freecell.frees": ("That frees {card}.", "Da blir {card} fri."),
    "freecell.empties_column": ("That empties a column.", "Da blir en kolonne ledig."),
    "freecell.empties_cell": ("That frees a cell.", "Da blir en celle ledig."),
    "freecell.won": ("The kabal has come out!", "Kabalen gikk opp!"),
    "freecell.lost": (
        "This can no longer be won. Put some moves back, or deal again.",
        "Denne kan ikke lenger gå opp. Angre noen trekk, eller legg ut på nytt.",
    ),
    "freecell.undecided": (
        "No way to win was found before time or memory ran out.",
        "Fant ingen vei til seier før tiden eller minnet tok slutt.",
    ),
    "cells": ("Cells", "Celler"),
    "no freecell, but cards": (
        "No FreeCell was found in {source}: {count} cards lie face up. Show the whole table, with its eight columns.",
        "Fant ingen FreeCell i {source}: {count} kort ligger med bildesiden opp. Vis hele bordet, med alle åtte "
        "kolonnene.",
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
}
