"""Battles and studies as self-contained web pages."""
