"""The `tidewar` command. Each module imports the engine late, to keep `--help` quick."""
