"""The page and the REST API. Workers import parts of it, so this file imports nothing."""
