"""Spider's own phrases. One whose name ends in `spider` takes the place of the common one."""

PHRASES = {
    "foul.empty": (
        "No row may be dealt while a column is empty. Take the row back, and fill the column first.",
        "En ny rad kan ikke legges ut mens en kolonne er tom. Ta raden tilbake, og fyll kolonnen først.",
    ),
    "foul.run spider": (
        "{card} does not follow {other} in suit, so they cannot move as one. Put them back.",
        "{card} følger ikke {other} i samme sort, så de kan ikke flyttes samlet. Legg dem tilbake.",
    ),
    "foul.run alone spider": (
        "The cards from {card} are no run in one suit. Put them back.",
        "Kortene fra {card} er ingen rekke i én sort. Legg dem tilbake.",
    ),
    "foul.rank alone": (
        "{card} cannot lie on a card that has not been seen. Put it back.",
        "{card} kan ikke ligge på et kort som ikke er sett. Legg det tilbake.",
    ),
    "foul.foundation spider": (
        "{card} is not of the same suit as {other}, so that run was not complete. Put it back.",
        "{card} har ikke samme sort som {other}, så rekken var ikke hel. Legg den tilbake.",
    ),
    "foul.foundation alone spider": (
        "That run ended with {card}, and only one from king to ace is taken off. Put it back.",
        "Rekken sluttet med {card}, og bare en rekke fra konge til ess tas av. Legg den tilbake.",
    ),
    "foul.deal spider": (
        "The deal should be ten columns, four of six cards and six of five, and then five rows of ten. Count them and"
        " mend it.",
        "Det skal legges ut ti kolonner, fire med seks kort og seks med fem, og så fem rader med ti. Tell over og "
        "rett det opp.",
    ),
    "foul.duplicate spider": (
        "{card} is on the table too many times. Check the decks.",
        "{card} ligger på bordet for mange ganger. Sjekk kortstokkene.",
    ),
    "ask.duplicate spider": (
        "I seem to have seen {card} too many times. Are the decks in order?",
        "Jeg synes jeg har sett {card} for mange ganger. Er kortstokkene i orden?",
    ),
    "ask.deal alone spider": (
        "A column seems to have had the wrong number of cards. Did four get six, and the others five?",
        "En kolonne ser ut til å ha hatt feil antall kort. Fikk fire av dem seks kort, og de andre fem?",
    ),
    "ask.foundation spider": (
        "Was the run with {card} whole, and of one suit?",
        "Var rekken med {card} hel, og i én sort?",
    ),
    "ask.empty alone": (
        "Did every column hold a card when you dealt the row?",
        "Lå det kort i alle kolonnene da du la ut raden?",
    ),
    "did.between": (
        "{card} from column {source} to column {column}.",
        "{card} fra kolonne {source} til kolonne {column}.",
    ),
    "did.deal": ("A row was dealt.", "En ny rad ble lagt ut."),
    "do.between": (
        "Move {card} from column {source} to column {column}.",
        "Flytt {card} fra kolonne {source} til kolonne {column}.",
    ),
    "do.deal": ("Deal a row.", "Legg ut en ny rad."),
    "step.between": ("{card} from {source} to {column}", "{card} fra {source} til {column}"),
    "step.deal": ("deal a row", "legg ut en ny rad"),
    "event.undo draw spider": ("The row was put back on the stock.", "Raden ble lagt tilbake i trekkbunken."),
    "spider.completes": ("A run is then complete.", "Da blir en rekke hel."),
    "spider.turns": ("A card can then be turned in column {column}.", "Da kan et kort snus i kolonne {column}."),
    "spider.empties": ("Column {column} is then empty.", "Da blir kolonne {column} tom."),
    "spider.joins": ("Then {card} is in a run that moves as one.", "Da ligger {card} i en rekke som flyttes samlet."),
    "spider.frees": ("That frees {card}.", "Da blir {card} fri."),
    "spider.fills": (
        "Every column must hold a card before a row is dealt.",
        "Alle kolonnene må ha kort før en ny rad legges ut.",
    ),
    "spider.tidies": ("The columns then lie better for the next row.", "Da ligger kolonnene bedre til for neste rad."),
    "spider.deal": ("Nothing more is to be gained on the table.", "Det er ikke mer å hente på bordet."),
    "spider.in the end": ("It takes {count} moves. {text}", "Det tar {count} trekk. {text}"),
    "spider.take_off": (
        "The run in column {column} is complete: take it off.",
        "Rekken i kolonne {column} er hel: ta den av.",
    ),
    "spider.won": ("The kabal has come out!", "Kabalen gikk opp!"),
    "spider.stuck": (
        "No way on was found: no card can be turned, and no run completed.",
        "Fant ingen vei videre: ingen kort kan snus, og ingen rekke kan gjøres hel.",
    ),
    "spider.stuck or miscounted": (
        "No way on was found on the table, but its cards do not add up. If any are left in the stock, deal a row.",
        "Fant ingen vei videre på bordet, men antallet kort stemmer ikke. Er det flere i bunken, så legg ut en ny rad.",
    ),
    "spider.unread": (
        "Turn the last card in column {column}, so that it can be read.",
        "Snu det siste kortet i kolonne {column}, så det kan leses.",
    ),
    "spider.several unread": (
        "Turn the last card in columns {columns}, so that they can be read.",
        "Snu det siste kortet i kolonne {columns}, så de kan leses.",
    ),
    "spider.compiling": ("Getting the hints ready …", "Gjør tipsene klare …"),
    "verdict.stuck spider": (
        "The kabal did not come out: it stuck with {left} of the 104 cards left.",
        "Kabalen gikk ikke opp: den sto fast med {left} av de 104 kortene igjen.",
    ),
    "verdict.unfinished spider": (
        "Unfinished: {left} of the 104 cards are left.",
        "Uferdig: {left} av de 104 kortene er igjen.",
    ),
    "verdict.all seen spider": (
        "All eight runs are complete, but the moves were not seen.",
        "Alle de åtte rekkene er hele, men trekkene ble ikke sett.",
    ),
    "event.won with a foul spider": (
        "All the runs are off, but a foul stands.",
        "Alle rekkene er tatt av, men en feil er ikke rettet.",
    ),
    "aim.dealing spider": (
        "Finish the deal: ten columns, each with its last card face up.",
        "Legg ferdig: ti kolonner, med det siste kortet i hver snudd opp.",
    ),
    "page.game spider": ("Spider", "Edderkopp"),
    "page.suits": ("Suits", "Sorter"),
    "page.suits 1": ("One: suits are ignored", "Én: sortene teller ikke"),
    "page.suits 2": ("Two: red and black", "To: rødt og svart"),
    "page.suits 4": ("Four suits", "Fire sorter"),
    "page.runs off": ("Runs taken off: {count}", "Hele rekker: {count}"),
    "page.spider first": (
        "Shuffle two decks together. Lay ten cards in a row, face down.",
        "Stokk to kortstokker sammen. Legg ti kort på rad, med baksiden opp.",
    ),
    "page.spider row": ("Lay one more face down on each column.", "Legg ett til med baksiden opp på hver kolonne."),
    "page.spider short": (
        "Lay one more face down on columns 1 to 4.",
        "Legg ett til med baksiden opp på kolonne 1 til 4.",
    ),
    "page.spider last": (
        "Lay one card face up on each column. The other 50 are the stock: put it above the columns.",
        "Legg ett kort med bildet opp på hver kolonne. De andre 50 er trekkbunken: legg den over kolonnene.",
    ),
    "page.spider rule 1": (
        "Build eight runs from king to ace, each in one suit. A complete run is taken off.",
        "Bygg åtte rekker fra konge til ess, hver i én sort. En hel rekke tas av.",
    ),
    "page.spider rule 2": (
        "A card goes on any card that is one higher, and any card may fill an empty column.",
        "Et kort legges på et hvilket som helst kort som er én høyere, og alle kort kan fylle en tom kolonne.",
    ),
    "page.spider rule 3": (
        "Only a falling run in one suit moves as one. A face-down card is turned when it is freed.",
        "Bare en fallende rekke i én sort flyttes samlet. Et skjult kort snus når det blir fritt.",
    ),
    "page.spider rule 4": (
        "When nothing more is to be gained, deal a card on each column. No column may be empty then.",
        "Når det ikke er mer å hente, legger du ut ett kort på hver kolonne. Da kan ingen kolonne være tom.",
    ),
    "no spider, but cards": (
        "No Spider was found in {source}: {count} cards lie face up. Show the whole table, with its ten columns.",
        "Fant ingen edderkopp i {source}: {count} kort ligger med bildesiden opp. Vis hele bordet, med alle ti "
        "kolonnene.",
    ),
    "problem.move spider": (
        "“{text}” is not a move: write it like 3:7D>5 or deal.",
        "«{text}» er ikke et trekk: skriv det som 3:7D>5 eller deal.",
    ),
    "problem.line spider": (
        "“{text}” is not understood: start with 1: to 10:, stock: or removed:, each once.",
        "Forstår ikke «{text}»: start med 1: til 10:, trekkbunke: eller fjernet:, hver én gang.",
    ),
    "problem.columns spider": (
        "The table has {text} columns: give all ten, the empty ones too.",
        "Bordet har {text} kolonner: oppgi alle ti, også de tomme.",
    ),
    "problem.extra_column spider": (
        "There is no column {text}: Spider has ten.",
        "Det finnes ingen kolonne {text}: edderkopp har ti.",
    ),
    "problem.twice spider": (
        "{text} is there too many times: correct one of them, or check --suits.",
        "{text} finnes for mange ganger: rett ett av dem, eller sjekk --suits.",
    ),
    "problem.too_many spider": (
        "The table has {text} cards, but two decks have 104: check the counts.",
        "Bordet har {text} kort, men to kortstokker har 104: sjekk antallene.",
    ),
    "problem.too_few spider": (
        "The table has {text} cards, which make no whole runs of 13: check that no card is left out.",
        "Bordet har {text} kort, og det blir ikke hele rekker på 13: sjekk at ingen kort mangler.",
    ),
    "foul.undo unnamed": (
        "By these rules a move cannot be put back. Make it again as you did.",
        "Med disse reglene kan du ikke angre et trekk. Gjør det igjen slik du gjorde.",
    ),
    "verdict.runs missing": (
        "Unfinished: only {runs} of the eight runs were seen. Fan all eight out side by side.",
        "Uferdig: bare {runs} av de åtte rekkene ble sett. Spre ut alle åtte ved siden av hverandre.",
    ),
    "verdict.beneath spider": (
        "The cards in the squared runs were not seen: fan the eight runs out to have them checked.",
        "Kortene i de samlede bunkene ble ikke sett: spre ut de åtte rekkene for å få dem sjekket.",
    ),
}
