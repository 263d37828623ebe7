"""Play in a browser: a local server round a `Game`."""
