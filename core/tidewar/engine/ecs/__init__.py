"""Units as esper entities: their components and types, and what is done to them."""
