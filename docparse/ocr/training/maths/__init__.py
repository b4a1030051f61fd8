"""Generated pages of mathematics, with the name and place of every symbol."""
