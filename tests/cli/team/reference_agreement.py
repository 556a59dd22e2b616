# /// script
# dependencies = ["krippendorff", "scikit-learn", "statsmodels"]
# ///
"""Prints reference_agreement.json: random labels, and what three packages make of them.

A label is a character: `.` for a deleted word, `k` for a kept one, or the marker before it.
"""

import itertools
import json
import random
from importlib.metadata import version

import krippendorff
import numpy as np
from sklearn.metrics import cohen_kappa_score, f1_score
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

NAMES = ["ann", "bob", "kim", "lee"]
Page = dict[str, str]


def page(rng: random.Random, raters: int) -> Page:
    truth = rng.choices(".kphl", weights=[8, 12, 2, 1, 1], k=rng.randint(10, 50))

    def labels(error: float) -> str:
        own = "".join(
            rng.choice("..kkphl") if rng.random() < error else x for x in truth
        )
        rest = own.lstrip(".")
        return own[: len(own) - len(rest)] + rest[:1].replace("k", "p") + rest[1:]

    return {
        name: labels(0.1 + 0.1 * NAMES.index(name))
        for name in rng.sample(NAMES, raters)
    }


def case(pages: list[Page]) -> dict[str, object]:
    def row(name: str, one: Page) -> list[float]:
        missing = [np.nan] * len(next(iter(one.values())))
        return [".kphl".index(x) for x in one[name]] if name in one else missing

    labels = np.hstack([[row(name, one) for name in NAMES] for one in pages])
    given = ~np.isnan(labels)
    kept = np.where(given, labels > 0, np.nan)
    pairs = []
    for a, b in itertools.combinations(range(len(NAMES)), 2):
        both = kept[[a, b]][:, given[a] & given[b]]
        if both.size:
            scores = {"kappa": cohen_kappa_score(*both), "f1": f1_score(*both)}
            pairs.append({"annotators": [NAMES[a], NAMES[b]], **scores})
    by_all = labels[:, ~(labels == 0).any(axis=0)]
    scores = {
        "alpha": krippendorff.alpha(kept, level_of_measurement="nominal"),
        "marker_alpha": krippendorff.alpha(by_all, level_of_measurement="nominal"),
    }
    items = [item[~np.isnan(item)] for item in kept.T if (~np.isnan(item)).sum() > 1]
    # statsmodels needs the same number of raters for every item.
    if len({len(item) for item in items}) == 1:
        scores["pi"] = fleiss_kappa(aggregate_raters(np.array(items, dtype=int))[0])
    return {"pages": pages, "scores": scores, "pairs": pairs}


def main() -> None:
    rng = random.Random(2007)
    raters = [[4] * 5, [3] * 6 + [1], [2] * 10, [1, 2, 2, 3, 3, 4, 4]]
    packages = {
        name: version(name) for name in ["krippendorff", "scikit-learn", "statsmodels"]
    }
    cases = [case([page(rng, count) for count in counts]) for counts in raters]
    print(json.dumps({"packages": packages, "cases": cases}, indent=2))


if __name__ == "__main__":
    main()
