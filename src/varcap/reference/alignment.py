"""Each human codon's residue in every aligned species."""

from dataclasses import dataclass

from varcap.arrays import Array, find
from varcap.reference.consequences import Consequences
from varcap.stores import Store


def alignment_keys(codons: Array, human_residues: Array) -> Array:
    # Isoforms can complete a split codon differently, so the residue is part of the key.
    return codons << 5 | human_residues


@dataclass(frozen=True)
class Alignment(Store):
    species: Array  # Without human.
    keys: Array
    residues: Array  # Codons by species.

    def rows(self, changes: Consequences) -> Array:
        """Each change's row, or -1."""
        return find(self.keys, alignment_keys(changes.codon, changes.ref_residue))
