"""M-CAP's alignment features: three flags a species, and the residues seen at the codon."""

import numpy as np

from varcap.features.table import Features
from varcap.genetic_code import STOP, UNKNOWN_RESIDUE
from varcap.reference.alignment import Alignment
from varcap.reference.consequences import Consequences


def alignment_features(alignment: Alignment, changes: Consequences) -> Features:
    residues = np.ascontiguousarray(alignment.residues[alignment.rows(changes)].T)
    flags = {
        "aligned": residues < UNKNOWN_RESIDUE,
        "has_ref": residues == changes.ref_residue,
        "has_alt": residues == changes.alt_residue,
    }
    features = {
        f"{flag}_{species}": column
        for flag, columns in flags.items()
        for species, column in zip(alignment.species, columns, strict=True)
    }
    one = np.uint32(1)
    seen = np.bitwise_or.reduce(one << residues) | one << changes.ref_residue
    return features | {"distinct_residues": np.bitwise_count(seen & (1 << STOP) - 1)}
