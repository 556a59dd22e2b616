"""Cleans a folder of pages or a WARC file with a peer, and prints JSON Lines.

    python clean.py resiliparse|justext|trafilatura INPUT

Each peer gets bytes, as Goldsieve does, and decodes them in its own way.
"""

import gzip
import json
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path


def pages(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        for file in sorted(path.iterdir()):
            content = file.read_bytes()
            is_packed = file.suffix == ".gz"
            yield (
                file.name.split(".")[0],
                gzip.decompress(content) if is_packed else content,
            )
        return
    from fastwarc.warc import ArchiveIterator, WarcRecordType

    with path.open("rb") as warc:
        records = ArchiveIterator(warc, record_types=WarcRecordType.response)
        for number, record in enumerate(records, 1):
            yield str(number), record.reader.read()


def resiliparse() -> Callable[[bytes], str]:
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.encoding import detect_encoding
    from resiliparse.parse.html import HTMLTree

    def clean(html: bytes) -> str:
        # The page's own label is quicker than detection, which is the fallback.
        tree = HTMLTree.parse_from_bytes(
            html, detect_encoding(html, from_html_meta=True)
        )
        return extract_plain_text(
            tree, main_content=True, list_bullets=False, alt_texts=False
        )

    return clean


def justext() -> Callable[[bytes], str]:
    import justext

    stoplist = justext.get_stoplist("English")
    return lambda html: "\n".join(
        paragraph.text
        for paragraph in justext.justext(html, stoplist)
        if not paragraph.is_boilerplate
    )


def trafilatura() -> Callable[[bytes], str]:
    import trafilatura

    return lambda html: trafilatura.extract(html) or ""


def main() -> None:
    peers = {"resiliparse": resiliparse, "justext": justext, "trafilatura": trafilatura}
    clean = peers[sys.argv[1]]()
    for name, html in pages(Path(sys.argv[2])):
        started = time.process_time()
        try:
            text = clean(html)
        except Exception:  # noqa: BLE001 - a fault of any kind costs only this page
            text = ""
        seconds = time.process_time() - started
        print(json.dumps({"id": name, "text": text, "seconds": seconds}))


if __name__ == "__main__":
    main()
