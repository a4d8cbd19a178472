import pytest

from tests.server.crawling import browser_at


@pytest.fixture
def browser(url):
    with browser_at(url) as client:
        yield client
