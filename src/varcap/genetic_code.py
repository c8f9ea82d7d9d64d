"""Bases, codons and amino acids as small integers."""

import numpy as np

from varcap.arrays import Array

BASES = "ACGT"  # In this order, a base's complement is 3 minus its code.
UNKNOWN_BASE = 4

RESIDUES = "ACDEFGHIKLMNPQRSTVWY*X-"
STOP = RESIDUES.index("*")
UNKNOWN_RESIDUE = RESIDUES.index("X")
GAP = RESIDUES.index("-")

CODONS = [first + second + third for first in BASES for second in BASES for third in BASES]
_STANDARD_CODE = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF"


def _code_table(letters: str, unknown: int, aliases: dict[str, int]) -> Array:
    table = np.full(256, unknown, dtype=np.uint8)
    for letter, code in ({letter: i for i, letter in enumerate(letters)} | aliases).items():
        table[[ord(letter), ord(letter.lower())]] = code
    return table


BASE_CODES = _code_table(BASES, UNKNOWN_BASE, {})
# UCSC writes a stop as Z. Selenocysteine (U) is a TGA codon, so it shares the code.
RESIDUE_CODES = _code_table(RESIDUES, UNKNOWN_RESIDUE, {"Z": STOP, "U": STOP})


def encode(text: str, codes: Array) -> Array:
    return codes[np.frombuffer(text.encode("ascii", "replace"), dtype=np.uint8)]


def decode(codes: Array, letters: str) -> Array:
    return np.array(list(letters))[codes]


def codon_codes(triplets: Array) -> Array:
    """Rows of three base codes as indices into CODONS."""
    return triplets[:, 0] << 4 | triplets[:, 1] << 2 | triplets[:, 2]


TRANSLATION = encode(_STANDARD_CODE, RESIDUE_CODES)
