"""What any ruleset's captains share."""

from tidewar.captains.kit import HOSTILE, PRIZE, PROTECTED, foes, is_foe, prize, threats

__all__ = ["HOSTILE", "PRIZE", "PROTECTED", "foes", "is_foe", "prize", "threats"]
