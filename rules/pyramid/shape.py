"""The places of the pyramid, numbered from its top, row by row from the left."""

ROWS = tuple(range(row * (row + 1) // 2, (row + 1) * (row + 2) // 2) for row in range(7))
PLACES = ROWS[-1].stop
TALON = 52 - PLACES  # the cards of the stock, the waste and the turned one
ROW_OF = tuple(number for number, row in enumerate(ROWS) for _ in row)
COVERS = tuple((place + row + 1, place + row + 2) if place < ROWS[-1].start else () for place, row in enumerate(ROW_OF))
