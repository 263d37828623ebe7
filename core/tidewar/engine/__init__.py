"""One battle on one table. The engine knows no ruleset and reads no files."""
