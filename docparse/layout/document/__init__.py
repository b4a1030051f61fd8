"""The passes that see every page."""
