"""Copying a battle, and playing it again from its decisions."""
