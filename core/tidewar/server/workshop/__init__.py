"""The workshop: scenario files, edited on a page."""
