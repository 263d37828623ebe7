"""What a study's result says, as blocks that the terminal, the page and the notebook all render."""
