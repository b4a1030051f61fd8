"""What no candidate wins: lines, paragraphs, and the order in which they are read."""
