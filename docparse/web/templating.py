"""The page's own HTML. Values are escaped, unless they are `Markup` already."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

STATIC = Path(__file__).parent / "static"

_templates = Environment(
    loader=FileSystemLoader([Path(__file__).parent / "templates", STATIC]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["commas"] = "{:,}".format


def fragment(template: str, macro: str, *arguments: object) -> Markup:
    """Renders a macro of a file in templates/."""
    return Markup(getattr(_templates.get_template(f"{template}.html").module, macro)(*arguments))


def styles() -> Markup:
    """Returns all of static/css as one style element."""
    rules = (path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("css/*.css")))
    return Markup(f"<style>{''.join(rules)}</style>")
