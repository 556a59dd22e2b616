"""Goldsieve's batch protocol, for the Python adapters."""

import json
import sys
import time
import traceback
from collections.abc import Callable


def serve(clean: Callable[[str, str | None], str | None], form: str) -> None:
    """Answer each page with clean(html, url).

    The form is "literal" for plain text, and "marked" for text with markers.
    """
    for line in sys.stdin.buffer:
        page = json.loads(line)
        started = time.perf_counter()
        try:
            reply = {"text": clean(page["html"], page["url"]), "form": form}
        except Exception:  # noqa: BLE001 - a fault of any kind costs only this page
            reply = {"error": traceback.format_exc()}
        seconds = time.perf_counter() - started
        print(json.dumps({"id": page["id"], "seconds": seconds, **reply}), flush=True)
