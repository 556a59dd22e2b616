"""Times Goldsieve's metrics beside their peers, as whole processes.

    npm run bench -- metrics

It installs the peers under target/ and prints Markdown tables.
It exits with 1 if a target is missed, or if a peer that computes the same figure gets another.
"""

import argparse
import html
import json
import os
import random
import re
import sys
import tempfile
from pathlib import Path

from rig.processes import (
    GOLDSIEVE,
    ROOT,
    Command,
    Timing,
    install,
    run_in_turn,
)

VENV = ROOT / "target/bench-metrics"
PEER_PACKAGES = ["rapidfuzz", "rouge-score==0.1.2"]
LONG_TOKENS = 200_000


def peer(name: str, texts: Path, gold: Path) -> Command:
    return [VENV / "bin/python", ROOT / "benches/peers/score.py", name, texts, gold]


def compare(metric: str, texts: Path, gold: Path) -> Command:
    return [GOLDSIEVE, "compare", gold, texts, "--metric", metric, "--json"]


def race(
    title: str, ours: Command, theirs: Command, repeats: int
) -> tuple[Timing, Timing]:
    every, one, other = run_in_turn([ours, [*ours, "--jobs", "1"], theirs], repeats)
    print(
        f"| {title} | {other.seconds:.3f} s | {every.seconds:.3f} s "
        f"| {other.seconds / every.seconds:.1f}× | {one.seconds:.3f} s "
        f"| {other.seconds / one.seconds:.1f}× | {other.cpu_seconds / one.cpu_seconds:.1f}× |",
        flush=True,
    )
    return every, other


def write_plain_sample(texts: Path, gold: Path, folder: Path) -> int:
    """Every twentieth pair as plain text, since rouge-score would take a quarter of an hour on all of them."""
    names = sorted(file.name for file in gold.iterdir())[::20]
    for side, source in (("texts", texts), ("gold", gold)):
        (folder / side).mkdir()
        for name in names:
            text = html.unescape(
                (source / name).read_bytes().decode("utf-8-sig", "replace")
            )
            plain = re.sub(r"(?i)\A\s*URL:.*|</?[phl]>|[&\x00-\x08]", " ", text)
            (folder / side / name).write_text(plain, encoding="utf-8")
    return len(names)


def write_long_pair(output: Path, gold: Path) -> None:
    """Two texts with a prose-like vocabulary that differ in every tenth token."""
    generator = random.Random(1)
    ranks = range(1, 50_001)
    words, weights = [f"w{rank}" for rank in ranks], [1 / rank for rank in ranks]
    first, other = (generator.choices(words, weights, k=LONG_TOKENS) for _ in range(2))
    second = [
        b if generator.random() < 0.1 else a for a, b in zip(first, other, strict=True)
    ]
    for path, tokens in ((output, first), (gold, second)):
        lines = (" ".join(tokens[at : at + 50]) for at in range(0, LONG_TOKENS, 50))
        path.write_text("".join(f"<p>{line}\n" for line in lines), encoding="utf-8")


def measure(texts: Path, gold: Path, scratch: Path, repeats: int) -> dict[str, bool]:
    """Prints the tables, and gives each requirement with whether it was met."""
    met: dict[str, bool] = {}
    pairs = len(list(gold.iterdir()))
    print(
        f"Medians of {repeats} runs on {os.cpu_count()} cores, on CleanEval with jusText.\n"
    )
    print(
        "| Goldsieve and peer | Peer | Goldsieve | Faster | `--jobs 1` | Faster | In CPU time |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")

    command: Command = [GOLDSIEVE, "cleaneval", "-t", "-n", texts, gold]
    title = f"`cleaneval` and difflib, {pairs} pairs"
    ours, theirs = race(title, command, peer("difflib", texts, gold), repeats)
    met["cleaneval is 20× as fast as difflib"] = theirs.seconds >= 20 * ours.seconds
    met["cleaneval matches what difflib does"] = (
        ours.output.split()[7] == theirs.output.strip()
    )

    title = f"`words` and RapidFuzz, {pairs} pairs"
    command = compare("words", texts, gold)
    ours, theirs = race(title, command, peer("rapidfuzz", texts, gold), repeats)
    met["words is 2× as fast as RapidFuzz"] = theirs.seconds >= 2 * ours.seconds

    title = f"`rouge-lsum` and rouge-score, {write_plain_sample(texts, gold, scratch)} pairs"
    # One round is enough, and takes the peer most of a minute.
    sample = scratch / "texts", scratch / "gold"
    ours, theirs = race(
        title, compare("rouge-lsum", *sample), peer("rouge-score", *sample), 1
    )
    met["rouge-lsum is 100× as fast as rouge-score"] = (
        theirs.seconds >= 100 * ours.seconds
    )
    f1 = json.loads(ours.output)["runs"][0]["scores"]["f1"]
    met["rouge-lsum equals rouge-score"] = abs(f1 - float(theirs.output)) < 1e-9

    long_pair = scratch / "output.txt", scratch / "gold.txt"
    write_long_pair(*long_pair)
    alone = [("cleaneval-2007", f"{pairs} pairs", (texts, gold), 1)] + [
        (metric, f"two texts of {LONG_TOKENS:,} tokens", long_pair, 10)
        for metric in ("words", "levenshtein", "cleaneval-2007")
    ]
    print("\n| Metric | On | Time | Peak memory |\n|---|---|--:|--:|")
    for metric, what, paths, limit in alone:
        [ours] = run_in_turn([compare(metric, *paths)], repeats)
        print(
            f"| `{metric}` | {what} | {ours.seconds:.3f} s | {ours.megabytes:.0f} MB |"
        )
        within = ours.seconds < limit and ours.megabytes < 500
        met[f"{metric} on {what} takes under {limit} s and 500 MB"] = within
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the metrics beside their peers.")
    parser.add_argument(
        "--repeats", type=int, default=3, help="runs of each command (default 3)"
    )
    repeats = parser.parse_args().repeats
    corpus = Path(os.environ["GOLDSIEVE_CORPORA"]) / "cleaneval"

    install(VENV, PEER_PACKAGES)
    with tempfile.TemporaryDirectory() as scratch:
        met = measure(corpus / "runs/justext", corpus / "gold", Path(scratch), repeats)
    for requirement in (
        requirement for requirement, is_met in met.items() if not is_met
    ):
        print(f"Not met: {requirement}", file=sys.stderr)
    return 0 if all(met.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
