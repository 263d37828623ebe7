"""Finds plugins, and assembles their declarations into one set of rules."""
