"""Each ALT of a batch of VCF rows, as an SNV or as the reason that it is none."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import chain

import numpy as np

from varcap.arrays import Array, Columns, expand
from varcap.coordinates import contig_codes, pack_sites, pack_snvs
from varcap.genetic_code import BASES
from varcap.sources.vcf import ALT, CHROM, REF, Batch


class Shape(IntEnum):
    SNV = 0
    MNV = 1
    INDEL = 2
    OTHER = 3  # Symbolic, a breakend, "*", ambiguous bases, or the same as REF.


@dataclass(frozen=True)
class Alleles(Columns):
    row: Array
    number: Array  # Among the row's ALTs, from 0.
    shape: Array
    snv: Array  # The site holds for any shape; the bases only for an SNV.


def split_alleles(batch: Batch) -> Alleles:
    changes = [_changes(row[REF], row[ALT]) for row in batch.rows]
    counts = np.fromiter(map(len, changes), dtype=np.int64, count=len(changes))
    packed = np.fromiter(chain.from_iterable(changes), dtype=np.int64)
    row, number = expand(np.zeros_like(counts), counts)
    contigs = contig_codes([fields[CHROM] for fields in batch.rows])
    sites = pack_sites(contigs, batch.positions)[row] + (packed >> 6)
    return Alleles(row, number, packed >> 4 & 3, pack_snvs(sites, packed >> 2 & 3, packed & 3))


@lru_cache(maxsize=4096)
def _changes(ref: str, alts: str) -> tuple[int, ...]:
    if alts == ".":
        return ()
    return tuple(_change(ref.upper(), alt) for alt in alts.upper().split(","))


def _change(ref: str, alt: str) -> int:
    """The offset from POS, the shape and both bases, in one integer: numpy reads those fastest."""
    if not ref or not alt or ref == alt or (ref + alt).strip(BASES + "N"):
        return Shape.OTHER << 4
    if len(ref) != len(alt):
        return Shape.INDEL << 4
    offset, *others = (i for i in range(len(ref)) if ref[i] != alt[i])
    if others:
        return Shape.MNV << 4
    if "N" in (ref[offset], alt[offset]):
        return Shape.OTHER << 4
    return offset << 6 | BASES.index(ref[offset]) << 2 | BASES.index(alt[offset])
