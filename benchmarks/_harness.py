"""What the benchmarks share."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from kg import settings

sys.path.insert(0, str(Path(__file__).parent.parent))
DATA = settings.from_environment().home_path / "data"


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    """Give the best time of several runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def with_nltk_data() -> dict[str, str]:
    """Give an environment in which NLTK finds what the build fetched."""
    return os.environ | {"NLTK_DATA": os.pathsep.join(filter(None, [os.environ.get("NLTK_DATA"), str(DATA)]))}


def new_process(script: str, runs: int = 3) -> tuple[float, float]:
    """Give the best wall time of a fresh Python process, and its peak memory in MB."""
    peak = "\nprint(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"
    env = with_nltk_data()
    outputs = []
    command = [sys.executable, "-W", "ignore", "-c", script + peak]
    best = seconds(lambda: outputs.append(subprocess.check_output(command, env=env)), runs)
    return best, int(outputs[-1].split()[-1]) / 1024


def resident_mb(pid: int) -> float:
    with suppress(OSError):
        children = [
            int(child)
            for task in Path(f"/proc/{pid}/task").iterdir()
            for child in (task / "children").read_text().split()
        ]
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20 + sum(map(resident_mb, children))
    return 0.0


def timed_command(*arguments: object, home: object) -> str:
    """Run `kg`, and give its time and the peak memory of all its processes."""
    start, peak = time.perf_counter(), 0.0
    command = [sys.executable, "-m", "kg", *map(str, arguments)]
    with subprocess.Popen(command, env=os.environ | {"KG_HOME": str(home)}, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_mb(process.pid))
            time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{command} failed")
    return f"{time.perf_counter() - start:.1f} s, {peak:.0f} MB"


def duration(value: float | None) -> str:
    if value is None:
        return "-"
    unit, scale = next((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 0)) if value >= 0.9995 * s)
    return f"{value / (scale or 1e-9):.3g} {unit}"


def row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
