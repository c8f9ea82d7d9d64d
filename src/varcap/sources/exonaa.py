"""UCSC's exonAA alignments: a FASTA record for each transcript, exon and species."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from varcap.arrays import Array
from varcap.coordinates import contig_code, pack_sites
from varcap.errors import InputError
from varcap.sources.files import open_text

_LAYOUT = ">TRANSCRIPT_ASSEMBLY_EXON_EXONS LENGTH INFRAME OUTFRAME CHROM:START-END+"
_HUMAN_HEADER = re.compile(r">\S+ (\d+) ([012]) [012] (\S+):(\d+)-(\d+)([+-])")


@dataclass(frozen=True)
class AlignedExon:
    middle_sites: Array  # Of each codon's second base.
    minus: bool
    residues: dict[str, str]  # By assembly, the human one first.


def read_exons(path: Path) -> Iterator[AlignedExon]:
    """The file's first assembly is taken as the human one."""
    human, human_header = "", ""
    residues: dict[str, str] = {}
    with open_text(path) as text:
        lines = filter(None, map(str.strip, text))
        for header in lines:
            name = header.partition(" ")[0].rsplit("_", 3)
            if header[0] != ">" or len(name) != 4:
                raise InputError(path, f"expected a header like {_LAYOUT}, not {header[:80]!r}")
            human = human or name[1]
            if name[1] == human:
                if residues:
                    yield _exon(path, human_header, residues)
                human_header, residues = header, {}
            elif name[1] in residues:
                raise InputError(path, f"{header!r} has no {human} record before it")
            residues[name[1]] = next(lines, "")
    if not residues:
        raise InputError(path, "the alignment is empty")
    yield _exon(path, human_header, residues)


def _exon(path: Path, header: str, residues: dict[str, str]) -> AlignedExon:
    if not (match := _HUMAN_HEADER.fullmatch(header)):
        raise InputError(path, f"expected a header like {_LAYOUT}, not {header[:80]!r}")
    length, in_frame, start, end = (int(match[group]) for group in (1, 2, 4, 5))
    if set(map(len, residues.values())) != {length}:
        raise InputError(path, f"not every species has {length} residues under {header!r}")
    # A split codon belongs to the exon that holds its middle base.
    distances = (1 - in_frame) % 3 + 3 * np.arange(length)
    if length and distances[-1] > end - start:
        raise InputError(path, f"{header!r} has more residues than codons; is this exonNuc?")
    minus = match[6] == "-"
    positions = end - distances if minus else start + distances
    return AlignedExon(pack_sites(contig_code(match[3]), positions), minus, residues)
