"""The chance of a d20 roll, for weapons' ratings and for captains."""


def chance(needs: int, bonus: int) -> float:
    """The chance that d20 + `bonus` is `needs` or more."""
    return min(20, max(0, 21 - needs + bonus)) / 20


def attack_chance(needs: int, bonus: int) -> float:
    """The same for an attack, which a natural 1 misses and a natural 20 hits."""
    return min(19, max(1, 21 - needs + bonus)) / 20


def strikes(die: int, bonus: int, needs: int) -> bool:
    """Whether a punk's or a creature's attack roll hits."""
    return die == 20 or (die > 1 and die + bonus >= needs)
