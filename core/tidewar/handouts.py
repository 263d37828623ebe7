"""A plugin's part of `tidewar handout`."""

from tidewar.rulebook.cards import Card, arc_words, order_log, rule_cards

__all__ = ["Card", "arc_words", "order_log", "rule_cards"]
