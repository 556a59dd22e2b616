"""Times `goldsieve collect` beside Scrapy, measures its frontier, and has other tools check its WARC.

    npm run bench -- collect

It installs Scrapy and warcio under target/ and needs wget. It serves
the web itself, on 127.0.1.1 to 127.0.1.50. It prints Markdown, and exits with 1 if a target is missed.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rig.processes import GOLDSIEVE, ROOT, Command, Timing, install, run_once
from rig.web import HOSTS, LATENCY, Web, article

VENV = ROOT / "target/bench-collect"
LINKS = 30
FRONTIER = 1_000_000
HUBS = 200
MOST_MEGABYTES = 300
PROJECT = Path("bench.goldsieve")


def collect(*words: str) -> tuple[Timing, dict[str, int]]:
    """A run into a new project, and how many addresses had each outcome."""
    PROJECT.unlink(missing_ok=True)
    run = run_once([GOLDSIEVE, "collect", PROJECT, "--json", *words])
    return run, json.loads(run.output)["counts"]


def race(web: Web, pages: int, delay: float, repeats: int) -> Iterator[str]:
    """Crawls `pages` pages of every host, with one request at a time to each."""

    def site(host: int, path: str, _: bool) -> bytes:
        number = int(path[1:])
        links = [f"/{(number + step) % pages}" for step in range(1, LINKS)]
        return article(f"{host} {number}", [*links, f"{web.bases[host - 1]}/{number}"])

    def check(name: str, stored: int) -> None:
        if stored < HOSTS * pages or any(load.most_open > 1 for load in web.loads):
            sys.exit(f"{name} stored {stored} pages, or overran a host.")

    Path("seeds.txt").write_text("".join(f"{base}/0\n" for base in web.bases))
    # Scrapy counts its delay from a request's start, and Goldsieve from its end.
    period = LATENCY + delay if delay else 0
    script = ROOT / "benches/peers/crawl.py"
    scrapy: Command = [
        VENV / "bin/python",
        script,
        "seeds.txt",
        "out.jsonl",
        str(period),
    ]
    ours, theirs = [], []
    for _ in range(repeats):
        web.serve(site)
        caps = ["--max-pages", str(2 * HOSTS * pages), "--delay", str(delay)]
        run, counts = collect("--urls", "seeds.txt", "--follow", *caps)
        check("Goldsieve", counts["kept"])
        ours.append(run)
        web.serve(site)
        theirs.append(run_once(scrapy))
        with open("out.jsonl") as lines:
            check("Scrapy", sum(1 for _ in lines))
    # robots.txt, and then each page after its delay.
    least = LATENCY + pages * (LATENCY + delay)
    our_time, their_time = (
        statistics.median(run.seconds for run in runs) for runs in (ours, theirs)
    )
    our_cpu, their_cpu = (
        statistics.median(run.cpu_seconds for run in runs) for runs in (ours, theirs)
    )
    print(
        f"| {HOSTS * pages} pages, delay {delay} s | {least:.2f} s | {our_time:.2f} s ({our_cpu:.1f} s) "
        f"| {their_time:.2f} s ({their_cpu:.1f} s) | {their_time / our_time:.1f}× "
        f"| {our_time / least - 1:.0%} |",
        flush=True,
    )
    if their_time < 2 * our_time and our_time > 1.1 * least:
        yield f"with a delay of {delay} s, twice Scrapy's speed or 10% over the limits"


def frontier(web: Web) -> Iterator[str]:
    def address(number: int) -> str:
        base = web.bases[number % HOSTS]
        return f"{base}/news/2026/a-headline-of-the-usual-length-{number:07}.html"

    def site(host: int, path: str, _: bool) -> bytes:
        hub = int(path[5:]) if path.startswith("/hub/") else None
        numbers = range(hub, FRONTIER, HUBS) if hub is not None else []
        return article(f"{host} {path}", list(map(address, numbers)))

    web.serve(site)
    hubs = (f"{web.bases[hub % HOSTS]}/hub/{hub}\n" for hub in range(HUBS))
    Path("hubs.txt").write_text("".join(hubs))
    with open("list.txt", "w") as lines:
        lines.writelines(f"{address(number)}\n" for number in range(FRONTIER))
    print("\n| Frontier | Addresses | Time | Peak memory |\n|---|--:|--:|--:|")
    sources = {
        "From links": ["hubs.txt", "--follow", "--order", "breadth-first"],
        "From a list": ["list.txt"],
    }
    for title, words in sources.items():
        run, counts = collect(
            "--urls", *words, "--max-pages", str(2 * HUBS), "--delay", "0"
        )
        count = counts["queued"] + counts["kept"]
        print(
            f"| {title} | {count} | {run.seconds:.1f} s | {run.megabytes:.0f} MB |",
            flush=True,
        )
        if count < FRONTIER or run.megabytes > MOST_MEGABYTES:
            yield f"a million addresses {title.lower()} in {MOST_MEGABYTES} MB"


def contents(project: str | Path) -> dict[str, str]:
    pages = json.loads(run_once([GOLDSIEVE, "pages", project, "--json"]).output)
    return {
        page["url"]: run_once(
            [GOLDSIEVE, "show", project, page["id"], "--source"]
        ).output
        for page in pages
    }


def warc(web: Web) -> Iterator[str]:
    _, counts = collect(
        "--site", web.bases[0], "--delay", "0", "--warc", "ours.warc.gz"
    )
    report = run_once([VENV / "bin/warcio", "check", "-v", "ours.warc.gz"]).output
    passed, records = report.count("digest pass"), 1 + 2 * web.loads[0].requests
    print(f"warcio passes the digests of {passed} of {records} records.")
    if passed != records:
        yield "warcio's check"
    run_once(["wget", "--quiet", "--recursive", "--warc-file=wget", web.bases[0]])
    run_once([GOLDSIEVE, "import", "wget.goldsieve", "wget.warc.gz"])
    is_same = contents("wget.goldsieve") == contents(PROJECT)
    print(
        f"wget's WARC file gives {'the same' if is_same else 'other than our'} {counts['kept']} pages."
    )
    if not is_same:
        yield "the same pages as wget"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    install(VENV, ["scrapy", "warcio"])
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        del os.environ[name]

    web = Web()
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as folder:
        os.chdir(folder)
        missed = list(warc(web))
        print(
            f"\n| {HOSTS} hosts, {LATENCY * 1000:.0f} ms of latency | The limits allow "
            "| Goldsieve (CPU) | Scrapy (CPU) | Speed-up | Over the limits |"
        )
        print("|---|--:|--:|--:|--:|--:|")
        missed += race(web, 100, 0, repeats)
        missed += race(web, 40, 0.25, repeats)
        missed += frontier(web)
        os.chdir(ROOT)
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
