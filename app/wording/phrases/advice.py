"""Hints, solutions and reviews."""

PHRASES = {
    # Moves to make
    "do.draw": ("Draw from the stock.", "Trekk fra trekkbunken."),
    "do.draw or redeal": (
        "Draw from the stock, or turn the waste over if the stock is empty.",
        "Trekk fra trekkbunken, eller snu avkastbunken hvis trekkbunken er tom.",
    ),
    "do.redeal": ("Turn the waste over into a new stock.", "Snu avkastbunken til en ny trekkbunke."),
    "leaf.on": ("Draw {far}, {end}.", "Bla {far} fram, {end}."),
    "leaf.over": ("Turn the waste over, and draw {far}, {end}.", "Snu avkastbunken, og bla {far} fram, {end}."),
    "leaf.round": (
        "Draw the rest of the stock, turn the waste over, and draw {far}, {end}.",
        "Bla gjennom resten av trekkbunken, snu avkastbunken, og bla {far} fram, {end}.",
    ),
    "leaf.round only": (
        "Draw the rest of the stock, and turn the waste over.",
        "Bla gjennom resten av trekkbunken, og snu avkastbunken.",
    ),
    "leaf.once": ("once", "én gang"),
    "leaf.cards": ("{count} cards", "{count} kort"),
    "leaf.times": ("{count} times", "{count} ganger"),
    "leaf.to card": ("to {card}", "til {card}"),
    "leaf.to unseen": ("to a card that you have not seen", "til et kort du ikke har sett"),
    "reason.then playable": ("Then it can be played.", "Da kan det spilles."),
    "do.foundation": ("Put {card} on its foundation.", "Legg {card} på grunnbunken."),
    "do.onto": ("Put {card} on {other}.", "Legg {card} på {other}."),
    "do.with its run": ("{text}, with the cards on it.", "{text}, sammen med kortene oppå."),
    "do.column": ("Put {card} in column {column}.", "Legg {card} i kolonne {column}."),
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
    "reason.towards_uncovering": (
        "Then {card} can move, which uncovers a card.",
        "Da kan du etter hvert flytte {card} og snu et kort.",
    ),
    "reason.shifts_stock": ("That brings {card} within reach in the stock.", "Da får du tak i {card} i trekkbunken."),
    "reason.look_first": (
        "Look through it before you choose: that costs nothing.",
        "Se gjennom den før du velger: det koster ingenting.",
    ),
    "reason.winning": ("That is the way to the win.", "Det er veien til seier."),
    "kept": (
        "Keep {card} back: it may be needed to hold a card.",
        "Vent med {card}: det kan trengs til å legge et kort på.",
    ),
    "then": ("Then: {steps}.", "Deretter: {steps}."),
    "step.foundation": ("{card} to its foundation", "{card} til grunnbunken"),
    "step.onto": ("{card} on {other}", "{card} på {other}"),
    "step.column": ("{card} to column {column}", "{card} til kolonne {column}"),
    "nudge.column": ("Look at column {column}.", "Se på kolonne {column}."),
    "nudge.waste": ("Look at the waste.", "Se på avkastbunken."),
    "nudge.stock": ("Look at the stock.", "Se på trekkbunken."),
    "nudge.foundations": ("Look at the foundations.", "Se på grunnbunkene."),
    "chance": ("Chance of winning: {share}.", "Vinnersjanse: {share}."),
    "share": ("{percent} %", "{percent} %"),
    "share.high": ("very high", "svært stor"),
    "share.low": ("very low", "svært liten"),
    "share.nearly all": ("over 99 %", "over 99 %"),
    "share.nearly none": ("under 1 %", "under 1 %"),
    "note.certain": (
        "The win is certain: follow the hints, and the rest plays itself.",
        "Seieren er sikker: følg tipsene, så går resten av seg selv.",
    ),
    "note.lost": (
        "The kabal will not come out, whatever lies hidden.",
        "Kabalen går ikke opp, uansett hva som ligger skjult.",
    ),
    "hint.all the same": ("To play on all the same: {text}", "Vil du spille videre likevel: {text}"),
    "note.assumed_counts": (
        "I guessed how many cards lie face down.",
        "Jeg har gjettet hvor mange kort som ligger med baksiden opp.",
    ),
    "note.assumed_stock": (
        "I assumed that the other cards are in the stock, unseen.",
        "Jeg har antatt at de andre kortene ligger usett i trekkbunken.",
    ),
    "note.stand_in": (
        "This is a simple hint: better ones are ready in a minute.",
        "Dette er et enkelt tips: bedre tips er klare om et minutt.",
    ),
    # Solutions and reviews
    "compiling": (
        "Getting the solver ready. This takes up to a minute, the first time only.",
        "Gjør løseren klar. Det tar opptil et minutt, bare første gang.",
    ),
    "solved.in one move": ("It can be won, in 1 move: {moves}", "Den kan gå opp, på 1 trekk: {moves}"),
    "solved.True": ("It can be won, in {count} moves: {moves}", "Den kan gå opp, på {count} trekk: {moves}"),
    "solved.False": ("It cannot be won.", "Den kan ikke gå opp."),
    "solved.None": (
        "No answer was found before time or memory ran out.",
        "Fant ikke svaret før tiden eller minnet tok slutt.",
    ),
    "review.too little": (
        "Too little of this game was seen to say whether it could have been won.",
        "For lite av dette spillet ble sett til å si om det kunne gått opp.",
    ),
    "review.from": ("The game is reviewed from move {number}.", "Spillet vurderes fra trekk {number}."),
    "review.winnable": ("It could have been won.", "Den kunne gått opp."),
    "review.lost": ("It could not have been won, however it was played.", "Den kunne ikke gått opp, uansett spill."),
    "review.perhaps": (
        "With {count} cards never seen, the chance that it could have been won is {share}.",
        "Med {count} kort som aldri ble sett, er sjansen {share} for at den kunne gått opp.",
    ),
    "review.still": ("It can still be won.", "Den kan fortsatt gå opp."),
    "review.still perhaps": (
        "The chance that a win is still there is {share}.",
        "Sjansen er {share} for at den fortsatt kan gå opp.",
    ),
    "review.slip": (
        "The win was there until move {number}: {played}",
        "Seieren var mulig fram til trekk {number}: {played}",
    ),
    "review.slip perhaps": (
        "The likeliest place where it was lost ({share}) is move {number}: {played}",
        "Mest sannsynlig ({share}) gikk den tapt i trekk {number}: {played}",
    ),
    "review.instead": ("This was better: {text}", "Dette var bedre: {text}"),
    "review.no one move": (
        "No one move stands out: which of them lost it depends on cards that you never saw.",
        "Ikke noe enkelt trekk peker seg ut: hvilket som tapte den, kommer an på kort du aldri så.",
    ),
    "review.mistake": (
        "That was a mistake: by what could be seen, the chance fell from {before} to {after}.",
        "Det var en tabbe: ut fra det som var synlig, falt sjansen fra {before} til {after}.",
    ),
    "review.bad luck": ("It was bad luck.", "Det var uflaks."),
    "review.sound": (
        "By what could be seen, that move was sound.",
        "Ut fra det som var synlig, var trekket fornuftig.",
    ),
    "review.no help": (
        "The move that looked best then would have lost too.",
        "Trekket som så best ut da, ville også ha tapt.",
    ),
    "review.undecided": (
        "Some searches ran out, and were counted as lost.",
        "Noen søk ble ikke ferdige, og er regnet som tapt.",
    ),
}
