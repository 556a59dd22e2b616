"""What Goldsieve's metrics are timed against: score.py PEER TEXTS GOLD.

Each peer scores every pair of files with the same name and prints one figure.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path

Pairs = list[tuple[bytes, bytes]]


def difflib_matches(pairs: Pairs) -> float:
    """The number of tokens that difflib matches, on the tokens of cleaneval-2008."""
    from difflib import SequenceMatcher

    def tokens(file: bytes) -> list[bytes]:
        file = re.sub(rb"(?m)^\s*URL.*$", b"", file)
        return re.split(rb"[\x00-\x20]+", re.sub(rb"(?i)<[phl]>", rb" \g<0> ", file))

    matchers = (
        SequenceMatcher(None, tokens(output), tokens(gold)) for output, gold in pairs
    )
    return sum(
        block.size for matcher in matchers for block in matcher.get_matching_blocks()
    )


def rapidfuzz_matches(pairs: Pairs) -> float:
    """The summed LCS of whitespace tokens. It skips the normalising that `words` does."""
    from rapidfuzz.distance import LCSseq

    def tokens(file: bytes) -> list[str]:
        return file.decode(errors="replace").split()

    return sum(
        LCSseq.similarity(tokens(output), tokens(gold)) for output, gold in pairs
    )


def rouge_f1(pairs: Pairs) -> float:
    """The mean ROUGE-Lsum F1 of files that hold plain text."""
    from rouge_score.rouge_scorer import RougeScorer

    class Whitespace:
        def tokenize(self, text: str) -> list[str]:
            return text.split()

    scorer = RougeScorer(["rougeLsum"], tokenizer=Whitespace())
    scores = [scorer.score(gold.decode(), output.decode()) for output, gold in pairs]
    return sum(score["rougeLsum"].fmeasure for score in scores) / len(scores)


PEERS: dict[str, Callable[[Pairs], float]] = {
    "difflib": difflib_matches,
    "rapidfuzz": rapidfuzz_matches,
    "rouge-score": rouge_f1,
}

if __name__ == "__main__":
    peer, texts, gold = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    files = [file for file in sorted(gold.iterdir()) if (texts / file.name).exists()]
    print(
        PEERS[peer](
            [((texts / file.name).read_bytes(), file.read_bytes()) for file in files]
        )
    )
