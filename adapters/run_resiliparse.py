"""Resiliparse's main content extraction. Needs `pip install resiliparse`."""

from batch import serve
from resiliparse.extract.html2text import extract_plain_text


def clean(html: str, _url: str | None) -> str:
    # Gold holds only the page's own text, so no bullets or image descriptions.
    return extract_plain_text(
        html, main_content=True, list_bullets=False, alt_texts=False
    )


serve(clean, "literal")
