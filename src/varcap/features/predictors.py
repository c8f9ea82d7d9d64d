"""Other predictors' scores as inputs."""

import numpy as np

from varcap.features.table import Features
from varcap.reference.consequences import Consequences
from varcap.reference.scores import Scores

# M-CAP's nine. The end of each one's range stands in for a missing score.
MOST_DAMAGING = {
    "sift": 0.0,
    "polyphen2": 1.0,
    "cadd": 99.0,
    "mutationtaster": 1.0,
    "mutationassessor": 6.49,
    "fathmm": -16.13,
    "lrt": 0.0,
    "metalr": 1.0,
    "metasvm": 3.0,
}


def predictor_features(scores: Scores, changes: Consequences) -> Features:
    return {
        name: np.nan_to_num(column, nan=MOST_DAMAGING.get(name, np.nan))
        for name, column in zip(scores.names.tolist(), scores.lookup(changes).T, strict=True)
    }
