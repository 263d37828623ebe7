"""The objectives of AquaZone scenarios."""
