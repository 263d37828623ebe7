"""What punks do, and what becomes of them."""
