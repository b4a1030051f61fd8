"""`docparse bench`: measures the project on documents that it makes up, and on the user's."""
