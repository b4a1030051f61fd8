"""The API alone, with other settings and with jobs that misbehave."""

import pytest
from fastapi.testclient import TestClient

from docparse.web.rest import routes
from docparse.web.settings import ServerSettings
from docparse.workers import Limits, WorkerPool
from tests.workers import stand_ins


@pytest.fixture(scope="module")
def pool():
    with WorkerPool(1, queue_size=0, limits=Limits(3, 1000)) as pool:
        yield pool


def parse(pool, token="token"):
    with TestClient(routes.build_api(ServerSettings(api_token=token), pool)) as client:
        headers = {"Authorization": f"Bearer {token or ''}"}
        return client.post("/parse", files={"file": ("a.csv", b"a,b\n1,2\n")}, headers=headers)


def test_without_a_token_the_routes_are_closed_and_say_how_to_open_them(pool):
    response = parse(pool, token=None)
    assert response.status_code == 401
    assert "set API_TOKEN" in response.json()["error"]


def test_a_full_queue_is_a_429_with_a_time_to_retry(pool):
    with pool.admit():
        response = parse(pool)
    assert (response.status_code, response.json()["success"]) == (429, False)
    assert int(response.headers["Retry-After"]) > 0


@pytest.mark.parametrize(
    ("stand_in", "status", "cause"),
    [(stand_ins.crash, 500, "crashed"), (stand_ins.hang, 504, "more than 3 seconds")],
)
def test_a_crash_and_a_hang_each_have_their_status(pool, monkeypatch, stand_in, status, cause):
    monkeypatch.setattr(routes, "write_reply", stand_in)
    response = parse(pool)
    assert (response.status_code, response.json()["success"]) == (status, False)
    assert cause in response.json()["error"]
