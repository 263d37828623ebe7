"""A file for each area of the rules, with its events.

Each kind of roll has a stream for each ship, `battle.dice(stream, "KIND/SHIP")`, so that one more
roll moves no other.
"""
