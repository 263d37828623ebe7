"""What every layer needs: errors, limits, spelling, settings, and files in and out."""
