"""Our house rules for any ruleset: lost actions, late arrivals, retreat and two objectives."""
