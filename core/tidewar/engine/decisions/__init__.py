"""Decisions, the orders that answer them, and what those who answer may see."""
