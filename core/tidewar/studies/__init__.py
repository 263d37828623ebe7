"""Many battles: batches, their statistics, comparisons and stored studies."""
