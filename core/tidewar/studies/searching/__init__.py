"""The search behind `balance` and `fleet`: aims, candidates, a model of them, and confirmation."""
