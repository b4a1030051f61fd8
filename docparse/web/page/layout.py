"""The Gradio app. Its page is one HTML component, whose script is in static/js."""

import gradio as gr

from docparse.web.page.endpoint import add_endpoint
from docparse.web.page.intake import EXAMPLES, Intake
from docparse.web.templating import fragment

EXAMPLE_LABELS = {
    "report.pdf": "Report",
    "invoice.pdf": "Invoice",
    "form.pdf": "Form",
    "scan.jpg": "Scan",
    "exercise.jpg": "Formulas",
    "languages.pdf": "Languages",
    "handbook.docx": "Word",
    "budget.xlsx": "Excel",
    "slides.pptx": "Slides",
    "stations.csv": "CSV",
    "message.eml": "E-mail",
}
_START = "import(new URL('page/js/main.js', document.baseURI)).then((main) => main.start())"


def build_page(intake: Intake) -> gr.Blocks:
    """Returns the Gradio app, with the page and the endpoint."""
    settings = intake.settings
    examples = {name: label for name, label in EXAMPLE_LABELS.items() if (EXAMPLES / name).exists()}
    page = gr.Blocks(title="docparse", analytics_enabled=False, fill_width=True)
    with page:
        html = fragment("page", "page", settings, examples)
        gr.HTML(str(html), js_on_load=_START, apply_default_css=False, padding=False)
        add_endpoint(intake)
    # On ZeroGPU the default is one. The pool refuses what is too much, and says why.
    page.queue(max_size=2 * (settings.workers + settings.queue_size))
    return page


def theme() -> gr.Theme:
    """Returns the theme of what Gradio draws itself: the background and the API's description."""
    # Gradio's copy of the semibold weight lacks most Latin letters.
    font = (gr.themes.LocalFont("IBM Plex Sans", (400, 700)), "system-ui", "sans-serif")
    base = gr.themes.Default(primary_hue="indigo", neutral_hue="slate", radius_size="lg", font=font)
    return base.set(body_background_fill="#f5f6fb", body_background_fill_dark="#0b1020")
