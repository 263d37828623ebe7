"""The battle record: its format, and making, reading and verifying one."""
