"""The REST API. docs/rest.md describes it."""
