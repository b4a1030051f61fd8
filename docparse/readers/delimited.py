def evident_delimiter(sample: str) -> str | None:
    return None
