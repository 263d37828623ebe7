"""The sea, its geometry, and finding what is near."""
