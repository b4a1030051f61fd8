"""Mirrors a tree of documents as a tree of results, and resumes where the last run stopped."""
