"""Positions and SNVs as single integers that sort in genome order.

A *site* is `contig << 32 | position`, with a 1-based position. Ranges of sites are half-open.
An *SNV* is `site << 4 | ref << 2 | alt`, with both bases on the forward strand.
"""

from collections.abc import Sequence

import numpy as np

from varcap.arrays import Array
from varcap.genetic_code import BASES, decode

CONTIGS = ["other", *map(str, range(1, 23)), "X", "Y", "MT"]
OTHER_CONTIG = 0
X, Y, MITOCHONDRION = (CONTIGS.index(name) for name in ("X", "Y", "MT"))
MAX_POSITION = 2**31 - 1  # The VCF specification's limit.

_CONTIG_CODES = {name: code for code, name in enumerate(CONTIGS)} | {"M": MITOCHONDRION}


def contig_code(name: str) -> int:
    return _CONTIG_CODES.get(name.upper().removeprefix("CHR"), OTHER_CONTIG)


def contig_codes(names: Sequence[str]) -> Array:
    codes = {name: contig_code(name) for name in set(names)}
    return np.fromiter(map(codes.__getitem__, names), dtype=np.int64, count=len(names))


def is_nuclear(contigs: Array) -> Array:
    return (contigs != OTHER_CONTIG) & (contigs != MITOCHONDRION)


def pack_sites(contigs: Array | int, positions: Array | int) -> Array:
    return np.asarray(contigs, dtype=np.int64) << 32 | positions


def contig_of(sites: Array) -> Array:
    return sites >> 32


def position_of(sites: Array) -> Array:
    return sites & 0xFFFFFFFF


def pack_snvs(sites: Array, ref: Array, alt: Array) -> Array:
    return sites << 4 | ref << 2 | alt


def site_of(snvs: Array) -> Array:
    return snvs >> 4


def ref_of(snvs: Array) -> Array:
    return snvs >> 2 & 3


def alt_of(snvs: Array) -> Array:
    return snvs & 3


def describe(snvs: Array) -> dict[str, Array]:
    """SNVs as the columns that people read."""
    return {
        "chrom": np.array(CONTIGS)[contig_of(site_of(snvs))],
        "pos": position_of(site_of(snvs)),
        "ref": decode(ref_of(snvs), BASES),
        "alt": decode(alt_of(snvs), BASES),
    }
