"""Times `goldsieve clean` beside Resiliparse, jusText and trafilatura, and scores them all.

    npm run bench -- clean

It installs the peers under target/ and prints Markdown tables. Each
program runs as a whole process, from bytes on disk to JSON Lines. Its time on a single small page
is taken off, so that Python's start doesn't count. It exits with 1 if a floor is missed.
"""

import argparse
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from rig.processes import (
    GOLDSIEVE,
    ROOT,
    Command,
    Timing,
    install,
    run_in_turn,
    run_once,
)
from rig.warc import response

VENV = ROOT / "target/bench-clean"
PEER_PACKAGES = ["resiliparse", "fastwarc", "justext", "trafilatura"]
LEAST_GAIN_OF_TWO_CORES = 1.8
MOST_MEMORY_GROWTH = 1.25
WRAPPER = re.compile(rb"\A\s*<text .*|</text>\s*\Z")


@dataclass
class Corpus:
    title: str
    pages: Path
    gold: Path
    cleaner: str
    # The pages' ids in the gold, where the input numbers them instead.
    ids: list[str] | None = None


def record(number: int, html: bytes) -> bytes:
    """A gzip member, as crawlers write each record."""
    url = f"http://example{number}.org/"
    return gzip.compress(response(url, "text/html", html), 6)


def as_warc(corpus: Corpus, path: Path) -> Corpus:
    files = sorted(corpus.pages.iterdir())
    with path.open("wb") as warc:
        for number, file in enumerate(files):
            warc.write(record(number, gzip.decompress(file.read_bytes())))
    ids = [file.name.split(".")[0] for file in files]
    return Corpus(
        f"{corpus.title} as a WARC file", path, corpus.gold, corpus.cleaner, ids
    )


def ours(pages: Path, *options: str) -> Command:
    return [GOLDSIEVE, "clean", pages, *options]


def peer(name: str, pages: Path) -> Command:
    return [VENV / "bin/python", ROOT / "benches/peers/clean.py", name, pages]


def accuracy(corpus: Corpus, output: str, scratch: Path) -> float:
    """The `words` F1, in per cent."""
    texts = {}
    for page in map(json.loads, output.rstrip("\n").split("\n")):
        texts[corpus.ids[int(page["id"]) - 1] if corpus.ids else page["id"]] = page[
            "text"
        ]
    file = scratch / "texts.json"
    file.write_text(json.dumps(texts))
    scored = run_once(
        [GOLDSIEVE, "compare", corpus.gold, file, "--metric", "words", "--json"]
    )
    return 100 * json.loads(scored.output)["runs"][0]["scores"]["f1"]


def without_slowest(run: Timing) -> Timing:
    """A few pages take Resiliparse seconds. Comparing with its total would flatter Goldsieve."""
    lines = run.output.rstrip("\n").split("\n")
    times = sorted((json.loads(line)["seconds"] for line in lines), reverse=True)
    slowest = sum(times[: len(times) // 100])
    return replace(
        run, seconds=run.seconds - slowest, cpu_seconds=run.cpu_seconds - slowest
    )


def race(corpus: Corpus, repeats: int, scratch: Path) -> Iterable[str]:
    """Prints a row for each program, and gives the floors that were missed."""

    def timed(commands: list[Command], repeats: int) -> list[Timing]:
        idle = [
            [scratch / "one" if word == corpus.pages else word for word in it]
            for it in commands
        ]
        runs = run_in_turn(commands, repeats)
        for run, start in zip(runs, run_in_turn(idle, 3), strict=True):
            run.seconds -= start.seconds
            run.cpu_seconds -= start.cpu_seconds
        return runs

    quick = [
        ours(corpus.pages, "--cleaner", corpus.cleaner, "--jobs", jobs) for jobs in "12"
    ]
    one, two, fastest = timed([*quick, peer("resiliparse", corpus.pages)], repeats)
    justext, trafilatura = timed(
        [peer(it, corpus.pages) for it in ("justext", "trafilatura")], 1
    )
    steady = without_slowest(fastest)
    rows = {
        f"`{corpus.cleaner}`, one core": one,
        f"`{corpus.cleaner}`, two cores": two,
        "Resiliparse": fastest,
        "Resiliparse, less its slowest 1% of pages": steady,
        "jusText": justext,
        "trafilatura": trafilatura,
    }
    for name, run in rows.items():
        pages = run.output.count("\n")
        print(
            f"| {corpus.title} | {name} | {pages / run.seconds:.0f} "
            f"| {steady.seconds / run.seconds:.2f}× | {1000 * run.cpu_seconds / pages:.2f} ms "
            f"| {accuracy(corpus, run.output, scratch):.1f} |",
            flush=True,
        )
    if one.seconds > steady.seconds:
        yield f"Resiliparse's speed on {corpus.title}"
    if one.seconds < LEAST_GAIN_OF_TWO_CORES * two.seconds:
        yield f"{LEAST_GAIN_OF_TWO_CORES} times on two cores on {corpus.title}"


def memory(pages: Path, scratch: Path) -> Iterable[str]:
    """Prints the peak memory on two WARC files that repeat the same pages."""
    files = sorted(pages.iterdir())[:500]
    records = b"".join(
        record(number, WRAPPER.sub(b"", file.read_bytes()))
        for number, file in enumerate(files)
    )
    peaks = []
    print("\n| Pages in a WARC file | Peak memory |\n|--:|--:|")
    for count in (10_000, 100_000):
        warc = scratch / "large.warc.gz"
        with warc.open("wb") as file:
            file.writelines([records] * (count // len(files)))
        out = str(scratch / "large.jsonl.zst")
        peaks.append(peak_megabytes(ours(warc, "--jobs", "2", "--out", out, "--force")))
        print(f"| {count} | {peaks[-1]:.0f} MB |", flush=True)
    if peaks[1] > MOST_MEMORY_GROWTH * peaks[0]:
        yield "flat memory"


def cost(corpus: Corpus) -> None:
    """Prints what a billion pages like these would take, from the CPU time on one core."""
    print(
        f"\n| A billion pages like {corpus.title} | Core-hours | Output |\n|---|--:|--:|"
    )
    for options in ([], ["--language", "en"], ["--dedupe"], ["--hashes"]):
        run = run_once(ours(corpus.pages, "--jobs", "1", *options))
        scale = 1e9 / len(corpus.ids or [])
        print(
            f"| `{' '.join(['clean', *options])}` | {scale * run.cpu_seconds / 3600:.0f} "
            f"| {scale * len(run.output.encode()) / 1e12:.1f} TB |",
            flush=True,
        )


def peak_megabytes(command: Command) -> float:
    """A child's peak starts at its parent's size, so a small parent of its own measures it."""
    code = "import sys, metrics; print(metrics.run_once(sys.argv[1:]).megabytes)"
    return float(
        subprocess.check_output(
            [sys.executable, "-c", code, *command], cwd=ROOT / "benches"
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    corpora = Path(os.environ["GOLDSIEVE_CORPORA"]).absolute()
    install(VENV, PEER_PACKAGES)

    cleaneval = Corpus(
        "CleanEval", corpora / "cleaneval/html", corpora / "cleaneval/gold", "sieve"
    )
    wcxb = Corpus(
        "WCXB", corpora / "wcxb/html", corpora / "wcxb/ground-truth", "sieve-main"
    )
    zyte = Corpus(
        "Zyte", corpora / "zyte/html", corpora / "zyte/ground-truth.json", "sieve-main"
    )
    print(
        "| Input | Cleaner | Pages a second | Against Resiliparse | CPU time a page | `words` F1 |"
    )
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as folder:
        scratch = Path(folder)
        (scratch / "one").mkdir()
        (scratch / "one/1.html").write_text(
            "<html><body><p>One small page.</p></body></html>"
        )
        warc = as_warc(wcxb, scratch / "wcxb.warc.gz")
        inputs = [cleaneval, wcxb, warc, zyte]
        missed = [
            floor for corpus in inputs for floor in race(corpus, repeats, scratch)
        ]
        print(
            "\nThe shipped models learned from CleanEval and WCXB, so only Zyte's F1 is on unseen pages."
        )
        missed += memory(cleaneval.pages, scratch)
        cost(warc)
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
