import pytest

from benchmarks.browser import chromium, serving
from tests.page.driving import CAMERAS, opened


@pytest.fixture
def address():
    with serving() as (_, addresses):
        yield addresses[0]


@pytest.fixture
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, address):
    """With staged cameras. In every test, nothing is spoken that is not shown, and no script fails."""
    page, errors = opened(browser, address, CAMERAS, viewport={"width": 1280, "height": 800}), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert (page.evaluate("unshown"), errors) == ([], [])
