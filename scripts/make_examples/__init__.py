"""Writes the files in examples/. All describe one made-up bike share scheme."""
