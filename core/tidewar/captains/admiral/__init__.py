"""The admiral: a captain that knows no ruleset, and tries its orders out before it gives them."""
