"""What the workers run for the server. Nothing here imports a web library."""
