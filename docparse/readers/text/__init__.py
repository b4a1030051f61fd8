"""Formats that are text: CSV, HTML, Markdown and plain text."""
