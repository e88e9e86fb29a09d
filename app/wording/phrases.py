"""Every sentence for the player, as (English, Norwegian)."""

PHRASES: dict[str, tuple[str, str]] = {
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
    # Moves to make, and moves made
    "do.draw": ("Draw from the stock.", "Trekk fra trekkbunken."),
    "do.draw or redeal": (
        "Draw from the stock, or turn the waste over if the stock is empty.",
        "Trekk fra trekkbunken, eller snu avkastbunken hvis trekkbunken er tom.",
    ),
    "do.redeal": ("Turn the waste over into a new stock.", "Snu avkastbunken til en ny trekkbunke."),
    "do.foundation": ("Put {card} on its foundation.", "Legg {card} på grunnbunken."),
    "do.onto": ("Put {card} on {other}.", "Legg {card} på {other}."),
    "do.column": ("Put {card} in column {column}.", "Legg {card} i kolonne {column}."),
    "did.draw": ("Drew from the stock.", "Trakk fra trekkbunken."),
    "did.draw card": ("Drew {card}.", "Trakk {card}."),
    "did.redeal": ("The waste was turned over.", "Avkastbunken ble snudd."),
    "did.foundation": ("{card} to its foundation.", "{card} til grunnbunken."),
    "did.column": ("{card} to column {column}.", "{card} til kolonne {column}."),
    # Reasons for hints
    "reason.safe": ("No other card needs it any more.", "Ingen andre kort trenger det lenger."),
    "reason.uncovers": ("That uncovers a card.", "Da får du snudd et kort."),
    "reason.may uncover": (
        "That uncovers a card, if one lies beneath.",
        "Da får du snudd et kort, hvis det ligger et under.",
    ),
    "reason.from_waste": ("That brings one more card into play.", "Da får du ett kort til i spill."),
    "reason.draw_to_reach": ("{card} is coming, and it can be played.", "{card} kommer, og det kan spilles."),
    "reason.draw_to_see": (
        "There may be a better card among those not yet seen.",
        "Det kan ligge et bedre kort blant dem som ikke er sett ennå.",
    ),
    "reason.room_for_king": ("That empties a column for {card}.", "Da blir en kolonne ledig for {card}."),
    "reason.prepares": ("That makes way for {card}.", "Det åpner for {card}."),
    "reason.prepares draw": ("After that you may draw again.", "Etterpå kan du trekke igjen."),
    "reason.nothing_better": (
        "Nothing is gained by keeping it back now.",
        "Det er ikke noe å vinne på å holde det igjen nå.",
    ),
    "reason.unknown_card": (
        "A card must be turned or shown better before there is more to say.",
        "Et kort må snus eller vises bedre før det er mer å si.",
    ),
    "reason.stuck": ("No useful move is left.", "Det er ingen nyttige trekk igjen."),
    "reason.won": ("The kabal has come out!", "Kabalen gikk opp!"),
    "hint": ("Hint: {text}", "Tips: {text}"),
    "hint.check": ("Check that this really is {card}.", "Sjekk at det virkelig er {card}."),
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
        "{card} cannot start a column: only a king may, where no card is left. Put it back.",
        "{card} kan ikke starte en kolonne: det kan bare en konge, der det er tomt. Legg det tilbake.",
    ),
    "foul.foundation": (
        "{card} cannot follow {other}: a foundation rises one by one in one suit. Take it off again.",
        "{card} kan ikke følge {other}: en grunnbunke stiger én og én i samme sort. Ta det av igjen.",
    ),
    "foul.foundation alone": (
        "{card} cannot start a foundation: only an ace may. Take it off again.",
        "{card} kan ikke starte en grunnbunke: det kan bare et ess. Ta det av igjen.",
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
        "Cards are drawn in order, and the waste is turned only when the stock is empty. Put them back.",
        "Kortene trekkes i rekkefølge, og avkastbunken snus først når trekkbunken er tom. Legg dem tilbake.",
    ),
    "foul.passes": (
        "That was one pass too many through the stock. Turn the cards back onto the waste.",
        "Det var én gjennomgang for mye av trekkbunken. Snu kortene tilbake på avkastbunken.",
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
    # Events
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
    "signal.lost": ("The picture is gone. Trying to get it back.", "Bildet er borte. Prøver å få det tilbake."),
    "signal.back": ("The picture is back.", "Bildet er tilbake."),
    "watching": ("Looking for a table. Stop with Ctrl-C.", "Ser etter et bord. Stopp med Ctrl-C."),
    "saved": ("The game is saved as {path}", "Spillet lagres som {path}"),
    "not saved": (
        "The game cannot be saved in {path}: free some space, or set KABAL_HOME to another folder.",
        "Spillet kan ikke lagres i {path}: frigjør plass, eller sett KABAL_HOME til en annen mappe.",
    ),
    # Verdicts
    "verdict.verified": (
        "Verified: the kabal came out, and all {moves} moves from the deal were legal.",
        "Godkjent: kabalen gikk opp, og alle de {moves} trekkene fra starten var lovlige.",
    ),
    "verdict.finished": ("Finished: the table shows a won game.", "Ferdig: bordet viser en kabal som gikk opp."),
    "verdict.broken": ("Broken: a foul stands.", "Ugyldig: en feil er ikke rettet."),
    "verdict.unfinished": (
        "Unfinished: {built} of the 52 cards are on the foundations.",
        "Uferdig: {built} av de 52 kortene ligger på grunnbunkene.",
    ),
    "verdict.beneath": (
        "The cards beneath the kings were not seen: fan the four piles out to have them checked.",
        "Kortene under kongene ble ikke sett: spre ut de fire bunkene for å få dem sjekket.",
    ),
    "verdict.some unseen": ("Not seen: {cards}.", "Ikke sett: {cards}."),
    "verdict.all seen": (
        "All 52 cards lie in order, but the moves were not seen.",
        "Alle de 52 kortene ligger riktig, men trekkene ble ikke sett.",
    ),
    "verdict.no deal": ("The game was not seen from the deal.", "Spillet ble ikke sett fra starten."),
    "verdict.gaps": (
        "Some play was not seen, after move {moves}.",
        "Noe av spillet ble ikke sett, etter trekk {moves}.",
    ),
    "verdict.foul at": ("Move {number}: {text}", "Trekk {number}: {text}"),
    "verdict.mended": ("A foul at move {number} was put right.", "En feil i trekk {number} ble rettet."),
    "verdict.missing": ("Missing: {cards}.", "Mangler: {cards}."),
    "verdict.misplaced": ("Misplaced: {cards}.", "Ligger feil: {cards}."),
    # Readings
    "reading": ("Reading", "Leser"),
    "sure": ("Sure of every card.", "Sikker på alle kortene."),
    "unsure": ("Not sure of the whole table.", "Ikke sikker på hele bordet."),
    "doubt": ("Unsure of {card} ({chance:.0%}).", "Usikker på {card} ({chance:.0%})."),
    "doubt.unnamed": ("One card cannot be read.", "Ett kort kan ikke leses."),
    "doubt.else": ("It may be {card} ({chance:.0%}).", "Det kan være {card} ({chance:.0%})."),
    "flaw.far": ("The cards are small: move the camera closer.", "Kortene er små: flytt kameraet nærmere."),
    "flaw.blurred": (
        "The picture is blurred: hold the camera still, and wipe the lens.",
        "Bildet er uskarpt: hold kameraet stille, og tørk av linsen.",
    ),
    "flaw.dark": ("The picture is dark: turn on more light.", "Bildet er mørkt: slå på mer lys."),
    "flaw.glare": (
        "There is glare on the cards: move the lamp or the camera aside.",
        "Det er gjenskinn i kortene: flytt lampen eller kameraet til siden.",
    ),
    "flaw.cut_off": (
        "A column may be cut off: aim so that the whole table shows.",
        "En kolonne kan være utenfor bildet: sikt slik at hele bordet vises.",
    ),
    "flaw.unclear_piles": (
        "It is hard to tell the piles apart: line the columns up, and take loose cards away.",
        "Det er vanskelig å skille bunkene: legg kolonnene på linje, og ta bort løse kort.",
    ),
    "learned": ("Learned {count} cards of this deck.", "Lærte {count} kort fra denne kortstokken."),
    "forgotten": ("The learned deck is forgotten.", "Den innlærte kortstokken er glemt."),
    "doctor.models": ("The models are in order.", "Modellene er i orden."),
    "doctor.camera": ("Camera {number}: {width} × {height}", "Kamera {number}: {width} × {height}"),
    "doctor.no cameras": (
        "No camera was found: plug one in, and allow this program to use it.",
        "Fant ikke noe kamera: koble til et, og gi programmet lov til å bruke det.",
    ),
    # Bad input: the cause and the cure
    "trouble.missing": ("{source} does not exist: check the name.", "{source} finnes ikke: sjekk navnet."),
    "trouble.unreadable": (
        "{source} cannot be opened: check that you may read it.",
        "{source} kan ikke åpnes: sjekk at du har lov til å lese den.",
    ),
    "trouble.no_picture": (
        "{source} is not a picture: give a JPEG, PNG or WebP file.",
        "{source} er ikke et bilde: bruk en JPEG-, PNG- eller WebP-fil.",
    ),
    "trouble.no_video": (
        "{source} is neither a picture nor a video: give a photo, a folder of photos, or an MP4, MOV or WebM file.",
        "{source} er verken bilde eller video: bruk et foto, en mappe med foto eller en MP4-, MOV- eller WebM-fil.",
    ),
    "trouble.no_photos": (
        "{source} holds no photos: give a folder of JPEG, PNG or WebP files.",
        "{source} inneholder ingen foto: bruk en mappe med JPEG-, PNG- eller WebP-filer.",
    ),
    "trouble.no_camera": (
        "Camera {source} does not answer: plug it in and allow access, or list the cameras with `kabal doctor`.",
        "Kamera {source} svarer ikke: koble det til og gi tilgang, eller se kameraene med `kabal doctor`.",
    ),
    "trouble.no_stream": (
        "{source} gives no video: check the address, and that the stream is on.",
        "{source} gir ingen video: sjekk adressen, og at strømmen er på.",
    ),
    "no table": (
        "No kabal was found in {source}: show the whole table, in good light.",
        "Fant ingen kabal i {source}: vis hele bordet, i godt lys.",
    ),
    "no deck": (
        "No whole suit was found in {source}: lay each suit in a row from ace to king, with every corner showing.",
        "Fant ingen hel sort i {source}: legg hver sort på rad fra ess til konge, med alle hjørner synlige.",
    ),
    "no photo given": (
        "Give one or more photos of the deck, or --forget.",
        "Oppgi ett eller flere foto av kortstokken, eller --forget.",
    ),
    "damaged model": (
        "The {name} model is missing or damaged: install Kabal again.",
        "Modellen {name} mangler eller er skadet: installer Kabal på nytt.",
    ),
    "damaged game": (
        "{source} is not a saved game that can be opened: give a file that `kabal watch` wrote.",
        "{source} er ikke et lagret spill som kan åpnes: bruk en fil som `kabal watch` har skrevet.",
    ),
    "damaged deck": (
        "The learned deck in {source} is damaged: run `kabal learn --forget`, and teach it again.",
        "Den innlærte kortstokken i {source} er skadet: kjør `kabal learn --forget`, og lær den på nytt.",
    ),
    "newer file": (
        "{source} was saved by a newer Kabal: upgrade to open it.",
        "{source} er lagret av en nyere Kabal: oppgrader for å åpne den.",
    ),
    "no saved game": (
        "There is no saved game to resume: leave out --resume.",
        "Det er ikke noe lagret spill å fortsette: dropp --resume.",
    ),
    "not a table": (
        "{source} is not a photo, a table or a saved game: give one of those.",
        "{source} er verken et foto, et bord eller et lagret spill: bruk en av delene.",
    ),
    "cannot write": (
        "Nothing can be written to {source}: choose another folder, or free some space.",
        "Kan ikke skrive til {source}: velg en annen mappe, eller frigjør plass.",
    ),
    "problem.card": (
        "“{text}” is not a card: write it like 10H, 10♥ or ten of hearts.",
        "«{text}» er ikke et kort: skriv det som 10H, 10♥ eller hjerter 10.",
    ),
    "problem.move": (
        "“{text}” is not a move: write it like 7D>3, AS>F, draw or redeal.",
        "«{text}» er ikke et trekk: skriv det som 7D>3, AS>F, draw eller redeal.",
    ),
    "problem.line": (
        "“{text}” is not understood: start with 1: to 7:, foundations:, waste:, stock: or pass:, each once.",
        "Forstår ikke «{text}»: start med 1: til 7:, grunnbunker:, avkastbunke:, trekkbunke: eller "
        "gjennomgang:, hver én gang.",
    ),
    "problem.field": (
        "The table's “{text}” is missing or malformed: see `kabal hint --help`.",
        "Bordets «{text}» mangler eller er feil skrevet: se `kabal hint --help`.",
    ),
    "problem.columns": (
        "The table has {text} columns: give all seven, the empty ones too.",
        "Bordet har {text} kolonner: oppgi alle sju, også de tomme.",
    ),
    "problem.twice": (
        "{text} is there twice, counting the cards under the foundations' tops: correct one of them.",
        "{text} finnes to ganger, medregnet kortene under toppen av grunnbunkene: rett ett av dem.",
    ),
    "problem.too_many": (
        "The table has {text} cards, but a deck has 52: check the counts.",
        "Bordet har {text} kort, men en kortstokk har 52: sjekk antallene.",
    ),
    "problem.setting": (
        "“{text}” is not a possible rule: see `kabal --help`.",
        "«{text}» er ikke en mulig regel: se `kabal --help`.",
    ),
}
