"""Other predictors' scores, by SNV and protein change."""

from dataclasses import dataclass

import numpy as np

from varcap.arrays import Array, find, take
from varcap.reference.consequences import Consequences
from varcap.stores import Store


def score_keys(snvs: Array, ref_residues: Array, alt_residues: Array) -> Array:
    return (snvs << 5 | ref_residues) << 5 | alt_residues


@dataclass(frozen=True)
class Scores(Store):
    names: Array
    signs: Array  # -1 where a low score is damaging, else 1.
    keys: Array
    values: Array  # Keys by names.

    def lookup(self, changes: Consequences) -> Array:
        """Each change's scores; NaN where there is none."""
        keys = score_keys(changes.snv, changes.ref_residue, changes.alt_residue)
        return take(self.values, find(self.keys, keys), np.nan)
