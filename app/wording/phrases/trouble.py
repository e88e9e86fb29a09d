"""Bad input: the cause and the cure."""

PHRASES = {
    "trouble.missing": ("{source} does not exist: check the name.", "{source} finnes ikke: sjekk navnet."),
    "trouble.unreadable": (
        "{source} cannot be opened: check that you may read it.",
        "{source} kan ikke åpnes: sjekk at du har lov til å lese den.",
    ),
    "trouble.no_picture": (
        "{source} is not a picture: give a JPEG, HEIC, AVIF, PNG or WebP file.",
        "{source} er ikke et bilde: bruk en JPEG-, HEIC-, AVIF-, PNG- eller WebP-fil.",
    ),
    "trouble.damaged": (
        "{source} is damaged or cut short: copy it again.",
        "{source} er skadet eller ufullstendig: kopier den på nytt.",
    ),
    "trouble.no_video": (
        "{source} is neither a picture nor a video: give a photo, a folder of photos, or an MP4, MOV or WebM file.",
        "{source} er verken bilde eller video: bruk et foto, en mappe med foto eller en MP4-, MOV- eller WebM-fil.",
    ),
    "trouble.no_photos": (
        "{source} holds no photos: give a folder of JPEG, HEIC, AVIF, PNG or WebP files.",
        "{source} inneholder ingen foto: bruk en mappe med JPEG-, HEIC-, AVIF-, PNG- eller WebP-filer.",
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
    "no table, poor view": (
        "No kabal could be read in {source}. {flaw}",
        "Fikk ikke lest noen kabal i {source}. {flaw}",
    ),
    "no klondike, but cards": (
        "No kabal was found in {source}: {count} cards lie face up, but not as in Klondike. Show the whole "
        "table, with its seven columns side by side, and take other cards away.",
        "Fant ingen kabal i {source}: {count} kort ligger med bildesiden opp, men ikke som i 7-er kabal. "
        "Vis hele bordet, med de sju kolonnene side om side, og ta bort andre kort.",
    ),
    "no klondike, but a deck": (
        "No kabal was found in {source}: {count} cards lie face up. If it is finished, lay the four suits apart. If "
        "not, show the whole table, with its columns side by side.",
        "Fant ingen kabal i {source}: {count} kort ligger med bildesiden opp. Er den ferdig, så legg de fire sortene "
        "hver for seg. Ellers: vis hele bordet, med kolonnene side om side.",
    ),
    "no deck": (
        "No whole suit was found in {source}: lay each suit in a row from ace to king, with every corner showing.",
        "Fant ingen hel sort i {source}: legg hver sort på rad fra ess til konge, med alle hjørner synlige.",
    ),
    "no photo given": (
        "Give one or more photos of the deck, or --forget.",
        "Oppgi ett eller flere foto av kortstokken, eller --forget.",
    ),
    "no runtime": (
        "Windows lacks a part that Kabal needs: install “Microsoft Visual C++ Redistributable” from Microsoft.",
        "Windows mangler en del som Kabal trenger: installer «Microsoft Visual C++ Redistributable» fra Microsoft.",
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
        "There is no saved game yet: play one first, without --resume.",
        "Det er ikke noe lagret spill ennå: spill et først, uten --resume.",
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
    "problem.rows_left": (
        "The stock has {text} cards, but it is dealt ten at a time: give 0, 10, 20, 30, 40 or 50.",
        "Trekkbunken har {text} kort, men det legges ut ti om gangen: oppgi 0, 10, 20, 30, 40 eller 50.",
    ),
    "problem.deal_number": (
        "There is no deal {text}: give a number from 1 to 2147483647.",
        "Det finnes ingen utlegging nummer {text}: oppgi et tall fra 1 til 2147483647.",
    ),
    "problem.pass": (
        "The table is on pass {text}, which the rules do not allow: correct it, or raise --passes.",
        "Bordet er på gjennomgang {text}, og det tillater ikke reglene: rett det, eller øk --passes.",
    ),
    "problem.ambiguous": (
        "“{text}” is ambiguous, as K may be konge or kløver, and D dame or diamonds: write it out, or use ♠♥♦♣.",
        "«{text}» er tvetydig, for K kan være konge eller kløver, og D dame eller ruter: skriv det helt ut, "
        "eller bruk ♠♥♦♣.",
    ),
    "problem.extra_column": (
        "There is no column {text}: Klondike has seven. For another game, give --game.",
        "Det finnes ingen kolonne {text}: 7-er kabal har sju. Bruk --game for en annen kabal.",
    ),
    "problem.too_few": (
        "The table has {text} cards, but a deck has 52: check the counts, and that no card is left out.",
        "Bordet har {text} kort, men en kortstokk har 52: sjekk antallene, og at ingen kort mangler.",
    ),
    "at line": ("Line {line}: {text}", "Linje {line}: {text}"),
    "other game": (
        "The table says that it is {named}, and not {game}: leave out one of the names.",
        "Bordet sier at det er {named}, og ikke {game}: fjern ett av navnene.",
    ),
    "other game in view": (
        "{source} shows {shown}, but the game or the rules that were given are another's: leave them out.",
        "{source} viser {shown}, men spillet eller reglene som er oppgitt, hører til et annet: fjern dem.",
    ),
    "no game of that name": (
        "“{name}” is no game here: give klondike, freecell, pyramid or spider.",
        "«{name}» er ikke et spill her: oppgi klondike, freecell, pyramid eller spider.",
    ),
    "no such language": (
        "Kabal does not speak “{name}”: give en for English, or nb for Norwegian.",
        "Kabal snakker ikke «{name}»: oppgi en for engelsk, eller nb for norsk.",
    ),
    "not rules": (
        "That is no set of rules: give one like Rules(draw=3) or PyramidRules().",
        "Det er ikke et sett med regler: bruk for eksempel Rules(draw=3) eller PyramidRules().",
    ),
    "not typed": (
        "That is not a table: give it as text, or as the dict that read_photo returns.",
        "Det er ikke et bord: oppgi det som tekst, eller slik read_photo gir det.",
    ),
    "suits in the title": (
        "The title says “{title}”, but sets no rule: give --suits {suits}.",
        "Tittelen sier «{title}», men bestemmer ingen regel: oppgi --suits {suits}.",
    ),
    "bad choice": (
        "{flag} cannot have that value: give one of {values}.",
        "{flag} kan ikke ha den verdien: oppgi en av {values}.",
    ),
    "bad value": (
        "{flag} cannot have that value: see `kabal --help`.",
        "{flag} kan ikke ha den verdien: se `kabal --help`.",
    ),
    "missing argument": ("{name} is missing: see `kabal --help`.", "{name} mangler: se `kabal --help`."),
    "no such flag": (
        "There is no {flag}: see `kabal --help`.",
        "{flag} finnes ikke: se `kabal --help`.",
    ),
    "other game's rules": (
        "The rules are those of {ruled}, and not of {game}: leave out one of them.",
        "Reglene hører til {ruled}, og ikke {game}: fjern ett av dem.",
    ),
    "other game's flag": (
        "{flag} is no rule of {game}: leave it out, or name another game with --game.",
        "{flag} er ingen regel i {game}: fjern det, eller oppgi et annet spill med --game.",
    ),
    "name the game": (
        "That is no table of Klondike, but it fits {title}: begin it with “game: {name}”.",
        "Det er ingen 7-er kabal, men det passer med {title}: begynn med «spill: {name}».",
    ),
    "not all known": (
        "Solving needs every card named, the face-down ones and the stock too: name them, or use `kabal hint`.",
        "For å løse må alle kortene oppgis, også de skjulte og trekkbunken: oppgi dem, eller bruk `kabal hint`.",
    ),
    "hidden mismatch": (
        "Column {column} has {count} cards face down: give them all, bottom first, or ?? for each that you skip.",
        "Kolonne {column} har {count} skjulte kort: oppgi alle, nedenfra, eller ?? for hvert du hopper over.",
    ),
    "trouble.too_large": (
        "{source} is too large: give a picture of at most 64 megapixels (JPEG: 210) and 200 MB, or an 8K video.",
        "{source} er for stor: bruk et bilde på høyst 64 megapiksler (JPEG: 210) og 200 MB, eller en 8K-video.",
    ),
    "trouble.cut_short": (
        "{source} ends too early: what it holds was read. Copy it again to get the rest.",
        "{source} slutter for tidlig: det som finnes, er lest. Kopier den på nytt for å få med resten.",
    ),
    "trouble.out_of_order": (
        "{source} was taken before the photo that its name puts first. They are read by name: rename them if that is "
        "wrong.",
        "{source} ble tatt før bildet som står foran det i navnerekkefølge. De leses etter navn: gi dem nye navn hvis "
        "det blir feil.",
    ),
    "nothing filmed": (
        "Nothing has been filmed yet: start the camera first.",
        "Ingenting er filmet ennå: start kameraet først.",
    ),
    "photos are no film": (
        "{source} holds photos, so there is no film to save: leave out --save-faults.",
        "{source} er stillbilder, så det er ingen film å lagre: fjern --save-faults.",
    ),
    "not pixels": (
        "That is not a picture: give an array of height × width × 3 bytes, in BGR order.",
        "Det er ikke et bilde: bruk en matrise med høyde × bredde × 3 byte, i BGR-rekkefølge.",
    ),
    "table too large": (
        "A table takes at most 100 kB: give one table at a time.",
        "Et bord kan ta høyst 100 kB: oppgi ett bord om gangen.",
    ),
    "game too large": (
        "{source} is over 32 MB, which no game is: give a file that Kabal saved.",
        "{source} er over 32 MB, og det er ingen spill: bruk en fil som Kabal har lagret.",
    ),
    "game in use": (
        "{source} is being played in another Kabal: close that one first.",
        "{source} spilles i en annen Kabal: lukk den først.",
    ),
    "damaged settings": (
        "The settings in {source} cannot be read, so the usual ones are used: mend the file, or delete it.",
        "Innstillingene i {source} kan ikke leses, så de vanlige brukes: rett filen, eller slett den.",
    ),
    "port taken": (
        "Port {port} is taken or not allowed: close the program that uses it, or choose another with --port.",
        "Port {port} er opptatt eller sperret: lukk programmet som bruker den, eller velg en annen med --port.",
    ),
    "no network": (
        "This computer is on no network: join the phone's Wi-Fi, and try again.",
        "Maskinen er ikke på noe nettverk: koble til samme wifi som telefonen, og prøv igjen.",
    ),
    "cannot print": (
        "The answer cannot be written: free some space, or send it elsewhere.",
        "Svaret kan ikke skrives ut: frigjør plass, eller send det et annet sted.",
    ),
    "upload too large": (
        "That picture is over 40 MB: choose a smaller one.",
        "Det bildet er over 40 MB: velg et mindre.",
    ),
    "empty file": ("{source} is empty: choose another picture.", "{source} er tom: velg et annet bilde."),
    "named already": (
        "{card} has been seen elsewhere. If that one is wrong, correct it first.",
        "{card} er sett et annet sted. Er det feil, så rett det kortet først.",
    ),
    "table changed": ("The table changed meanwhile: try again.", "Bordet endret seg i mellomtiden: prøv igjen."),
    "frame failed": (
        "Something went wrong in Kabal as it read the picture. If it lasts, start Kabal again.",
        "Noe gikk galt i Kabal da bildet ble lest. Start Kabal på nytt hvis det fortsetter.",
    ),
    "too fast": ("That was too much at once: wait a moment.", "Det ble for mye på en gang: vent litt."),
    "bad request": ("That was not understood: load the page again.", "Det ble ikke forstått: last inn siden på nytt."),
    "no such game": ("That has been deleted.", "Det er slettet."),
    "wrong address": (
        "Open Kabal at the address that it printed when it started.",
        "Åpne Kabal på adressen som ble vist da den startet.",
    ),
    "not paired": (
        "Scan the QR code that Kabal shows on the computer.",
        "Skann QR-koden som Kabal viser på datamaskinen.",
    ),
}
