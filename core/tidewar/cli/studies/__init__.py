"""The commands that play many battles, or show a stored study."""
