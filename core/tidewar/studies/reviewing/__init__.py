"""`review`: a playtest report for any ruleset."""
