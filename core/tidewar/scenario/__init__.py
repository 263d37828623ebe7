"""Reads scenario files, applies overrides, and checks and deploys what they describe."""
