"""Pages of an annual report whose truth is known, and the producers that print them."""
