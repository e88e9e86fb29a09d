"""Pyramid's own phrases. One whose name ends in `pyramid` takes the place of the common one."""

PHRASES = {
    "foul.sum": (
        "{card} and {other} do not make 13. Put them back.",
        "{card} og {other} blir ikke 13 til sammen. Legg dem tilbake.",
    ),
    "foul.sum alone": (
        "{card} cannot go alone: only a king may. Put it back.",
        "{card} kan ikke fjernes alene: det kan bare en konge. Legg det tilbake.",
    ),
    "foul.buried pyramid": (
        "{card} lay under {other}, and so was not free. Put the cards back.",
        "{card} lå under {other}, og var derfor ikke fritt. Legg kortene tilbake.",
    ),
    "foul.deal pyramid": (
        "The pyramid should have seven rows, from one card to seven. Count them and mend it.",
        "Pyramiden skal ha sju rader, fra ett kort til sju. Tell over og rett det opp.",
    ),
    "ask.sum": (
        "Did {card} go with a card that makes 13, or are you holding it?",
        "Ble {card} fjernet sammen med et kort som gir 13, eller holder du det i hånden?",
    ),
    "ask.sum of two": (
        "Did {card} and {other} each go with a card from the stock? They do not make 13 together.",
        "Ble {card} og {other} fjernet med hvert sitt kort fra trekkbunken? Sammen blir de ikke 13.",
    ),
    "event.undo pyramid": ("The removal was undone.", "Det som ble fjernet, er lagt tilbake."),
    "did.pair": ("{card} and {other} were removed.", "{card} og {other} ble fjernet."),
    "did.king": ("{card} was removed.", "{card} ble fjernet."),
    "did.pair with a guess": (
        "{card} was removed, with a card from the stock that I did not see.",
        "{card} ble fjernet, sammen med et kort fra trekkbunken som jeg ikke så.",
    ),
    "did.guessed pair": ("A pair from the stock was removed.", "Et par fra trekkbunken ble fjernet."),
    "did.guessed king": ("A king from the stock was removed.", "En konge fra trekkbunken ble fjernet."),
    "do.pair": ("Remove {card} and {other}.", "Fjern {card} og {other}."),
    "do.king": ("Remove {card}.", "Fjern {card}."),
    "step.pair": ("{card} with {other}", "{card} med {other}"),
    "step.king": ("{card} alone", "{card} alene"),
    "step.draw": ("draw", "trekk"),
    "step.redeal": ("turn the waste over", "snu avkastbunken"),
    "nudge.row": ("Look at row {row}.", "Se på rad {row}."),
    "pyramid.wins": ("Then the kabal has come out.", "Da har kabalen gått opp."),
    "pyramid.king": ("A king goes alone.", "En konge fjernes alene."),
    "pyramid.last_partners": ("Neither has another partner left.", "Ingen av dem har noen annen makker igjen."),
    "pyramid.frees": ("That frees {card}.", "Da blir {card} fri."),
    "pyramid.opens": ("That opens up the pyramid.", "Det åpner pyramiden."),
    "pyramid.shifts_waste": ("That uncovers the waste.", "Da kommer du lenger ned i avkastbunken."),
    "pyramid.draw_to_reach": ("Go on until {card} comes.", "Fortsett til {card} kommer."),
    "pyramid.draw_to_see": ("No pair can be removed now.", "Ingen par kan fjernes nå."),
    "pyramid.keep": (
        "A pair could go, but its cards may be needed for others.",
        "Et par kunne vært fjernet, men kortene kan trenges til andre par.",
    ),
    "pyramid.won": ("The kabal has come out!", "Kabalen gikk opp!"),
    "pyramid.lost": ("The kabal will not come out.", "Kabalen går ikke opp."),
    "page.hidden stock": (
        "Turned the rest of the stock? Type its cards from the top.",
        "Har du snudd resten av trekkbunken? Skriv inn kortene ovenfra.",
    ),
    "pyramid.stuck": ("The kabal is stuck: no move is left.", "Kabalen står fast: ingen trekk er igjen."),
    "pyramid.unread": (
        "A card cannot be read. Straighten it, or name it.",
        "Ett kort kan ikke leses. Rett på det, eller oppgi hva det er.",
    ),
    "pyramid.compiling": ("Getting the hints ready …", "Gjør tipsene klare …"),
    "flaw.tight pyramid": (
        "A card in the pyramid cannot be read: let the top half of each one show.",
        "Ett kort i pyramiden kan ikke leses: la den øverste halvdelen av hvert kort vises.",
    ),
    "flaw.unclear_piles pyramid": (
        "It is hard to tell the piles apart: lay the stock, the turned card and the waste side by side, and the "
        "removed cards face down.",
        "Det er vanskelig å skille bunkene: legg trekkbunken, det snudde kortet og avkastbunken ved siden av "
        "hverandre, og de fjernede kortene med baksiden opp.",
    ),
    "verdict.stuck pyramid": (
        "The kabal did not come out: it stuck with {left} of the cards left.",
        "Kabalen gikk ikke opp: den sto fast med {left} av kortene igjen.",
    ),
    "verdict.unfinished pyramid": (
        "Unfinished, with {left} of the cards still to be removed.",
        "Uferdig: {left} av kortene er ennå ikke fjernet.",
    ),
    "event.won with a foul pyramid": (
        "The pyramid is gone, but a foul stands.",
        "Pyramiden er borte, men en feil er ikke rettet.",
    ),
    "aim.dealing pyramid": (
        "Finish the deal: seven rows, from one card to seven.",
        "Legg ferdig: sju rader, fra ett kort til sju.",
    ),
    "turned": ("Turned", "Snudd"),
    "page.turned": ("Turned card", "Snudd kort"),
    "page.place": ("Pyramid", "Pyramiden"),
    "page.row": ("Row {row}", "Rad {row}"),
    "page.game pyramid": ("Pyramid", "Pyramide"),
    "page.clear_all": ("The stock and the waste must go too", "Trekkbunken og avkastbunken må også bort"),
    "page.pyramid first": (
        "Shuffle. Lay one card face up, far from you.",
        "Stokk kortene. Legg ett kort med bildet opp, langt fra deg.",
    ),
    "page.pyramid row": (
        "Lay {count} cards face up in a row, so that two cover the lower half of each card above.",
        "Legg {count} kort på rad med bildet opp, slik at to dekker den nederste halvdelen av hvert kort over.",
    ),
    "page.pyramid last": (
        "Lay the last row, of seven. The rest is the stock: put it face down beside the pyramid.",
        "Legg den siste raden, med sju kort. Resten er trekkbunken: legg den ved siden av pyramiden, med baksiden opp.",
    ),
    "page.pyramid rule 1": (
        "Remove the whole pyramid. A card is free when no other lies on it.",
        "Fjern hele pyramiden. Et kort er fritt når ingen andre ligger på det.",
    ),
    "page.pyramid rule 2": (
        "Two free cards that make 13 go together, and a king goes alone. An ace is 1, a jack 11 and a queen 12.",
        "To frie kort som gir 13, fjernes sammen, og en konge fjernes alene. Ess er 1, knekt 11 og dame 12.",
    ),
    "page.pyramid rule 3": (
        "Turn one card at a time from the stock. The one before goes on the waste. Both the turned card and the top "
        "of the waste are free.",
        "Snu ett kort om gangen fra trekkbunken. Det forrige legges på avkastbunken. Både det snudde kortet og det "
        "øverste i avkastbunken er frie.",
    ),
    "page.pyramid rule 4": (
        "When the stock is empty, turn the waste over into a new one, unshuffled.",
        "Når trekkbunken er tom, snur du avkastbunken til en ny trekkbunke, uten å stokke.",
    ),
    "no pyramid, but cards": (
        "No Pyramid was found in {source}: {count} cards lie face up. Show the whole pyramid, with each row over the "
        "one above.",
        "Fant ingen pyramide i {source}: {count} kort ligger med bildesiden opp. Vis hele pyramiden, der hver rad "
        "ligger oppå den over.",
    ),
    "not all known pyramid": (
        "To be solved, a table must name every card of the stock and the waste.",
        "For å løse et bord må alle kortene i trekkbunken og avkastbunken være oppgitt.",
    ),
    "problem.move pyramid": (
        "“{text}” is not a move: write it like 6H+7S, KS>F, draw or redeal.",
        "«{text}» er ikke et trekk: skriv det som 6H+7S, KS>F, draw eller redeal.",
    ),
    "problem.line pyramid": (
        "“{text}” is not understood: start with 1: to 7:, turned:, waste:, stock:, removed: or pass:, each once.",
        "Forstår ikke «{text}»: start med 1: til 7:, snudd:, avkastbunke:, trekkbunke:, fjernet: eller gjennomgang:, "
        "hver én gang.",
    ),
    "problem.columns pyramid": (
        "The pyramid needs seven rows, of one to seven places each.",
        "Pyramiden må ha sju rader, med fra én til sju plasser.",
    ),
    "problem.extra_column pyramid": (
        "There is no row {text}: the pyramid has seven.",
        "Det finnes ingen rad {text}: pyramiden har sju.",
    ),
    "problem.twice pyramid": (
        "{text} is there twice: correct one of them.",
        "{text} finnes to ganger: rett ett av dem.",
    ),
    "problem.too_many pyramid": (
        "{text} cards lie beside the pyramid, but the deal leaves only 24: check the stock and the waste.",
        "{text} kort ligger ved siden av pyramiden, men det er bare 24 til overs: sjekk trekkbunken og avkastbunken.",
    ),
    "problem.one_card": (
        "The turned card's place holds one card at most: put the others in the waste.",
        "Plassen til det snudde kortet har høyst ett kort: legg de andre i avkastbunken.",
    ),
    "problem.hole": (
        "Row {text} lacks a card that another lies on: add it, or ?? if it cannot be read.",
        "Rad {text} mangler et kort som et annet ligger på: føy det til, eller ?? hvis det ikke kan leses.",
    ),
}
