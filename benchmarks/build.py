"""The default build from nothing but the fetched data: time, peak memory of all its processes, and size."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from _harness import DATA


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


def timed(*arguments: object, home: object) -> str:
    start, peak = time.perf_counter(), 0.0
    command = [sys.executable, "-m", "kg", *map(str, arguments)]
    with subprocess.Popen(command, env=os.environ | {"KG_HOME": str(home)}, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_mb(process.pid))
            time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{command} failed")
    return f"{time.perf_counter() - start:.1f} s, {peak:.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        if DATA.exists():
            (Path(home) / "data").symlink_to(DATA)
        print("First build:", timed("build", home=home))
        print("Nothing changed:", timed("build", home=home))
        size = sum(path.stat().st_size for path in (Path(home) / "snapshots").rglob("*"))
        print(f"Snapshot: {size / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
