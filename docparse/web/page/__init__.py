"""The Gradio page and its one public endpoint."""
