"""The tactician's answer to any decision that has no tactic. It knows no ruleset."""
