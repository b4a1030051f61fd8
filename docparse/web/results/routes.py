"""The routes by which the browser follows a run, and looks at its result."""

import asyncio
import json
import pathlib
import time
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse

from docparse.errors import DamagedFileError
from docparse.web.jobs.drawing import image_path, request_page
from docparse.web.jobs.exports import TableFormat, TextFormat, export_form, export_tables
from docparse.web.jobs.finding import find
from docparse.web.results.routing import PageRoute, TheRuns, Token
from docparse.web.results.views import View, section_html
from docparse.workers import Job

WAIT_SECONDS = 0.4  # before "not yet"; the browser then asks again
_FEW_CELLS = 10_000  # up to so many are exported by the server itself, not by a worker
_SMALL_DOCUMENT_BYTES = 10 * 1024**2  # of JSON; the same for searching and exporting it
_SHARED = "shared"  # a file in the folder of a result that several tabs show

router = APIRouter(prefix="/results/{token}", route_class=PageRoute)


@router.get("")
async def follow(token: Token, runs: TheRuns, shared: bool = False) -> Response:
    """Answers with the result's frame, or with 202 and the progress. A copied tab says `shared`."""
    if run := runs.reading.get(token):
        run.asked = time.monotonic()
        if not (await asyncio.wait([run.task], timeout=WAIT_SECONDS))[0]:
            return JSONResponse(_progress(run.job), 202)
        if run.error:
            raise run.error
        run.task.result()  # a bug of ours, if it raises
    if shared:
        (runs.storage.result(token) / _SHARED).touch()
    return HTMLResponse((runs.storage.result(token) / "result.html").read_bytes())


@router.delete("")
async def delete(token: Token, runs: TheRuns, unless_shared: bool = False) -> Response:
    """Ends the run and deletes its result. A tab that only moves on says `unless_shared`."""
    if not (unless_shared and (runs.storage.results / token / _SHARED).exists()):
        runs.delete(token)
    return Response(status_code=204)


@router.get("/sections/{number}/{view}")
def section(token: Token, number: int, view: View, runs: TheRuns) -> Response:
    stored = json.loads((runs.storage.result(token) / "sections" / f"{number}.json").read_bytes())
    return HTMLResponse(section_html(stored, view, f"results/{token}"))


@router.get("/find")
async def search(token: Token, text: str, runs: TheRuns) -> Response:
    folder = runs.storage.result(token)
    return JSONResponse(await runs.compute(find, folder, text, is_small=_is_small(folder)))


@router.get("/doubts")
def doubts(token: Token, runs: TheRuns) -> Response:
    path = runs.storage.result(token) / "doubts.json"
    return FileResponse(path, stat_result=path.stat())


@router.get("/pages/{number}")
async def page(token: Token, number: int, runs: TheRuns) -> Response:
    """Answers with a page's image; 202 while it is being drawn, and 409 if that needs the file."""
    folder = runs.storage.result(token)
    path, deadline = image_path(folder, number), time.monotonic() + WAIT_SECONDS
    if not path.exists():
        request_page(folder, number)
    while not path.exists():
        if token not in runs.drawing or time.monotonic() > deadline:
            return Response(status_code=202 if token in runs.drawing else 409)
        await asyncio.sleep(0.03)
    if not (image := path.read_bytes()):
        raise DamagedFileError("This page cannot be drawn.")
    return Response(image, media_type="image/jpeg")


@router.get("/document.{suffix}")
def download(token: Token, suffix: Literal["md", "json", "txt", "zip"], runs: TheRuns) -> Response:
    path = runs.storage.result(token) / f"document.{suffix}"
    return FileResponse(path, stat_result=path.stat())


@router.get("/images/{name}")
def picture(
    token: Token, name: Annotated[str, Path(pattern=r"^[0-9a-f]+\.[a-z]+$")], runs: TheRuns
) -> Response:
    path = runs.storage.result(token) / "images" / name
    return FileResponse(path, stat_result=path.stat())


@router.get("/tables.{form}")
async def tables(token: Token, form: TableFormat, runs: TheRuns, number: int = 0) -> Response:
    folder = runs.storage.result(token)
    cells = json.loads((folder / "facts.json").read_bytes())["cells"]
    count = sum(cells[number - 1 : number] if number else cells)
    is_small = count <= _FEW_CELLS and _is_small(folder)
    content = await runs.compute(export_tables, folder, number, form, is_small=is_small)
    return Response(content, media_type="application/octet-stream")


@router.get("/form.{form}")
async def form_fields(token: Token, form: TextFormat, runs: TheRuns) -> Response:
    folder = runs.storage.result(token)
    content = await runs.compute(export_form, folder, form, is_small=_is_small(folder))
    return Response(content, media_type="application/octet-stream")


def _is_small(folder: pathlib.Path) -> bool:
    return (folder / "document.json").stat().st_size <= _SMALL_DOCUMENT_BYTES


def _progress(job: Job) -> dict[str, str | int]:
    done, total = job.progress
    if job.waited is None:
        label = "Waiting for a free worker"
    elif not total:
        label = "Opening the file"
    elif done < total:
        label = f"Reading page {done + 1:,} of {total:,}"
    else:
        label = "Preparing the result"
    return {"label": label, "done": done, "total": total}
