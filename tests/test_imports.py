import subprocess
import sys

from docparse.support.assets import asset

HEAVY = {"torch", "onnxruntime", "gradio", "fastapi"}


def heavy_modules_after(code):
    report = f"; import sys; print(*{HEAVY} & sys.modules.keys())"
    return subprocess.check_output([sys.executable, "-c", code + report], text=True).split()


def test_importing_docparse_loads_neither_an_ocr_runtime_nor_gradio():
    assert heavy_modules_after("import docparse, docparse.cli") == []


def test_a_short_text_pdf_loads_nothing_that_is_for_other_files_or_for_many():
    others = "PIL cv2 lxml pdfplumber openpyxl fsspec loky psutil rich httpx".split()
    program = (
        "import sys; from docparse.cli import app; "
        "app(['extract', sys.argv[1], '--pages', '1'], standalone_mode=False); "
        f"sys.exit(' '.join(set({others}) & sys.modules.keys()) or 0)"
    )
    command = [sys.executable, "-c", program, asset("examples") / "invoice.pdf"]
    result = subprocess.run(command, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_born_digital_files_never_load_an_ocr_runtime_even_in_a_web_worker():
    files = [str(path) for path in asset("examples").iterdir() if path.suffix != ".jpg"]
    assert len(files) >= 5
    imports = "import docparse, docparse.web.jobs.preview, docparse.web.jobs.reply"
    assert heavy_modules_after(f"{imports}; list(map(docparse.extract, {files!r}))") == []


def test_a_scan_is_read_without_torch():
    [scan] = asset("examples").glob("scan.*")
    code = f"import docparse; assert docparse.extract({str(scan)!r})['blocks']"
    assert heavy_modules_after(code) == ["onnxruntime"]
