"""Compiles the hot modules with mypyc when a wheel is built. See docs/compiling.md."""
