"""The default build from nothing but the fetched data: time, peak memory of all its processes, and size."""

import tempfile
from pathlib import Path

from _harness import DATA, timed_command


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        if DATA.exists():
            (Path(home) / "data").symlink_to(DATA)
        print("First build:", timed_command("build", home=home))
        print("Nothing changed:", timed_command("build", home=home))
        size = sum(path.stat().st_size for path in (Path(home) / "snapshots").rglob("*"))
        print(f"Snapshot: {size / 2**20:.0f} MB")


if __name__ == "__main__":
    main()
