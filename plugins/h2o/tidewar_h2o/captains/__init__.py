"""The captains that command boats."""
