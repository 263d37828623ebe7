"""A battle that waits for its caller."""
