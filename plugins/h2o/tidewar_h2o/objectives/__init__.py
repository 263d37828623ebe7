"""The objectives of H2O scenarios."""
