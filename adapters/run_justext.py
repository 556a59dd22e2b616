"""jusText with its defaults. Needs `pip install justext`."""

import argparse
from html import escape

import justext
from batch import serve

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("stoplist", help="such as English; None suits any language")
name = parser.parse_args().stoplist
if name == "None":
    options = {"stoplist": frozenset(), "stopwords_low": 0, "stopwords_high": 0}
else:
    options = {"stoplist": justext.get_stoplist(name)}


def clean(html: str, _url: str | None) -> str:
    return "\n".join(
        ("<h>" if paragraph.is_heading else "<p>") + escape(paragraph.text, quote=False)
        for paragraph in justext.justext(html, **options)
        if not paragraph.is_boilerplate
    )


serve(clean, "marked")
