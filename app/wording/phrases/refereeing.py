"""Fouls, events and verdicts."""

PHRASES = {
    # Fouls: the cards, the rule and the way back
    "foul.colour": (
        "{card} cannot lie on {other}: red goes on black, and black on red. Put it back.",
        "{card} kan ikke ligge på {other}: rødt skal på svart, og svart på rødt. Legg det tilbake.",
    ),
    "foul.rank": (
        "{card} cannot lie on {other}: a card must be {step} than the one beneath. Put it back.",
        "{card} kan ikke ligge på {other}: et kort må være {step} enn det under. Legg det tilbake.",
    ),
    "foul.king": (
        "{card} cannot start a column: only a king may, where one of the seven is empty. Put it back.",
        "{card} kan ikke starte en kolonne: det kan bare en konge, der en av de sju er tom. Legg det tilbake.",
    ),
    "foul.foundation": (
        "{card} cannot follow {other}: a foundation rises one by one in one suit. Take it off again.",
        "{card} kan ikke følge {other}: en grunnbunke stiger én og én i samme sort. Ta det av igjen.",
    ),
    "foul.foundation alone": (
        "{card} cannot start a foundation: only an ace may. Take it off again.",
        "{card} kan ikke starte en grunnbunke: det kan bare et ess. Ta det av igjen.",
    ),
    "foul.foundation elsewhere": (
        "{card} lies on a foundation, but {other} lies elsewhere, and must be built before it.",
        "{card} ligger på en grunnbunke, men {other} ligger et annet sted, og må legges opp først.",
    ),
    "foul.buried": (
        "{card} lay under {other}, and only the top card is free. Put it back.",
        "{card} lå under {other}, og bare det øverste kortet er fritt. Legg det tilbake.",
    ),
    "foul.buried alone": (
        "{card} was not free to be played. Put it back.",
        "{card} var ikke fritt til å spilles. Legg det tilbake.",
    ),
    "foul.run": (
        "{card} does not fit on {other}, so they cannot move as a run. Put them back.",
        "{card} passer ikke på {other}, så de kan ikke flyttes som en rekke. Legg dem tilbake.",
    ),
    "foul.run alone": (
        "{card} is part of a run, and by these rules the whole run moves together. Put it back.",
        "{card} er del av en rekke, og med disse reglene flyttes hele rekken samlet. Legg det tilbake.",
    ),
    "foul.draw": (
        "{card} did not come from the stock in its turn. Put it back.",
        "{card} kom ikke fra trekkbunken i tur og orden. Legg det tilbake.",
    ),
    "foul.draw unnamed": (
        "Cards are drawn in order, and the waste is turned only when the stock is empty. Put them back.",
        "Kortene trekkes i rekkefølge, og avkastbunken snus først når trekkbunken er tom. Legg dem tilbake.",
    ),
    "foul.passes": (
        "That was one pass too many through the stock. Turn the cards back onto the waste.",
        "Det var én gjennomgang for mye av trekkbunken. Snu kortene tilbake på avkastbunken.",
    ),
    "foul.passes limited": (
        "That was one pass too many through the stock: the limit is {limit}. Turn the cards back onto the waste. "
        "The limit is set with --passes.",
        "Det var én gjennomgang for mye av trekkbunken: grensen er {limit}. Snu kortene tilbake på avkastbunken. "
        "Grensen velges med --passes.",
    ),
    "foul.take-back": (
        "By these rules {card} must stay on its foundation. Put it back.",
        "Med disse reglene må {card} bli liggende på grunnbunken. Legg det tilbake.",
    ),
    "foul.undo": (
        "By these rules a move cannot be put back. Play {card} again as you did.",
        "Med disse reglene kan du ikke angre et trekk. Spill {card} igjen slik du gjorde.",
    ),
    "foul.table-first": (
        "By these rules {card} must be played before you draw. Play it now.",
        "Med disse reglene må {card} spilles før du trekker. Spill det nå.",
    ),
    "foul.peek": (
        "{card} was turned while it was still covered. Turn it face down again.",
        "{card} ble snudd mens det ennå var dekket. Snu det ned igjen.",
    ),
    "foul.deal": (
        "The deal should be seven columns, of one to seven cards. Count them and mend it.",
        "Det skal legges ut sju kolonner, med ett til sju kort. Tell over og rett det opp.",
    ),
    "foul.duplicate": (
        "{card} is on the table twice. Take one away, and check the deck.",
        "{card} ligger på bordet to ganger. Ta bort det ene, og sjekk kortstokken.",
    ),
    # Questions, to which yes means that the play was fair
    "ask.foundation": (
        "Does {card} lie on the card just below it in its suit? I did not see that one go there.",
        "Ligger {card} på kortet rett under i samme sort? Jeg så ikke det bli lagt dit.",
    ),
    "ask.buried": (
        "Was {card} free when you took it? I did not see where it came from.",
        "Var {card} fritt da du tok det? Jeg så ikke hvor det kom fra.",
    ),
    "ask.buried alone": (
        "A column ran out of cards too soon. Was every card taken from the top?",
        "En kolonne gikk tom for tidlig. Ble alle kortene tatt fra toppen?",
    ),
    "ask.draw": ("Did {card} come up in its turn from the stock?", "Kom {card} i riktig rekkefølge fra trekkbunken?"),
    "ask.undo": (
        "Are you only holding {card}? By these rules it cannot be put back.",
        "Holder du bare {card} i hånden? Med disse reglene kan det ikke legges tilbake.",
    ),
    "ask.passes alone": ("Is this still the last pass through the stock?", "Er dette fortsatt siste gjennomgang?"),
    "ask.table-first": ("Did you draw before {card} could be played?", "Trakk du før {card} kunne spilles?"),
    "ask.peek": ("Was {card} free when you turned it?", "Var {card} fritt da du snudde det?"),
    "ask.deal alone": (
        "A column seems to have the wrong number of cards. Were they dealt one to seven?",
        "En kolonne ser ut til å ha feil antall kort. Ble de lagt ut med ett til sju?",
    ),
    "ask.duplicate": (
        "I seem to have seen {card} twice. Is there only one of it?",
        "Jeg synes jeg har sett {card} to ganger. Finnes det bare ett av det?",
    ),
    "ask.card": (
        "Does {card} fit where it lies? I cannot see it well.",
        "Passer {card} der det ligger? Jeg ser det dårlig.",
    ),
    "ask.any": ("Was that play by the rules? I could not see it well.", "Var det etter reglene? Jeg så det dårlig."),
    # Events
    "event.honest": ("Thank you. Play on.", "Takk. Spill videre."),
    "event.slipped": ("Thank you for saying so.", "Takk for at du sier fra."),
    "event.undo draw": ("The draw was put back on the stock.", "Det du trakk, ble lagt tilbake på trekkbunken."),
    "event.cleared": ("That was no foul: the game is over.", "Det var ingen feil: spillet er over."),
    "event.certain": (
        "The rest would have come out. It counts as won.",
        "Resten ville gått opp. Kabalen regnes som vunnet.",
    ),
    "did.draw": ("Drew from the stock.", "Trakk fra trekkbunken."),
    "did.draw card": ("Drew {card}.", "Trakk {card}."),
    "did.redeal": ("The waste was turned over.", "Avkastbunken ble snudd."),
    "did.foundation": ("{card} to its foundation.", "{card} til grunnbunken."),
    "did.column": ("{card} to column {column}.", "{card} til kolonne {column}."),
    "event.table": ("This is the table as I see it.", "Slik ser jeg bordet."),
    "event.mended": ("That is put right.", "Nå er det rettet opp."),
    "event.undo": ("{card} was put back.", "{card} ble lagt tilbake."),
    "event.gap": (
        "I lost the thread, and carry on from what lies there.",
        "Jeg mistet tråden, og fortsetter fra det som ligger der.",
    ),
    "event.turned": ("A new card shows.", "Et nytt kort vises."),
    "event.correction": ("I have corrected my picture of the table.", "Jeg har rettet bildet mitt av bordet."),
    "event.reminder": ("The card in column {column} can be turned.", "Kortet i kolonne {column} kan snus."),
    "event.stuck": ("The kabal is stuck: no useful move is left.", "Kabalen står fast: ingen nyttige trekk er igjen."),
    "event.won": ("The kabal has come out!", "Kabalen gikk opp!"),
    "event.won with a foul": (
        "All the cards are up, but a foul stands.",
        "Alle kortene er lagt opp, men en feil er ikke rettet.",
    ),
    "signal.lost": ("The picture is gone. Trying to get it back.", "Bildet er borte. Prøver å få det tilbake."),
    "signal.back": ("The picture is back.", "Bildet er tilbake."),
    "watching": ("Looking for a table. Stop with Ctrl-C.", "Ser etter et bord. Stopp med Ctrl-C."),
    "saved": ("The game is saved as {path}", "Spillet lagres som {path}"),
    "not saved": (
        "The game cannot be saved in {path}: free some space, or set KABAL_HOME to another folder.",
        "Spillet kan ikke lagres i {path}: frigjør plass, eller sett KABAL_HOME til en annen mappe.",
    ),
    "event.retracted": ("Sorry, my mistake. Play on.", "Beklager, min feil. Spill videre."),
    "event.allowed": ("That is now a house rule.", "Det er nå en husregel."),
    # Verdicts
    "verdict.verified": (
        "Verified: the kabal came out, and all {moves} moves from the deal were legal.",
        "Godkjent: kabalen gikk opp, og alle de {moves} trekkene fra starten var lovlige.",
    ),
    "verdict.finished": ("Finished: the table shows a won game.", "Ferdig: bordet viser en kabal som gikk opp."),
    "verdict.broken": ("Broken: a foul stands.", "Ugyldig: en feil er ikke rettet."),
    "verdict.unfinished": (
        "Unfinished: {built} of the 52 cards on the foundations.",
        "Uferdig: {built} av de 52 kortene ligger på grunnbunkene.",
    ),
    "verdict.stuck": (
        "The kabal did not come out: it stuck with {built} of the 52 cards on the foundations.",
        "Kabalen gikk ikke opp: den sto fast med {built} av de 52 kortene på grunnbunkene.",
    ),
    "verdict.cards left": (
        "Unfinished: the four kings are on the foundations, but other cards are still on the table.",
        "Uferdig: de fire kongene ligger på grunnbunkene, men det er fortsatt andre kort på bordet.",
    ),
    "verdict.beneath": (
        "The cards beneath the kings were not seen: fan the four piles out to have them checked.",
        "Kortene under kongene ble ikke sett: spre ut de fire bunkene for å få dem sjekket.",
    ),
    "verdict.some unseen": (
        "Not seen: {cards}. Fan the piles out until every card shows, to have all checked.",
        "Ikke sett: {cards}. Spre ut bunkene til hvert kort vises, så blir alle sjekket.",
    ),
    "verdict.all seen": (
        "All 52 cards lie in order, but the moves were not seen.",
        "Alle de 52 kortene ligger riktig, men trekkene ble ikke sett.",
    ),
    "verdict.no deal": ("The game was not seen from the deal.", "Spillet ble ikke sett fra starten."),
    "verdict.gaps": (
        "Some play was not seen, after move {moves}.",
        "Noe av spillet ble ikke sett, etter trekk {moves}.",
    ),
    "verdict.swept": (
        "The cards were cleared away once the win was certain.",
        "Kortene ble ryddet bort da det var sikkert at kabalen gikk opp.",
    ),
    "verdict.no proof": (
        "No legal game from the deal fits all that was seen.",
        "Ingen lovlig gang fra starten passer med alt som ble sett.",
    ),
    "verdict.asked": ("Not answered, at move {number}: {text}", "Ikke besvart, i trekk {number}: {text}"),
    "verdict.answered": (
        "A question at move {number} was answered: the play was fair.",
        "Et spørsmål i trekk {number} ble besvart: spillet var riktig.",
    ),
    "verdict.foul at": ("Move {number}: {text}", "Trekk {number}: {text}"),
    "verdict.mended": ("A foul at move {number} was put right.", "En feil i trekk {number} ble rettet."),
    "verdict.missing": ("Missing: {cards}.", "Mangler: {cards}."),
    "verdict.misplaced": ("Misplaced: {cards}.", "Ligger feil: {cards}."),
    "verdict.house rules": (
        "What would have been a foul was allowed as a house rule.",
        "Noe som ellers ville vært en feil, ble tillatt som husregel.",
    ),
}
