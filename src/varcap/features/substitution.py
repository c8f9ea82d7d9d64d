"""Amino-acid substitution scores."""

from functools import cache

import numpy as np
from Bio.Align import substitution_matrices

from varcap.arrays import Array
from varcap.features.table import Features
from varcap.genetic_code import RESIDUES, STOP
from varcap.reference.consequences import Consequences


@cache
def substitution_matrix(name: str) -> Array:
    """Indexed by residue codes, up to the stop."""
    matrix = substitution_matrices.load(name)
    order = [matrix.alphabet.index(letter) for letter in RESIDUES[: STOP + 1]]
    return np.asarray(matrix)[np.ix_(order, order)]


def substitution_features(changes: Consequences) -> Features:
    return {
        name.lower(): substitution_matrix(name)[changes.ref_residue, changes.alt_residue]
        for name in ("PAM250", "BLOSUM62")
    }
