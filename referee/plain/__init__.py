"""An umpire for games whose whole state is a table. Each such game only says how a table fits a look."""
