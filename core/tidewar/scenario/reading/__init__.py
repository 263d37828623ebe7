"""From files, includes and overrides to the checked parts of a scenario."""
