"""One game as a page plays it: what each side is shown, and what it may do."""
