"""Sends mixed requests to a server of its own on loopback, and kills a busy worker on the way.

    python -m benchmarks.load [--requests 500] [--clients 8]

Exits with 1 if an answer is wrong, a file is left, or memory is still growing at the end.
"""

import re
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil
import typer
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError

from benchmarks.load_cases import Case, make_cases
from benchmarks.local_server import TOKEN, App, Site, running_app, running_site

MAX_FILE_MB = 2
GROWTH_ALLOWED = 1.1  # of the last fifth's memory over the most before it


@dataclass(frozen=True)
class Outcome:
    verdict: str  # right, refused, crashed or wrong
    seconds: float
    server_mb: float
    workers_mb: float


class Clients:
    def __init__(self, app: App, site: Site, folder: Path) -> None:
        self.app, self.site, self.folder = app, site, folder
        self.own = threading.local()

    def send(self, number: int, case: Case) -> Outcome:
        if not hasattr(self.own, "rest"):
            headers = {"Authorization": f"Bearer {TOKEN}"}
            limits = httpx.Limits(keepalive_expiry=1)  # well before the server closes an idle one
            self.own.rest = httpx.Client(
                base_url=self.app.url, headers=headers, timeout=600, limits=limits
            )
            self.own.gradio = Client(self.app.url, verbose=False, analytics_enabled=False)
        began = time.perf_counter()
        call = self._gradio if case.route == "/extract" else self._rest
        status, text = call(number, case)
        seconds = time.perf_counter() - began
        if (verdict := judge(case, status, text)) == "wrong":
            print(f"wrong: {case.route} {case.name}: {status} {text[:200]!r}", file=sys.stderr)
        server = _megabytes(self.app.process)
        return Outcome(verdict, seconds, server, sum(map(_megabytes, self.app.process.children())))

    def _rest(self, number: int, case: Case) -> tuple[int | None, str]:
        fields = {"start_page": case.page - 1, "end_page": case.page - 1} if case.page else {}
        if case.route == "/parse":
            files = {"file": (case.name, case.data)}
            response = self.own.rest.post("/parse", data=fields, files=files)
        else:
            self.site.answers[f"/{number}/{case.name}"] = (200, {}, case.data)
            url = f"{self.site.url}/{number}/{case.name}"
            response = self.own.rest.post("/parse/url", json={"url": url, **fields})
        reply = response.json()
        return response.status_code, reply["markdown"] if reply["success"] else reply["error"]

    def _gradio(self, number: int, case: Case) -> tuple[int | None, str]:
        """Gradio's errors have no status."""
        path = self.folder / str(number) / case.name
        path.parent.mkdir()
        path.write_bytes(case.data)
        try:
            pages = str(case.page or "")
            forms = self.own.gradio.predict(handle_file(path), pages=pages, api_name="/extract")
        except (AppError, ValueError) as error:  # the client itself refuses a file past the limit
            return None, str(error)
        return 200, forms[0]


def judge(case: Case, status: int | None, text: str) -> str:
    if status == 200:
        foreign = set(re.findall(r"mark[a-z]{5}z", text)) - {case.expected}
        return "right" if case.status == 200 and case.expected in text and not foreign else "wrong"
    if status in (500, None) and "crashed" in text:
        return "crashed"
    is_one_line = len(text.splitlines()) == 1
    is_due = case.status != 200 and status in (case.status, None) and case.expected in text
    return "refused" if is_due and is_one_line else "wrong"


def kill_a_busy_worker(app: App) -> None:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for worker in app.workers():
            if worker.status() == psutil.STATUS_RUNNING:
                return worker.kill()
    raise RuntimeError("No worker was ever busy.")


def _megabytes(process: psutil.Process) -> float:
    with suppress(psutil.NoSuchProcess):
        return process.memory_info().rss / 1024**2
    return 0


def run(app: App, folder: Path, cases: list[Case], clients: int) -> list[Outcome]:
    with running_site() as site, ThreadPoolExecutor(clients) as threads:
        send = Clients(app, site, folder).send
        answers = [threads.submit(send, number, case) for number, case in enumerate(cases)]
        answers[len(cases) // 4].result()
        kill_a_busy_worker(app)
        return [answer.result() for answer in answers]


def main(requests: int = typer.Option(500, min=50), clients: int = typer.Option(8, min=1)) -> None:
    cases = make_cases(requests, MAX_FILE_MB * 1024**2)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_app(Path(folder), MAX_FILE_SIZE_MB=str(MAX_FILE_MB)) as app,
    ):
        began = time.perf_counter()
        outcomes = run(app, Path(folder), cases, clients)
        seconds = time.perf_counter() - began
        left = app.leftovers()

    verdicts = Counter(outcome.verdict for outcome in outcomes)
    waits = statistics.quantiles((outcome.seconds for outcome in outcomes), n=20)
    fifths = [outcomes[requests * n // 5 : requests * (n + 1) // 5] for n in range(5)]
    server = [max(outcome.server_mb for outcome in fifth) for fifth in fifths]
    workers = [statistics.median(outcome.workers_mb for outcome in fifth) for fifth in fifths]
    print(f"{requests} requests from {clients} clients in {seconds:.0f} s")
    print(
        *(f"{verdicts[name]} {name}" for name in ("right", "refused", "crashed", "wrong")), sep=", "
    )
    print(f"seconds per request: median {waits[9]:.2f}, 95th percentile {waits[18]:.2f}")
    print("server MB, peak of each fifth:", *map(round, server))
    print("workers MB, median of each fifth:", *map(round, workers))
    print(f"files left: {len(left)}")
    is_growing = any(sizes[-1] > max(sizes[:-1]) * GROWTH_ALLOWED for sizes in (server, workers))
    raise typer.Exit(int(bool(verdicts["wrong"] or verdicts["crashed"] > 1 or left or is_growing)))


if __name__ == "__main__":
    typer.run(main)
