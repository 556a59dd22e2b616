"""Cleans WARC files on Spark, and removes duplicates across all of them.

    spark-submit examples/spark/clean_warcs.py --out corpus/ crawl/*.warc.gz

Each task runs `goldsieve clean --hashes` on one file, so every executor needs the program and
must reach the files by these paths. The texts equal those of `goldsieve clean --dedupe` on the
same files in the same order.

On one machine the rule is a single ordered pass, which remembers only the text that stays. Here
it is a fixed point. Each round asks the shuffle for the first document that keeps each hash, and
judges every document again by that. A verdict rests only on earlier documents, so the rounds
settle on the ordered pass's result.
"""

import argparse
import json
import shlex
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pyspark import RDD, SparkContext, StorageLevel

# The file's index, and the page's index in the file.
Position = tuple[int, int]
# The `hashes` of a line: {"document": HASH, "paragraphs": [{"ngrams": [HASH]} or {"snippet": HASH}]}.
Hashes = dict[str, Any]


def clean(command: list[str], index: int, path: str) -> Iterator[tuple[Position, dict]]:
    with subprocess.Popen([*command, "--", path], stdout=subprocess.PIPE) as process:
        for number, line in enumerate(process.stdout or []):
            yield (index, number), json.loads(line)
    if process.returncode != 0:
        raise RuntimeError(f"goldsieve failed on {path}; the executor's log says why")


def own_hashes(paragraph: dict[str, Any]) -> list[int]:
    snippet = paragraph.get("snippet")
    return paragraph.get("ngrams", [] if snippet is None else [snippet])


def all_hashes(hashes: Hashes) -> set[int]:
    inner = (one for paragraph in hashes["paragraphs"] for one in own_hashes(paragraph))
    return {hashes["document"], *inner}


def judge(
    hashes: Hashes, earlier: Iterable[int], threshold: float, document_threshold: float
) -> tuple[list[int] | None, set[int]]:
    """The paragraphs that stay, or None if the document goes; and the hashes to remember."""
    seen, paragraphs = set(earlier), hashes["paragraphs"]

    def is_seen(some: list[int], share: float) -> bool:
        return bool(some) and sum(one in seen for one in some) / len(some) > share

    if not paragraphs:
        return [], set()
    if hashes["document"] in seen:
        return None, set()
    kept, remembered = [], {hashes["document"]}
    ngrams = [one for paragraph in paragraphs for one in paragraph.get("ngrams", [])]
    if not is_seen(ngrams, document_threshold):
        for index, paragraph in enumerate(paragraphs):
            own = own_hashes(paragraph)
            if not is_seen(own, threshold if "ngrams" in paragraph else 0):
                kept.append(index)
                seen.update(own)
                remembered.update(own)
    return kept or None, remembered


def earlier_hashes(shared: RDD, keepers: RDD) -> RDD:
    """For each document, those of its hashes that an earlier one keeps."""
    return (
        shared.join(keepers.reduceByKey(min), shared.getNumPartitions())
        .filter(lambda item: item[1][1] < item[1][0])
        .map(lambda item: (item[1][0], item[0]))
        .groupByKey()
        .mapValues(frozenset)
    )


def settle(hashes: RDD, thresholds: tuple[float, float], most_rounds: int) -> RDD:
    """For each document that shares a hash with an earlier one, the hashes that count as seen."""
    parts = hashes.getNumPartitions()
    uses = hashes.flatMap(lambda item: ((one, item[0]) for one in all_hashes(item[1])))
    # Most hashes occur in one document only, and need no more than this one shuffle.
    repeated = uses.groupByKey(parts).filter(lambda item: len(item[1]) > 1)
    shared = repeated.flatMapValues(iter).persist(StorageLevel.MEMORY_AND_DISK)
    by_document = shared.map(lambda item: (item[1], item[0])).groupByKey(parts)
    involved = hashes.join(by_document, parts).persist(StorageLevel.MEMORY_AND_DISK)

    def kept_hashes(item: tuple[Position, Any]) -> Iterator[tuple[int, Position]]:
        position, ((own, repeats), seen) = item
        remembered = judge(own, seen or (), *thresholds)[1]
        return ((one, position) for one in remembered.intersection(repeats))

    earlier = earlier_hashes(shared, shared).persist(StorageLevel.MEMORY_AND_DISK)
    for _ in range(most_rounds):
        keepers = involved.leftOuterJoin(earlier, parts).flatMap(kept_hashes)
        before = earlier
        earlier = earlier_hashes(shared, keepers).persist(StorageLevel.MEMORY_AND_DISK)
        both = earlier.fullOuterJoin(before, parts).values()
        changed = both.filter(lambda pair: pair[0] != pair[1]).count()
        before.unpersist()
        print(f"Documents that changed in this round: {changed}", flush=True)
        if changed == 0:
            return earlier
    raise SystemExit("The verdicts haven't settled; raise --rounds.")


def write(item: tuple[Position, Any], thresholds: tuple[float, float]) -> Iterator[str]:
    (index, _), (page, seen) = item
    kept, _ = judge(page["hashes"], seen or (), *thresholds)
    if kept is not None:
        lines = page["text"].split("\n")
        rest = {key: value for key, value in page.items() if key != "hashes"}
        # Each task numbers its pages from 1.
        rest.update(
            id=f"{index + 1}-{page['id']}", text="\n".join(lines[at] for at in kept)
        )
        yield json.dumps(rest, ensure_ascii=False)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("warcs", nargs="+", type=Path)
    parser.add_argument("--out", required=True, help="a new folder for JSON Lines")
    parser.add_argument("--goldsieve", default="goldsieve", help="the program's path")
    parser.add_argument(
        "--options", default="", help="such as --options='--language en'"
    )
    parser.add_argument("--threshold", type=float, default=0.5)
    parser.add_argument("--document-threshold", type=float, default=0.5)
    parser.add_argument("--rounds", type=int, default=30, help="the most to try")
    arguments = parser.parse_args()
    thresholds = (arguments.threshold, arguments.document_threshold)
    command = [arguments.goldsieve, "clean", "--hashes", "--jobs", "1"]
    command += shlex.split(arguments.options)
    paths = [str(path.absolute()) for path in arguments.warcs]

    with SparkContext(appName="goldsieve clean") as spark:
        files = spark.parallelize(list(enumerate(paths)), len(paths))
        pages = files.flatMap(lambda file: clean(command, *file))
        pages.persist(StorageLevel.DISK_ONLY)
        hashes = pages.mapValues(lambda page: page["hashes"])
        earlier = settle(hashes, thresholds, arguments.rounds)
        judged = pages.leftOuterJoin(earlier, len(paths)).sortByKey()
        judged.flatMap(lambda item: write(item, thresholds)).saveAsTextFile(
            arguments.out
        )


if __name__ == "__main__":
    main()
