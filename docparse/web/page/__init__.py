"""What Gradio serves: the page, and the one public endpoint."""
