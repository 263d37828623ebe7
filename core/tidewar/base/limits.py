"""Limits far above real use, so that a slip or a stranger's file cannot exhaust the machine."""

FILE_BYTES = 1_000_000
NESTING = 20
INCLUDES = 50
UNITS = 10_000
SIDES = 1_000
SCENERY = 500
TURNS = 10_000
INCHES = 1_000_000
DICE_IN_A_ROLL = 1_000
DIE_FACES = 1_000
SPAWNED = 200_000
EVENT_DEPTH = 50
EVENTS_IN_A_CHAIN = 100_000
ASKINGS = 100_000
