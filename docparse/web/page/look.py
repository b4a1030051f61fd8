"""The theme, and the page's own HTML. Everything is served from here, the fonts too."""

from pathlib import Path

import gradio as gr
from jinja2 import Environment, FileSystemLoader, StrictUndefined

STATIC = Path(__file__).parent / "static"

_templates = Environment(
    loader=FileSystemLoader(STATIC),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["commas"] = "{:,}".format


def fragment(name: str, *arguments: object) -> str:
    """One macro of fragments.html, with its arguments escaped."""
    return str(getattr(_templates.get_template("fragments.html").module, name)(*arguments))


def head() -> str:
    return f"<script>{(STATIC / 'page.js').read_text(encoding='utf-8')}</script>"


def theme() -> gr.Theme:
    # Gradio's copy of the semibold weight lacks most Latin letters.
    font = (gr.themes.LocalFont("IBM Plex Sans", (400, 700)), "system-ui", "sans-serif")
    base = gr.themes.Default(primary_hue="indigo", neutral_hue="slate", radius_size="lg", font=font)
    return base.set(
        body_background_fill="#f5f6fb",
        body_background_fill_dark="#0b1020",
        block_background_fill_dark="#141b2f",
        body_text_color_subdued="*neutral_500",
        border_color_primary_dark="#28324d",
        block_shadow="none",
        input_background_fill_dark="#0e1527",
        button_primary_background_fill="*primary_600",
        button_primary_background_fill_hover="*primary_500",
        button_primary_background_fill_dark="*primary_600",
        button_primary_background_fill_hover_dark="*primary_500",
        button_large_text_size="*text_md",
    )
