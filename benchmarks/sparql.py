"""The workload over HTTP beside Virtuoso and `oxigraph serve-read-only`, and word look-ups under load.

Each query runs in up to four orders. An order's time is the best of three runs after one to warm up; none of
the servers keeps results or plans.
A peer that takes over 5 s is charged 5 s. Virtuoso and wrk come from Debian:
virtuoso-opensource-7-bin and wrk.
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean
from urllib.parse import quote

from _harness import duration, row
from _sparql_peers import SECONDS, Endpoint, Oxigraph, Virtuoso
from _workload import WORKLOAD, shuffles

import kg
from kg.vocabulary import PREFIXES
from tests.support.running import serving


def declared(query: str) -> str:
    return "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in PREFIXES.items() if f"{name}:" in query) + query


def best_of_three(endpoint: Endpoint, query: str) -> tuple[float | None, int | None]:
    first = endpoint.ask(query)
    if first[0] == SECONDS:
        return first
    runs = [endpoint.ask(query) for _ in range(1 if (first[0] or 0) > 0.5 else 3)]
    return min((run for run in runs if run[0] is not None), default=(None, None), key=lambda run: run[0])


def compare(endpoints: dict[str, Endpoint]) -> None:
    row(["Query", *(f"{name}: mean of orders" for name in endpoints), "LexKG's worst order over its best"])
    times: dict[str, dict[str, list]] = {}
    for title, template in WORKLOAD.items():
        queries = list(map(declared, shuffles(template, 4, random.Random(title))))
        runs = {name: [best_of_three(endpoint, query) for query in queries] for name, endpoint in endpoints.items()}
        own = times[title] = {name: [time for time, _ in found] for name, found in runs.items()}
        means = [geometric_mean(found) if all(found) else None for found in own.values()]
        row([title, *map(duration, means), f"{max(own['LexKG']) / min(own['LexKG']):.2f}x"])
        if len({count for found in runs.values() for _, count in found if count is not None}) > 1:
            print("  row counts differ:", {name: [count for _, count in found] for name, found in runs.items()})
    for peer in list(endpoints)[1:]:
        pairs = {t: [p for p in zip(own["LexKG"], own[peer], strict=True) if p[1]] for t, own in times.items()}
        ratios = {t: geometric_mean(theirs / ours for ours, theirs in found) for t, found in pairs.items() if found}
        best = [min(p[1] for p in found) / min(p[0] for p in found) for found in pairs.values() if found]
        print(f"\n{peer}: {geometric_mean(ratios.values()):.2f}x on the {len(ratios)} queries that it answers", end="")
        print(f"; {geometric_mean(best):.2f}x against its best order of each")
        print("  lost:", ", ".join(f"{title} ({ratio:.2f}x)" for title, ratio in ratios.items() if ratio < 1))
    over = [
        t
        for t, own in times.items()
        if any(b and a > 1.2 * b + 0.002 for a, b in zip(own["LexKG"], own["Oxigraph"], strict=True))
    ]
    print("More than 1.2x plus 2 ms slower than Oxigraph in some order:", ", ".join(over) or "none")


def under_load(url: str, folder: Path) -> None:
    words = random.sample([word for word in kg.open().wordnet.entries.keys.all if word.isalpha()], 20_000)
    query = 'SELECT ?d { ?e rdfs:label "%s"@en ; ontolex:sense/ontolex:isLexicalizedSenseOf/skos:definition ?d }'
    for title, path in (
        ("SPARQL", lambda w: f"/sparql?query={quote(query % w)}"),
        ("API", "/api/synsets?word={}".format),
    ):
        (folder / "paths").write_text("\n".join(map(path, words)))
        (folder / "load.lua").write_text(
            f'paths, i = {{}}, 0\nfor line in io.lines("{folder}/paths") do paths[#paths + 1] = line end\n'
            'request = function() i = i % #paths + 1; return wrk.format("GET", paths[i]) end\n'
        )
        for length in ("3s", "10s"):  # the first starts the query processes
            report = subprocess.check_output(
                ["wrk", "-t1", "-c16", "-d", length, "-s", folder / "load.lua", url], text=True
            )
        errors = re.findall(r"Non-2xx.*|Socket errors.*", report)
        rate = re.search(r"Requests/sec: +([0-9]+)", report)[1]
        print(f"{title} look-ups a second, 16 clients: {rate}; errors: {errors or 0}")


def main() -> None:
    with ExitStack() as stack:
        folder, url = Path(stack.enter_context(tempfile.TemporaryDirectory())), stack.enter_context(serving({}))
        if shutil.which("wrk"):
            under_load(url, folder)
        else:
            print("skipped the load test: there is no wrk", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "kg", "export", folder / "dumps"], check=True, capture_output=True)
        endpoints = {"LexKG": Endpoint(int(url.rpartition(":")[2]))}
        for peer in (Oxigraph, Virtuoso):
            if peer is Virtuoso and not shutil.which("virtuoso-t"):
                print("skipped Virtuoso: there is no virtuoso-t", file=sys.stderr)
                continue
            endpoints[peer.__name__] = started = peer(folder / "dumps", folder / peer.__name__)
            stack.callback(started.stop)
        compare(endpoints)


if __name__ == "__main__":
    main()
