"""A file for each area of the rules, with its events."""
