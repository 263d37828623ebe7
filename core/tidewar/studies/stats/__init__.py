"""From rows of battles to rates and intervals."""
