"""Turning up the hidden cards, the way back for a second try, and cutting for a deal that can be won."""

PHRASES = {
    "page.turn up": ("Could it have been won?", "Kunne den gått opp?"),
    "turn up.columns": ("Show me the hidden cards.", "Vis meg de skjulte kortene."),
    "turn up.columns how": (
        "Slide each column's face-up cards well clear, towards you. Turn the pile beneath over as one, and fan it "
        "towards you.",
        "Skyv de åpne kortene i hver kolonne godt unna, mot deg. Snu bunken under samlet, og spre den mot deg.",
    ),
    "turn up.stock": ("Show me the stock.", "Vis meg trekkbunken."),
    "turn up.stock how": (
        "Turn it over onto the waste as one, and spread that in a row from left to right.",
        "Snu den samlet over på avkastbunken, og spre den på rad fra venstre mot høyre.",
    ),
    "turn up.showing": ("I see {count} of {whole}.", "Jeg ser {count} av {whole}."),
    "turn up.stock amiss": (
        "I need them in one row, in the order that I followed. If they lie as they did, I can only give an estimate: "
        "look back on the game.",
        "De må ligge på én rad, i den rekkefølgen jeg fulgte. Ligger de som de lå, kan jeg bare gi et anslag: "
        "se gjennom spillet.",
    ),
    "turn up.columns amiss": (
        "Keep each pile in one fan, apart from the others. From the left, they should hold {piles}.",
        "Hold hver bunke i én vifte, atskilt fra de andre. Fra venstre skal de ha {piles}.",
    ),
    # A second try
    "page.try again": ("Try again from here", "Prøv igjen herfra"),
    "page.try from the start": ("Try again from the start", "Prøv igjen fra starten"),
    "page.it is done": ("It lies as drawn", "Det ligger som tegnet"),
    "page.second try": ("second try", "andre forsøk"),
    "page.tries again": (
        "The cards lie as they did. This is your second try.",
        "Kortene ligger som før. Dette er andre forsøk.",
    ),
    "again.played": ("Do not repeat last time's move: {move}", "Ikke gjenta trekket fra sist: {move}"),
    "again.better": ("This keeps the win: {move}", "Dette holder seieren åpen: {move}"),
    "verdict.second try": ("It was a second try.", "Det var et andre forsøk."),
    "nothing to try again": (
        "There is no move to put back from there. Choose an earlier one.",
        "Det er ingen trekk å legge tilbake derfra. Velg et tidligere.",
    ),
    "back.step": (
        "Back to before move {number}: step {step} of {steps}.",
        "Tilbake til før trekk {number}: steg {step} av {steps}.",
    ),
    "back.as it ended": (
        "Lay the cards as they lay at the end, as in the drawing. Turn each pile that you have shown back as one.",
        "Legg kortene som de lå til slutt, slik tegningen viser. Snu hver bunke du har vist, samlet tilbake.",
    ),
    "back.amiss": ("That is not how it lay. {text}", "Slik lå det ikke. {text}"),
    "back.turn down": (
        "Turn the top card of column {column} face down.",
        "Snu det øverste kortet i kolonne {column} ned igjen.",
    ),
    "back.onto": ("Put {card} back on {other}.", "Legg {card} tilbake på {other}."),
    "back.onto run": (
        "Put {card} back on {other}, with the cards on it.",
        "Legg {card} tilbake på {other}, sammen med kortene oppå.",
    ),
    "back.column": ("Put {card} back in column {column}.", "Legg {card} tilbake i kolonne {column}."),
    "back.column run": (
        "Put {card} back in column {column}, with the cards on it.",
        "Legg {card} tilbake i kolonne {column}, sammen med kortene oppå.",
    ),
    "back.foundation": ("Put {card} back on its foundation.", "Legg {card} tilbake på grunnbunken."),
    "back.waste": ("Put {card} back on the waste.", "Legg {card} tilbake på avkastbunken."),
    "back.cell": ("Put {card} back in a cell.", "Legg {card} tilbake i en celle."),
    "back.turned": ("Put {card} back as the turned card.", "Legg {card} tilbake som snudd kort."),
    "back.place": (
        "Put {card} back in row {row}, as number {place} from the left.",
        "Legg {card} tilbake i rad {row}, som nummer {place} fra venstre.",
    ),
    "back.between": (
        "Move {card} back from column {source} to column {column}, with any cards on it.",
        "Flytt {card} tilbake fra kolonne {source} til kolonne {column}, med det som ligger oppå.",
    ),
    "back.whole run": (
        "Put the run that was taken off back in column {column}.",
        "Legg rekken som ble tatt av, tilbake i kolonne {column}.",
    ),
    "back.deal": (
        "Put each column's top card face down on the stock, from column 10 to column 1.",
        "Legg det øverste kortet i hver kolonne med baksiden opp på trekkbunken, fra kolonne 10 til kolonne 1.",
    ),
    "back.draw all": (
        "Turn all the drawn cards over, and put them on top of the stock.",
        "Snu alle kortene som er trukket, og legg dem oppå trekkbunken.",
    ),
    "back.draw back": (
        "Turn drawn cards back onto the stock, one at a time: {count} in all.",
        "Snu kort tilbake på trekkbunken, ett om gangen: {count} i alt.",
    ),
    "back.draw back to": (
        "Turn drawn cards back onto the stock, one at a time, until {card} is on top.",
        "Snu kort tilbake på trekkbunken, ett om gangen, til {card} ligger øverst.",
    ),
    "back.draw on": ("Draw one card at a time: {count} in all.", "Trekk ett kort om gangen: {count} i alt."),
    "back.draw on to": (
        "Draw one card at a time, until {card} is on top.",
        "Trekk ett kort om gangen, til {card} ligger øverst.",
    ),
    # A deal that can be won
    "page.winnable": ("A kabal that comes out", "En kabal som går opp"),
    "page.winnable about": ("I tell you where to cut", "Jeg sier hvor du skal ta av"),
    "page.veiled": ("Hidden, so that you do not see the cards", "Skjult, så du ikke ser kortene"),
    "cut.spread": (
        "Shuffle, and spread the deck face up without looking.",
        "Stokk kortene, og spre dem med bildet opp uten å se på dem.",
    ),
    "cut.spread how": (
        "Make three or four rows from left to right, the farthest first, with every corner showing.",
        "Lag tre eller fire rader fra venstre mot høyre, den borterste først, med alle hjørner synlige.",
    ),
    "cut.showing": ("I see {count} of {whole} cards.", "Jeg ser {count} av {whole} kort."),
    "cut.thinking": ("I have them all. One moment …", "Nå har jeg alle. Et øyeblikk …"),
    "cut.none": (
        "I found no cut that comes out. Shuffle, and spread the deck again.",
        "Jeg fant ingen måte å ta av på som går opp. Stokk, og spre kortene på nytt.",
    ),
    "cut.gather": (
        "Push each row together, stack them with the farthest at the bottom, and turn the deck over.",
        "Skyv hver rad sammen, legg dem oppå hverandre med den borterste nederst, og snu stokken.",
    ),
    "cut.nothing": ("Do not cut.", "Ikke ta av."),
    "cut.one": ("Move the top card to the bottom.", "Legg det øverste kortet underst."),
    "cut.some": (
        "Cut {count} cards from the top, and put them at the bottom in the same order.",
        "Ta av de {count} øverste kortene, og legg dem underst i samme rekkefølge.",
    ),
    "cut.deal": ("Deal row by row, from the left.", "Legg ut rad for rad, fra venstre."),
    "page.can be won": ("This kabal can come out.", "Denne kabalen kan gå opp."),
    "page.another deal": (
        "This is not the deal that I worked out, so I cannot promise that it comes out.",
        "Dette er ikke utlegget jeg regnet på, så jeg kan ikke love at den går opp.",
    ),
}
