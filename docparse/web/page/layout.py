"""The page's components, and which event calls what."""

from functools import partial

import gradio as gr

from docparse.web.page.endpoint import add_endpoint
from docparse.web.page.extraction import Extraction, Outputs
from docparse.web.page.intake import EXAMPLES, Intake
from docparse.web.page.look import fragment

EXAMPLE_LABELS = {
    "report.pdf": "Report",
    "invoice.pdf": "Invoice",
    "scan.jpg": "Scan",
    "handbook.docx": "Word",
    "budget.xlsx": "Excel",
    "slides.pptx": "Slides",
    "stations.csv": "CSV",
}
OCR_CHOICES = [("Auto", "auto"), ("Always", "always"), ("Never", "never")]

Html = partial(gr.HTML, apply_default_css=False, padding=False)
Code = partial(gr.Code, show_label=False, wrap_lines=True, max_lines=32, buttons=["copy"])


def build_page(intake: Intake) -> gr.Blocks:
    gr.set_static_paths([EXAMPLES])  # so that they arrive as themselves, and are not deleted
    page = gr.Blocks(title="docparse", analytics_enabled=False, fill_width=True)
    with page:
        Html(fragment("masthead"))
        with gr.Row(elem_id="workspace"):
            with gr.Column(elem_id="controls", scale=0, min_width=300):
                label = f"Document, up to {intake.settings.max_file_size_mb:g} MB"
                file = gr.File(label=label, height=140, elem_id="upload")
                with gr.Row(elem_id="examples"):
                    Html(fragment("examples_label"))
                    examples = {
                        EXAMPLES / name: gr.Button(label, size="sm", min_width=0)
                        for name, label in EXAMPLE_LABELS.items()
                        if (EXAMPLES / name).exists()
                    }
                ocr = gr.Radio(OCR_CHOICES, value="auto", label="OCR", elem_id="ocr")
                with gr.Row():
                    pages = gr.Textbox(
                        label="Pages", placeholder="All, or 1-3,7", max_lines=1, min_width=100
                    )
                    password = gr.Textbox(
                        label="Password", type="password", placeholder="If locked", min_width=100
                    )
                run = gr.Button("Extract", variant="primary", elem_id="extract")
                cancel = gr.Button("Cancel", variant="stop", visible=False)
                settings = intake.settings
                Html(fragment("privacy", settings.keep_seconds, settings.page_vision_model))
            with gr.Column(elem_id="stage", min_width=320):
                outputs = _outputs(run, cancel)

        extraction = Extraction(intake, outputs)
        # An example presses Extract, so that a visitor has one extraction at a time.
        for path, button in examples.items():
            choose = partial(_choose_example, str(path))
            chosen = button.click(
                choose, None, [file, pages], api_visibility="private", show_progress="hidden"
            )
            chosen.then(None, js="() => docparse.extractExample()")
        gr.on(
            [run.click, pages.submit, password.submit],
            extraction.run,
            [file, ocr, pages, password],
            list(outputs),
            js="async (file, ...options) => [await docparse.onServer(file), ...options]",
            preprocess=False,  # gr.File's would leave an empty file behind for each call
            show_progress="hidden",
            concurrency_limit=None,  # the pool is the limit
            api_visibility="private",
        )
        cancel.click(extraction.cancel, api_visibility="private", queue=False)
        page.unload(extraction.cancel)
        add_endpoint(intake)
    return page


def _choose_example(path: str) -> tuple[str, str]:
    return path, ""


def _outputs(run: gr.Button, cancel: gr.Button) -> Outputs:
    status = Html(fragment("welcome"), elem_id="status")
    with gr.Row(elem_id="result", visible=False) as result:
        with gr.Column(scale=4, min_width=320) as viewer_column:
            viewer = Html(elem_id="viewer")
        with gr.Column(scale=5, min_width=320, elem_id="output"), gr.Tabs():
            with gr.Tab("Markdown"):
                rendered = Html(elem_id="rendered")
            with gr.Tab("Source"):
                source = Html(), Code(language="markdown", elem_id="source")
            with gr.Tab("JSON"):
                json = Html(), Code(language="json", wrap_lines=False, elem_id="json")
            with gr.Tab("Text"):
                text = Html(), Code(elem_id="text")
            with gr.Tab("Tables"):
                tables = Html(elem_id="tables")
            with gr.Tab("Fields", elem_id="fields-tab"):
                fields = Html(elem_id="fields")
    return Outputs(
        run,
        cancel,
        status,
        result,
        viewer_column,
        viewer,
        rendered,
        *source,
        *json,
        *text,
        tables,
        fields,
    )
