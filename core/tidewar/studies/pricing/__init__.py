"""`price`: the values at which fleets of equal total are even."""
