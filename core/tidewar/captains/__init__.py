"""What any ruleset's captains share."""

__all__: list[str] = []
