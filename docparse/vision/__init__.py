"""Optional passes in which a vision model reads hard pages again and describes figures.

They work on a finished Document. Whatever goes wrong with the model costs a warning, never text.
"""
