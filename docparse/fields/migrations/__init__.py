"""Reads what earlier releases stored: one module for each stored format."""
