"""trafilatura with its defaults. Needs `pip install trafilatura`."""

import trafilatura
from batch import serve


def clean(html: str, url: str | None) -> str | None:
    return trafilatura.extract(html, url=url)


serve(clean, "literal")
