import os
import shutil

import pytest

# On a busy machine torch's threads spin waiting for one another, and tests take minutes.
os.environ.setdefault("OMP_NUM_THREADS", "1")

PROGRAMS = {"libreoffice": ("soffice", "libreoffice"), "chromium": ("chromium", "chromium-browser")}


def pytest_configure(config):
    for name in PROGRAMS:
        config.addinivalue_line("markers", f"{name}: needs {name} on the PATH")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps a file's tests in one process, and all of tests/web, which share a server."""
    for item in items:
        file = item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("web" if file.startswith("tests/web/") else file))


def pytest_runtest_setup(item):
    for name, commands in PROGRAMS.items():
        if item.get_closest_marker(name) and not any(map(shutil.which, commands)):
            pytest.skip(f"{name} is not installed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("DOCPARSE_NO_SKIPS"):
        report.outcome = "failed"
    return report
