"""Measures ASReview's default model on one review, and prints JSON. It runs in ASReview's own environment."""

import json
import sys

import numpy as np
import pandas as pd
from asreview.learner import ActiveLearningCycle
from asreview.models.models import get_ai_config
from screening_protocol import STARS, cold_precision, screening_loss


def main():
    papers = pd.read_json(sys.argv[1], lines=True)
    included = papers["included"].to_numpy(bool)
    cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
    features = cycle.transform(papers[["title", "abstract"]])

    def rank(wanted, unwanted):
        judged = np.append(wanted, unwanted)
        rest = np.setdiff1d(np.arange(len(papers)), judged)
        cycle.fit(features[judged], included[judged].astype(int))
        return rest[cycle.rank(features[rest])]

    cold = cold_precision(included, rank, skips=STARS)
    print(json.dumps({"loss": screening_loss(included, rank), "cold": cold}))


if __name__ == "__main__":
    main()
