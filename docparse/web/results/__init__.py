"""What the page asks of the server: runs, and the parts, pages and downloads of their results."""
