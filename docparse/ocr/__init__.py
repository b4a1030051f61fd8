"""Image in, words and rules out."""
