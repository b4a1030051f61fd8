"""The files that systems and office programs leave in users' folders."""

SYSTEM_FILES = ("thumbs.db", "desktop.ini")


def is_system_file(name: str) -> bool:
    """Whether a file is hidden, an office program's lock, or a file manager's own."""
    return name.startswith((".", "~$")) or name.lower() in SYSTEM_FILES
