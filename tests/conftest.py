import shutil
import signal

import pytest
from hypothesis import settings

from support import needed
from twentyone.run.sandbox import KINDS, why_unusable

# Started in the background, we would ignore Ctrl-C, and so would each command that we test.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def unmended(monkeypatch):
    """The diagnosis from output alone, as a program gets it once the budget is spent."""
    monkeypatch.setattr("twentyone.diagnose.mending.MOST_RUNS", 0)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = needed("Chromium", shutil.which("chromium") or shutil.which("chromium-browser"))
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(params=KINDS)
def sandbox(request):
    needed(request.param, why_unusable(request.param) is None)
    return request.param
