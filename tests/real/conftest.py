"""These tests use the knowledge base under KG_HOME, which `make test-real` builds first."""

import os
import shutil

import pytest

import kg
from kg import settings
from tests.support.running import nltk_readers, serving


@pytest.fixture(scope="session")
def real():
    return kg.open()


@pytest.fixture(scope="session")
def real_url():
    with serving({}) as address:
        yield address


@pytest.fixture(scope="session")
def real_nltk():
    return nltk_readers(settings.from_environment().home_path / "data")


@pytest.fixture
def page():
    """A page in Chromium that reaches loopback only."""
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
    with sync_playwright() as playwright:
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        opened = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
        opened.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
        yield opened
