"""Made-up cases for the report's tests."""

import numpy as np
import pandas as pd


def patients(people=120, rows=8):
    """Each person has one label, one site and scores that are much alike."""
    rng, who = np.random.default_rng(2), np.arange(people * rows) // rows
    y = (who % 5 < 2).astype(int)
    score = 1.5 * y + rng.normal(size=people)[who] + 0.3 * rng.normal(size=len(who))
    ids, site = [f"P{n:03}" for n in who], np.array(["north", "east", "south"])[who % 3]
    return pd.DataFrame({"patient_id": ids, "site": site, "label": y, "score": score})


def text_of(report):
    return " ".join(repr(report).split())


def codes_of(report):
    return {caution["code"] for caution in report.to_dict()["cautions"]}
