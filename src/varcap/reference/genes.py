"""Facts about genes, in the order of the transcript store."""

from dataclasses import dataclass

from varcap.arrays import Array
from varcap.stores import Store


@dataclass(frozen=True)
class Constraint(Store):
    """gnomAD's expected number of loss-of-function variants; NaN if unknown."""

    gene_expected: Array
    transcript_expected: Array


@dataclass(frozen=True)
class Rvis(Store):
    percentile: Array  # NaN if unknown.


@dataclass(frozen=True)
class Inheritance(Store):
    recessive: Array
    dominant: Array
