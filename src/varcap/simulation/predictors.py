"""Noisy views of the true damage, under dbNSFP's column names and on their scales."""

import numpy as np
import pandas as pd
from scipy.special import expit

from varcap.coordinates import describe
from varcap.genetic_code import RESIDUES, decode
from varcap.reference.consequences import Consequences, Effect
from varcap.simulation.layout import SCORE_COLUMNS
from varcap.simulation.truth import Truth

# The harmless and the damaging end of each scale, and the noise on it.
_SCALES = {
    "sift": (1, 0, 2.0),
    "polyphen2": (0, 1, 1.8),
    "cadd": (0, 40, 1.6),
    "mutationtaster": (0, 1, 2.5),
    "mutationassessor": (-2, 5, 2.0),
    "fathmm": (5, -6, 2.5),
    "lrt": (1, 0, 3.0),
    "metalr": (0, 1, 1.2),
    "metasvm": (-1.5, 1.5, 1.2),
    "siphy": (0, 20, 3.0),
    "gerp": (-6, 6, 3.0),
}
_SCORES_STOPGAINS = {"cadd", "mutationtaster", "lrt", "siphy", "gerp"}
_MISSING_SHARE = 0.02


def score_rows(rng: np.random.Generator, truth: Truth, changes: Consequences) -> pd.DataFrame:
    rows = pd.DataFrame(describe(changes.snv)).rename(
        columns={"chrom": "#chr", "pos": "pos(1-based)"}
    )
    letters = RESIDUES.replace("*", "X")
    rows["aaref"] = decode(changes.ref_residue, letters)
    rows["aaalt"] = decode(changes.alt_residue, letters)
    shared = rng.normal(4 * truth.damage(changes) - 2, 1)
    for name, (harmless, damaging, noise) in _SCALES.items():
        values = harmless + (damaging - harmless) * expit(rng.normal(shared, noise))
        missing = (changes.effect == Effect.STOPGAIN) & (name not in _SCORES_STOPGAINS)
        if name != "cadd":
            missing |= rng.random(len(values)) < _MISSING_SHARE
        if name == "mutationtaster":
            rows["MutationTaster_pred"] = np.select([missing, values > 0.5], [".", "D"], "N")
            values = np.maximum(values, 1 - values)
        rows[SCORE_COLUMNS[name]] = np.where(missing, np.nan, values.round(3))
    return rows
