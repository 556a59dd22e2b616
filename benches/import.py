"""Times `goldsieve import`, and measures its memory on a large WARC file.

    npm run bench -- import

It prints a Markdown table. It exits with 1 if a target is missed.
The WARC file is made from the WCXB pages, the heaviest at hand, and needs 2 GB of free disk.
"""

import argparse
import gzip
import itertools
import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

from rig.processes import GOLDSIEVE, ROOT, Timing, run_once
from rig.warc import response

LEAST_PAGES_PER_SECOND = 500
MOST_MEGABYTES = 300
IMAGE_BYTES = 20_000


def write_warc(path: Path, pages: Path, size: int) -> None:
    """Each page has an address and an image of its own."""
    with path.open("wb") as warc:
        for number, page in enumerate(itertools.cycle(sorted(pages.iterdir()))):
            if warc.tell() >= size:
                return
            url = f"http://example.org/{number}"
            html = (
                gzip.decompress(page.read_bytes()) + f'<img src="{url}.png">'.encode()
            )
            warc.write(response(url, "text/html; charset=utf-8", html))
            image = b"\x89PNG\r\n\x1a\n" + os.urandom(IMAGE_BYTES)
            warc.write(response(f"{url}.png", "image/png", image))


def measure(
    title: str, source: Path, scratch: Path, repeats: int
) -> tuple[float, float]:
    """Pages a second, by the median time, and the peak memory. Each run makes a new project."""
    runs: list[Timing] = []
    for _ in range(repeats):
        project = scratch / "bench.goldsieve"
        runs.append(
            run_once([GOLDSIEVE, "import", project, source, "--json", "--jobs", "2"])
        )
        project.unlink()
    pages = json.loads(runs[0].output)["pages"]
    seconds = statistics.median(run.seconds for run in runs)
    cpu_seconds = statistics.median(run.cpu_seconds for run in runs)
    megabytes = max(run.megabytes for run in runs)
    print(
        f"| {title} | {pages} | {seconds:.2f} s | {cpu_seconds:.2f} s "
        f"| {pages / seconds:.0f} | {megabytes:.0f} MB |",
        flush=True,
    )
    return pages / seconds, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--warc-megabytes", type=int, default=1000)
    arguments = parser.parse_args()
    corpora = Path(os.environ["GOLDSIEVE_CORPORA"])

    print("| Import | Pages | Time | CPU time | Pages a second | Peak memory |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as folder:
        scratch, repeats = Path(folder), arguments.repeats
        cleaneval = corpora / "cleaneval"
        speed, _ = measure("CleanEval pages", cleaneval / "html", scratch, repeats)
        measure("CleanEval with gold, annotators and runs", cleaneval, scratch, repeats)
        warc = scratch / "large.warc"
        write_warc(warc, corpora / "wcxb/html", arguments.warc_megabytes * 1_000_000)
        _, megabytes = measure(
            f"A WARC file of {arguments.warc_megabytes} MB", warc, scratch, 1
        )

    if speed < LEAST_PAGES_PER_SECOND:
        sys.exit(f"Missed: {LEAST_PAGES_PER_SECOND} CleanEval pages a second.")
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"Missed: {MOST_MEGABYTES} MB for the WARC file.")


if __name__ == "__main__":
    main()
