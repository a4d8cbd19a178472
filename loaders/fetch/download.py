"""Downloads that are either whole and verified, or absent."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx

from kg.errors import Unavailable
from kg.progress import progress

TIMEOUT = httpx.Timeout(60.0, connect=5.0)
# An index is small, so a server that is slow to send one is as good as unreachable.
INDEX_TIMEOUT = httpx.Timeout(5.0)


class Remote(NamedTuple):
    url: str
    algorithm: str
    checksum: str
    size: int


@contextmanager
def _as_unavailable(url: str) -> Iterator[None]:
    try:
        yield
    except httpx.HTTPStatusError as error:
        raise Unavailable(f"{url} answered {error.response.status_code}") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Unavailable(f"{url}: {error or type(error).__name__}") from None


def read_index(url: str) -> bytes:
    with _as_unavailable(url):
        return httpx.get(url, timeout=INDEX_TIMEOUT, follow_redirects=True).raise_for_status().content


def download(remote: Remote, scratch: Path) -> Path:
    """Fetch a file into the scratch folder, and give its path once its checksum is right."""
    path = scratch / httpx.URL(remote.url).path.rpartition("/")[2]
    digest, size = hashlib.new(remote.algorithm, usedforsecurity=False), 0
    with _as_unavailable(remote.url), httpx.stream("GET", remote.url, timeout=TIMEOUT, follow_redirects=True) as reply:
        reply.raise_for_status()
        with path.open("wb") as file, progress(f"Fetching {path.name}", remote.size, "B") as advance:
            for chunk in reply.iter_bytes():
                size += len(chunk)
                if size > remote.size:
                    break
                file.write(chunk)
                digest.update(chunk)
                advance(len(chunk))
    if size != remote.size or digest.hexdigest() != remote.checksum:
        path.unlink()
        raise Unavailable(f"{remote.url} arrived damaged: its size or {remote.algorithm} is not the published one")
    return path
