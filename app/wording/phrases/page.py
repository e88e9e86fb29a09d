"""The page. Those named `page.` are sent to the browser."""

PHRASES = {
    "serving": ("Kabal is at {address}  Stop with Ctrl-C.", "Kabal er på {address}  Stopp med Ctrl-C."),
    "serving.phone": (
        "Scan the code with a phone on the same Wi-Fi, and go past its certificate warning: {address}",
        "Skann koden med en telefon på samme wifi, og gå forbi advarselen om sertifikatet: {address}",
    ),
    "aim.no table": ("Point the camera so that the whole table shows.", "Rett kameraet slik at hele bordet vises."),
    "aim.hands": ("Take your hands away for a moment.", "Ta bort hendene et øyeblikk."),
    "aim.dealing": (
        "Finish the deal: seven columns, each with its last card face up.",
        "Legg ferdig: sju kolonner, med det siste kortet i hver snudd opp.",
    ),
    "aim.which game": (
        "I cannot tell which game this is. Choose it.",
        "Jeg ser ikke hvilken kabal dette er. Velg den.",
    ),
    "aim.good": ("That looks good.", "Det ser bra ut."),
    "aim.gather": ("Gather the cards, and deal a new kabal.", "Samle kortene, og legg ut en ny kabal."),
    "demo": (
        "This is a demo: a drawn film, read as if it came from a camera.",
        "Dette er en demo: en tegnet film, som leses som om den kom fra et kamera.",
    ),
    "page.demo label": ("Demo: a drawn film", "Demo: en tegnet film"),
    "page.demo hurries": ("Demo: fast forward", "Demo: spoler fram"),
    "page.save clip": ("Save the last 30 s", "Lagre siste 30 s"),
    # Starting
    "page.title": ("Lay a kabal. I will keep an eye on it.", "Legg en kabal. Jeg følger med."),
    "page.lead": (
        "Use your own cards on any table. Kabal says when a move breaks the rules, and helps when you want it to.",
        "Bruk dine egne kort, på hvilket bord du vil. Kabal sier fra når et trekk bryter reglene, og hjelper deg "
        "når du vil.",
    ),
    "page.start": ("Start the camera", "Start kameraet"),
    "page.resume": ("Go on with the last game", "Fortsett forrige spill"),
    "page.photo": ("Use a photo", "Bruk et bilde"),
    "page.photo about": ("Get a hint, or check a finished kabal", "Få et tips, eller sjekk en ferdig kabal"),
    "page.demo": ("Watch the demo", "Se en demo"),
    "page.demo about": ("No cards needed", "Du trenger ikke kort"),
    "page.guide": ("Help me deal", "Hjelp meg å legge ut"),
    "page.guide about": ("One row at a time", "Én rad om gangen"),
    "page.private": (
        "The picture stays in your home, and is not stored.",
        "Bildet blir hjemme hos deg, og lagres ikke.",
    ),
    "page.which game": ("Which game?", "Hvilken kabal?"),
    "page.game any": ("As it lies", "Den som ligger der"),
    "page.game klondike": ("Klondike", "7-er kabal"),
    "page.change": ("Change", "Endre"),
    "page.phone": ("Use a phone as the camera", "Bruk en telefon som kamera"),
    "page.phone about": (
        "Scan the code with a phone on the same Wi-Fi. It warns that the connection is not private: choose to go "
        "on, and press “Start the camera” there.",
        "Skann koden med en telefon på samme wifi. Den advarer om at tilkoblingen ikke er privat: velg å gå "
        "videre, og trykk «Start kameraet» der.",
    ),
    "page.games": ("My games", "Mine spill"),
    "page.rules": ("Rules", "Regler"),
    "page.settings": ("Settings", "Innstillinger"),
    "page.close": ("Close", "Lukk"),
    "page.cancel": ("Cancel", "Avbryt"),
    "page.deal first": (
        "Shuffle. Lay seven cards in a row: the first face up, the others face down.",
        "Stokk kortene. Legg sju kort på rad: det første med bildet opp, de andre med baksiden opp.",
    ),
    "page.deal row": (
        "Lay a card face up on column {column}, and one face down on each column to its right.",
        "Legg et kort med bildet opp på kolonne {column}, og ett med baksiden opp på hver kolonne til høyre.",
    ),
    "page.deal last": (
        "Lay a card face up on column 7. The rest is the stock: put it face down above the columns.",
        "Legg et kort med bildet opp på kolonne 7. Resten er trekkbunken: legg den med baksiden opp over kolonnene.",
    ),
    "page.deal step": ("Step {step} of {steps}", "Steg {step} av {steps}"),
    "page.next": ("Next", "Neste"),
    "page.back": ("Back", "Tilbake"),
    "page.done": ("Done", "Ferdig"),
    "page.begin": ("Begin anyway", "Begynn likevel"),
    # Playing
    "page.looking": ("Looking at the table …", "Ser på bordet …"),
    "page.your move": ("Your move.", "Din tur."),
    "page.ask": ("Tap anywhere, or press H, for a hint.", "Trykk hvor som helst, eller på H, for å få et tips."),
    "page.hint": ("Hint", "Tips"),
    "page.dealing": ("The cards are being dealt …", "Kortene legges ut …"),
    "page.resumed": (
        "This is the table that you left, so that game goes on.",
        "Dette er bordet du forlot, så det spillet fortsetter.",
    ),
    "page.really new": ("Give up this game, and deal a new one?", "Vil du gi opp dette spillet, og legge ut et nytt?"),
    "page.swapped": (
        "The card that I had read as {really} is now taken for {card}. Tap it if that is wrong.",
        "Kortet jeg hadde lest som {really}, regnes nå som {card}. Trykk på det hvis det er feil.",
    ),
    "page.amiss": (
        "The cards cannot lie as they are drawn. Check those that are marked with a question mark.",
        "Kortene kan ikke ligge slik de er tegnet. Sjekk dem som er merket med spørsmålstegn.",
    ),
    "page.which unread": ("I cannot read this card. Which is it?", "Jeg får ikke lest dette kortet. Hvilket er det?"),
    "page.how many": (
        "How many cards lie face down in column {column}?",
        "Hvor mange kort ligger med baksiden opp i kolonne {column}?",
    ),
    "page.uncounted": ("face-down cards not counted", "skjulte kort er ikke talt"),
    "page.deal again": (
        "Gather the cards and deal again, or see whether it could have been won.",
        "Samle kortene og legg på nytt, eller se om den kunne gått opp.",
    ),
    "page.misread": ("The camera misread", "Kameraet leste feil"),
    "page.fair": ("Yes, it was fair", "Ja, det var riktig"),
    "page.slipped": ("No, I slipped", "Nei, det var feil"),
    "page.unanswered": ("Not answered yet: {text}", "Ikke besvart ennå: {text}"),
    "page.between games": ("Waiting for the next deal.", "Venter på at du legger ut på nytt."),
    "page.allow": ("Allow as a house rule", "Tillat som husregel"),
    "page.standing": ("A foul stands: {text}", "En feil er ikke rettet: {text}"),
    "page.look back": ("Look back on the game", "Se gjennom spillet"),
    "page.new": ("New game", "Nytt spill"),
    "page.stop": ("Finish", "Avslutt"),
    "page.film here": ("Use this camera", "Bruk dette kameraet"),
    "page.other photo": ("Another photo", "Et annet bilde"),
    "page.camera": ("Camera", "Kamera"),
    "page.picture": ("The camera's picture of the table", "Kameraets bilde av bordet"),
    "page.the picture": ("the picture", "bildet"),
    "page.drawing": ("The table as Kabal sees it", "Bordet slik Kabal ser det"),
    "page.tap to correct": ("Is a card or a count wrong? Tap it.", "Er et kort eller et antall feil? Trykk på det."),
    "page.column": ("Column {column}", "Kolonne {column}"),
    "page.face down": ("{count} face down", "{count} med baksiden opp"),
    "page.empty": ("empty", "tom"),
    "page.unsure": ("unsure", "usikker"),
    "page.foul": ("foul", "feil"),
    "page.which misread": ("Which card was misread?", "Hvilket kort ble lest feil?"),
    "page.none misread": ("None, but the move was legal", "Ingen, men trekket var lovlig"),
    "page.which really": ("I read {card}. Which card is it?", "Jeg leste {card}. Hvilket kort er det?"),
    "page.sound off": ("Tap anywhere to turn the sound on.", "Trykk hvor som helst for å slå på lyden."),
    "page.reading photo": ("Reading the picture …", "Leser bildet …"),
    # Trouble
    "page.lost": ("The picture is gone.", "Bildet er borte."),
    "page.lost phone": ("Wake the phone that films, and check the Wi-Fi.", "Vekk telefonen som filmer, og sjekk wifi."),
    "page.lost page": (
        "The page that films sends no picture. Open it again, or press “Use this camera”.",
        "Siden som filmer, sender ikke noe bilde. Åpne den igjen, eller trykk «Bruk dette kameraet».",
    ),
    "page.unplugged": (
        "The camera is unplugged or turned off. Connect it again, and the game goes on.",
        "Kameraet er koblet fra eller slått av. Koble det til igjen, så fortsetter spillet.",
    ),
    "page.in background": (
        "The browser has paused the camera. Bring the page that films to the front.",
        "Nettleseren har satt kameraet på pause. Hent fram siden som filmer.",
    ),
    "page.not sent": (
        "Kabal did not get that, so nothing was changed.",
        "Kabal fikk ikke beskjeden, så ingenting er endret.",
    ),
    "page.refused": (
        "Kabal may not use the camera. Allow it by the camera sign in the address bar, and try again.",
        "Kabal får ikke bruke kameraet. Tillat det ved kamerasymbolet i adressefeltet, og prøv igjen.",
    ),
    "page.no camera": (
        "No camera was found. Plug one in and try again, or use a photo.",
        "Fant ikke noe kamera. Koble til et og prøv igjen, eller bruk et bilde.",
    ),
    "page.camera busy": (
        "The camera does not answer. Close other programs that use it, and try again.",
        "Kameraet svarer ikke. Lukk andre programmer som bruker det, og prøv igjen.",
    ),
    "page.asking": (
        "Answer “Allow” when the browser asks for the camera.",
        "Svar «Tillat» når nettleseren spør om kameraet.",
    ),
    "page.gone": (
        "Kabal does not answer. Check the Wi-Fi, or start Kabal again on the computer. Your game is saved.",
        "Kabal svarer ikke. Sjekk wifi, eller start Kabal på nytt på datamaskinen. Spillet er lagret.",
    ),
    # Settings
    "page.hints": ("Hints", "Tips"),
    "page.hints always": ("Always", "Alltid"),
    "page.hints nudge": ("A nudge first", "Et vink først"),
    "page.hints ask": ("When I ask", "Når jeg spør"),
    "page.hints never": ("Never", "Aldri"),
    "page.speech": ("Speech and sound", "Tale og lyd"),
    "page.quiet here": ("Keep this device quiet", "Hold denne enheten stille"),
    "page.no voice": (
        "This device has no offline English voice, so the words are only shown.",
        "Denne enheten har ingen norsk stemme uten nett, så ordene blir bare vist.",
    ),
    "page.language": ("Language", "Språk"),
    "page.draw": ("Cards at a time", "Kort om gangen"),
    "page.draw 1": ("Draw one", "Trekk ett"),
    "page.draw 3": ("Draw three", "Trekk tre"),
    "page.passes": ("Passes through the stock", "Gjennomganger av trekkbunken"),
    "page.passes any": ("No limit", "Ubegrenset"),
    "page.passes none": ("no limit on passes", "ubegrenset med gjennomganger"),
    "page.passes one": ("one pass", "én gjennomgang"),
    "page.passes some": ("{count} passes", "{count} gjennomganger"),
    "page.house rules": ("House rules", "Husregler"),
    "page.take_back": ("A card may come back from a foundation", "Et kort kan tas tilbake fra en grunnbunke"),
    "page.undo": ("Moves may be put back", "Trekk kan angres"),
    "page.whole_runs": ("Only whole runs may move", "Bare hele rekker kan flyttes"),
    "page.table_first": ("Play on the table before drawing", "Spill på bordet før du trekker"),
    "page.build": ("Build the columns upward", "Bygg kolonnene oppover"),
    "page.next game": ("New rules hold from the next game.", "Nye regler gjelder fra neste spill."),
    "page.deck": ("An odd deck", "En uvanlig kortstokk"),
    "page.deck about": (
        "If your cards are often misread, lay each suit in a row from ace to king, with every corner showing.",
        "Hvis kortene ofte leses feil: legg hver sort på rad fra ess til konge, med alle hjørner synlige.",
    ),
    "page.deck known": (
        "Kabal knows {count} cards of your deck: {suits}.",
        "Kabal kjenner {count} kort fra kortstokken din: {suits}.",
    ),
    "page.same deck": (
        "The picture shows {count} cards. Are they from the deck that Kabal knows?",
        "Bildet viser {count} kort. Er de fra kortstokken som Kabal kjenner?",
    ),
    "page.add": ("Yes, add them", "Ja, legg dem til"),
    "page.replace": ("No, learn this deck instead", "Nei, lær denne i stedet"),
    "page.teach camera": ("Learn from the camera", "Lær fra kameraet"),
    "page.teach photo": ("Learn from a photo", "Lær fra et bilde"),
    "page.forget": ("Forget the deck", "Glem kortstokken"),
    # The rules
    "page.rule 1": (
        "The kabal comes out when all the cards lie on four foundations, one for each suit, from ace to king.",
        "Kabalen går opp når alle kortene ligger i fire grunnbunker, én for hver sort, fra ess til konge.",
    ),
    "page.rule 2": (
        "In the columns, a card goes on one that is one higher and of the other colour: a red 8 on a black 9. A "
        "run moves as one.",
        "I kolonnene legges et kort på et som er én høyere og har motsatt farge: rød 8 på svart 9. En rekke "
        "flyttes samlet.",
    ),
    "page.rule 2 up": (
        "In the columns, a card goes on one that is one lower and of the other colour: a red 9 on a black 8. A "
        "run moves as one.",
        "I kolonnene legges et kort på et som er én lavere og har motsatt farge: rød 9 på svart 8. En rekke "
        "flyttes samlet.",
    ),
    "page.in force": ("In this game", "I dette spillet"),
    "page.no undo": ("Moves may not be put back", "Trekk kan ikke angres"),
    "page.rule 3": (
        "Turn a face-down card as soon as it is free. Only a king may fill an empty column.",
        "Snu et skjult kort så snart det er fritt. Bare en konge kan fylle en tom kolonne.",
    ),
    "page.rule 4": (
        "Draw from the stock onto the waste. Only the top card plays. When the stock is empty, turn the waste "
        "over without shuffling.",
        "Trekk fra trekkbunken til avkastbunken. Bare det øverste kortet kan spilles. Når trekkbunken er tom, "
        "snur du avkastbunken uten å stokke.",
    ),
    "page.rule 5": (
        "Uncover cards when you can. Before you empty a column, know which king will take it. Do not build the "
        "foundations blindly.",
        "Snu kort når du kan. Før du tømmer en kolonne, bør du vite hvilken konge som skal dit. Ikke bygg "
        "grunnbunkene i blinde.",
    ),
    # Past games
    "page.no games": (
        "No games yet. Each one is saved here as you play.",
        "Ingen spill ennå. Hvert spill lagres her mens du spiller.",
    ),
    "page.played": ("Played", "Spilt"),
    "page.wins": ("Won", "Vunnet"),
    "page.streak": ("Wins in a row", "Seire på rad"),
    "page.best streak": ("Most in a row", "Flest på rad"),
    "page.best time": ("Best time", "Beste tid"),
    "page.outcome won": ("Came out", "Gikk opp"),
    "page.outcome stuck": ("Stuck", "Sto fast"),
    "page.outcome unfinished": ("Unfinished", "Uferdig"),
    "page.outcome broken": ("Foul", "Ugyldig"),
    "page.outcome damaged": ("Damaged", "Skadet"),
    "page.moves": ("{count} moves", "{count} trekk"),
    "page.one move": ("1 move", "1 trekk"),
    "page.move": ("Move {number}", "Trekk {number}"),
    "page.more": ("Show more", "Vis flere"),
    "page.chance": ("Chance of winning", "Vinnersjanse"),
    "page.lost here": ("Lost here", "Tapt her"),
    "page.show move": ("Show that move", "Vis det trekket"),
    "page.reviewing": ("Working out whether it could have been won …", "Regner ut om den kunne gått opp …"),
    "page.hidden": (
        "Turned the last cards? Type them by column, bottom first.",
        "Har du snudd de siste kortene? Skriv dem inn per kolonne, nedenfra.",
    ),
    "page.hidden example": ("5: 9♦ 2♣ / 7: king of hearts", "5: ruter 9, kløver 2 / 7: hjerter konge"),
    "page.check": ("Check", "Sjekk"),
    "page.go on": ("Go on with this game", "Fortsett dette spillet"),
    "page.export": ("Save a copy", "Lagre en kopi"),
    "page.delete": ("Delete", "Slett"),
    "page.really delete in play": (
        "This game is being played now. End it, and delete it for good?",
        "Dette spillet pågår nå. Vil du avslutte det og slette det for godt?",
    ),
    "page.deleted in play": ("The game that was being played has been deleted.", "Spillet som pågikk, er slettet."),
    "page.really delete": ("Delete this game for good?", "Vil du slette dette spillet for godt?"),
}
