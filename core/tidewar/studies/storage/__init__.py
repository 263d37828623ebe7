"""Studies on disk: SQLite and CSV."""
