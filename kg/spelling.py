"""Near spellings, for errors and search pages."""

from collections.abc import Sequence


def near(text: str, candidates: Sequence[str], limit: int = 5) -> list[str]:
    """List the candidates within two edits of `text`, nearest first."""
    from rapidfuzz import distance, process

    matches = process.extract(text, candidates, scorer=distance.OSA.distance, score_cutoff=2, limit=limit)
    return [match for match, _, _ in matches]
