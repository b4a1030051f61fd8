"""The Space's entry point; `python app.py` serves the same page and API anywhere."""

# Worker processes import this file again, and need none of it.
if __name__ == "__main__":
    import spaces  # first, as ZeroGPU asks

    from docparse.errors import DocparseError
    from docparse.web.server import serve

    # ZeroGPU stops a Space that registers no GPU function. All work stays on the CPU.
    @spaces.GPU  # type: ignore[untyped-decorator]
    def never_called() -> None:
        pass

    try:
        serve()
    except DocparseError as error:
        raise SystemExit(f"error: {error}") from None
