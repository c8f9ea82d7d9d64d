"""What tells the human genome builds apart."""

import re

import numpy as np

from varcap.arrays import Array
from varcap.coordinates import X, Y, contig_of, position_of

SIMULATED = "simulated"

# Chromosomes 1 to 22, X and Y.
LENGTHS = {
    "GRCh37": [
        249250621, 243199373, 198022430, 191154276, 180915260, 171115067, 159138663, 146364022,
        141213431, 135534747, 135006516, 133851895, 115169878, 107349540, 102531392, 90354753,
        81195210, 78077248, 59128983, 63025520, 48129895, 51304566, 155270560, 59373566,
    ],
    "GRCh38": [
        248956422, 242193529, 198295559, 190214555, 181538259, 170805979, 159345973, 145138636,
        138394717, 133797422, 135086622, 133275309, 114364328, 107043718, 101991189, 90338345,
        83257441, 80373285, 58617616, 64444167, 46709983, 50818468, 156040895, 57227415,
    ],
}  # fmt: skip

_ALIASES = {
    "GRCh37": {"grch37", "hg19", "b37", "v37", "hs37d5", "assembly19"},
    "GRCh38": {"grch38", "hg38", "b38", "hs38dh", "assembly38"},
}

_X_PSEUDOAUTOSOMAL = {
    "GRCh37": [(60001, 2699520), (154931044, 155260560)],
    "GRCh38": [(10001, 2781479), (155701383, 156030895)],
    SIMULATED: [],
}


def assembly_with(contig: int, length: int) -> str:
    """The build whose contig has this length, in words for a message."""
    matches = (name for name, lengths in LENGTHS.items() if lengths[contig - 1] == length)
    return next(matches, "neither GRCh37 nor GRCh38")


def assemblies_named_in(text: str) -> list[str]:
    words = set(re.findall("[a-z0-9]+", text.lower()))
    return [name for name, aliases in _ALIASES.items() if aliases & words]


def is_hemizygous(sites: Array, assembly: str) -> Array:
    """Whether a male has one copy. Pseudoautosomal genes are kept on X alone."""
    contigs, positions = contig_of(sites), position_of(sites)
    paired = np.zeros(len(sites), dtype=bool)
    for first, last in _X_PSEUDOAUTOSOMAL[assembly]:
        paired |= (first <= positions) & (positions <= last)
    return (contigs == Y) | ((contigs == X) & ~paired)
