"""Battles and studies in words."""
