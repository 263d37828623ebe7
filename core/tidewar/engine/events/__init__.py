"""What happens in a battle, who hears of it, and how it looks."""
