"""Work on many files: a folder at once, here or on a cluster, and the watched inbox."""
