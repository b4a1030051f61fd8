"""A folder of files at once, here or on a cluster."""
