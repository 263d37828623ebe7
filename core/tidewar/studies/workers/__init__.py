"""Plays a study's battles in this process, in others, or on a cluster."""
