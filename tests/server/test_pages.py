import httpx
import pytest
from lxml import html
from pyoxigraph import RdfFormat, parse


@pytest.fixture
def browser(url):
    with httpx.Client(base_url=url, headers={"Accept": "text/html,*/*;q=0.8"}, follow_redirects=True) as client:
        yield client


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Geese", "a loud bird"),
        ("leave", "ontonotes:leave.02"),
        ("doctor", "nurse"),
        ("km/h", "a unit of speed"),
        ("km/h%1:00:00::", "km/h.n.01"),
        ("dog.n.01", "canine.n.01"),
        ("leave.01", "The goose left the pond"),
        ("dgo", 'q=dog"'),
    ],
)
def test_search(browser, typed, shown):
    assert shown in browser.get("/search", params={"q": typed}).text


def test_no_link_is_broken(browser):
    pages = ["/", "/compare?a=dog&b=cat"]
    for page in pages:
        response = browser.get(page)
        assert response.status_code == 200 or page.startswith("/search"), page
        if response.headers["Content-Type"].startswith("text/html"):
            links = html.fromstring(response.text).xpath("//@href")
            pages += [link for link in dict.fromkeys(links) if link.startswith("/") and link not in pages]
    assert len(pages) > 100


def test_every_iri_answers(kb, url):
    rows = kb.query("SELECT DISTINCT ?s { ?s ?p ?o FILTER(!CONTAINS(STR(?s), '#')) }")
    with httpx.Client() as client:
        documents = [client.get(row["s"].replace("http://localhost:8000", url)).content for row in rows]
    assert {quad for document in documents for quad in parse(document, RdfFormat.TURTLE)} == set(kb.snapshot.store)


def test_text_stays_text(browser):
    assert "&lt;b&gt;at once" in browser.get("/word/service").text
    response = browser.get("/word/<script>alert(1)</script>")
    assert (response.status_code, "<script>" in response.text) == (404, False)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
