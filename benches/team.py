"""Times `goldsieve merge` and `agreement` on 1,000 pages with three annotators.

    npm run bench -- team

It prints a Markdown table. It exits with 1 if a target is missed.
The pages are CleanEval's, some twice. Each annotator's text is the gold less a random tenth of its
lines. Two annotators' work has a log of 21 entries a page, and the third's is plain-editor files.
"""

import argparse
import itertools
import json
import os
import random
import shutil
import sqlite3
import statistics
import sys
import tempfile
import uuid
from contextlib import closing
from pathlib import Path

from rig.processes import GOLDSIEVE, ROOT, Timing, run_once

PAGES = 1000
TEAM = ["ann", "bob", "kim"]
MOST_SECONDS_TO_MERGE = 5
MOST_SECONDS_FOR_AGREEMENT = 2


def goldsieve(*words: str | Path) -> Timing:
    return run_once([GOLDSIEVE, *words, "--jobs", "2"])


def write_pages(cleaneval: Path, scratch: Path) -> None:
    rng = random.Random(1)
    for folder in ["html", *TEAM]:
        (scratch / folder).mkdir()
    golds = itertools.cycle(sorted((cleaneval / "gold").iterdir()))
    for number, gold in zip(range(PAGES), golds, strict=False):
        page = cleaneval / "html" / f"{gold.stem}.html"
        shutil.copy(page, scratch / "html" / f"{number}.html")
        lines = gold.read_bytes().splitlines(keepends=True)
        for name in TEAM:
            kept = b"".join(line for line in lines if rng.random() > 0.1)
            (scratch / name / f"{number}-{name}.txt").write_bytes(kept)


def add_logs(packet: Path) -> None:
    """Turns files into work done in Goldsieve: ten times, all is deleted and that is undone."""
    with closing(sqlite3.connect(packet)) as db, db:
        for key, state in db.execute("SELECT key, state FROM annotations").fetchall():
            lists = json.loads(state).items()
            edit = {name: {"at": 0, "old": old, "new": []} for name, old in lists}
            for entry in [{"edit": edit}, "undo"] * 10:
                row = (key, uuid.uuid4().hex, json.dumps(entry))
                db.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?)", row)
        db.execute("UPDATE annotations SET imported = NULL")


def report(title: str, runs: list[Timing], most_seconds: float) -> bool:
    seconds = statistics.median(run.seconds for run in runs)
    cpu_seconds = statistics.median(run.cpu_seconds for run in runs)
    megabytes = max(run.megabytes for run in runs)
    print(
        f"| {title} | {seconds:.2f} s | {cpu_seconds:.2f} s "
        f"| {megabytes:.0f} MB | {most_seconds} s |",
        flush=True,
    )
    return seconds < most_seconds


def measure(scratch: Path, repeats: int) -> bool:
    project, trial = scratch / "news.goldsieve", scratch / "trial.goldsieve"
    packets = [scratch / "out" / f"news-{name}.goldsieve" for name in TEAM]
    goldsieve("import", project, scratch / "html")
    goldsieve("assign", project, *TEAM, "--overlap", "3")
    goldsieve("pack", project, "--out", scratch / "out")
    for name, packet in zip(TEAM, packets, strict=True):
        goldsieve("import", packet, "--annotations", scratch / name)
    for packet in packets[:2]:
        add_logs(packet)

    def merge(packet: Path) -> Timing:
        shutil.copy(project, trial)
        run = goldsieve("merge", trial, packet, "--json")
        if json.loads(run.output)["merged"][0]["added"] != PAGES:
            sys.exit(f"{packet.name} didn't bring {PAGES} annotations.")
        return run

    print(f"| {PAGES:,} pages | Time | CPU time | Peak memory | Target |")
    print("|---|--:|--:|--:|--:|")
    kinds = {"edit logs": packets[0], "plain-editor files": packets[2]}
    met = [
        report(
            f"Merge a packet of {kind}",
            [merge(packet) for _ in range(repeats)],
            MOST_SECONDS_TO_MERGE,
        )
        for kind, packet in kinds.items()
    ]
    goldsieve("merge", project, *packets)
    # Each run has a copy, so that it finds nothing in the cache.
    runs = [
        goldsieve("agreement", shutil.copy(project, trial), "--json")
        for _ in range(repeats)
    ]
    if json.loads(runs[0].output)["pages"] != PAGES:
        sys.exit(f"Agreement didn't cover {PAGES} pages.")
    title = "Agreement of three annotators"
    return report(title, runs, MOST_SECONDS_FOR_AGREEMENT) and all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    cleaneval = Path(os.environ["GOLDSIEVE_CORPORA"]) / "cleaneval"
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as folder:
        write_pages(cleaneval, Path(folder))
        if not measure(Path(folder), repeats):
            sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
