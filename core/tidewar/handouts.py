"""A plugin's part of `tidewar handout`."""

from tidewar.rulebook.cards import Card, order_log

__all__ = ["Card", "order_log"]
