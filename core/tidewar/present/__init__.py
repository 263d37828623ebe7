"""Shows battles and studies to people: narration, records and pages."""
