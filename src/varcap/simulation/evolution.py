"""Proteins evolved on a tree of 100 species, as exonAA, and conservation tracks, as bigWig."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyBigWig
from xopen import xopen

from varcap.arrays import Array
from varcap.coordinates import CONTIGS, contig_of, position_of
from varcap.features.substitution import substitution_matrix
from varcap.genetic_code import GAP, RESIDUES, STOP, TRANSLATION, codon_codes
from varcap.simulation.truth import Truth

SPECIES = 100
_MEAN_BRANCH = 0.08
_EXON_LOSS_RATE = 0.2


def write_alignment(rng: np.random.Generator, truth: Truth, path: Path) -> None:
    transcripts = truth.transcripts
    size = len(truth.importance)
    human = TRANSLATION[codon_codes(transcripts.sequence.reshape(-1, 3)[:size])]
    exon_of = transcripts.segment_at(3 * np.arange(size) + 1)
    rates = 3 * (1 - truth.importance) ** 2
    letters = np.frombuffer(RESIDUES.replace("*", "Z").encode(), dtype=np.uint8)
    leaves = _evolve(rng, human, SPECIES - 1, rates, exon_of)
    proteins = [letters[human].tobytes().decode()]
    proteins += (letters[leaf].tobytes().decode() for leaf in leaves)
    names = ["simHuman", *(f"simSpecies{number}" for number in range(1, SPECIES))]

    with xopen(path, "wt", threads=0) as file:
        for segment in range(exon_of[-1] + 1):
            transcript = transcripts.segment_transcript[segment]
            first, after = transcripts.first_segment[transcript : transcript + 2]
            start, end = transcripts.segment_index[segment : segment + 2].tolist()
            codons = slice((start + 1) // 3, (end + 1) // 3)
            low, high = transcripts.segment_start[segment], transcripts.segment_end[segment] - 1
            place = f"chr{CONTIGS[contig_of(low)]}:{position_of(low)}-{position_of(high)}"
            place += "-" if transcripts.minus[transcript] else "+"
            prefix = transcripts.transcript_id[transcript]
            suffix = f"{segment - first + 1}_{after - first} {codons.stop - codons.start}"
            for name, protein in zip(names, proteins, strict=True):
                header = f">{prefix}_{name}_{suffix} {start % 3} {end % 3} {place}"
                file.write(f"{header}\n{protein[codons]}\n")
                place = ""
            file.write("\n\n" if segment + 1 == after else "\n")


def _evolve(
    rng: np.random.Generator, ancestor: Array, leaves: int, rates: Array, exon_of: Array
) -> Iterator[Array]:
    """Down one branch, then through a random binary tree with this many leaves."""
    branch = rng.exponential(_MEAN_BRANCH)
    protein = ancestor.copy()
    changed = (rng.random(len(protein)) < -np.expm1(-branch * rates)) & (protein < STOP)
    # Gumbel noise on log-odds draws each replacement in proportion to its BLOSUM62 odds.
    log_odds = substitution_matrix("BLOSUM62")[protein[changed], :STOP] * np.log(2) / 2
    protein[changed] = (log_odds + rng.gumbel(size=log_odds.shape)).argmax(axis=1)
    protein[(rng.random(exon_of[-1] + 1) < _EXON_LOSS_RATE * branch)[exon_of]] = GAP
    if leaves == 1:
        yield protein
        return
    left = int(rng.integers(1, leaves))
    for clade in (left, leaves - left):
        yield from _evolve(rng, protein, clade, rates, exon_of)


def write_tracks(rng: np.random.Generator, truth: Truth, phylop: Path, phastcons: Path) -> None:
    transcripts = truth.transcripts
    sites = transcripts.site_at(np.arange(3 * len(truth.importance)))
    order = np.argsort(sites)
    sites, importance = sites[order], truth.importance[order // 3]
    tracks = {
        phylop: rng.normal(8 * importance - 1.5, 2),
        phastcons: rng.normal(1.4 * importance - 0.1, 0.3).clip(0, 1),
    }
    contigs = np.flatnonzero(transcripts.contig_lengths)
    for path, values in tracks.items():
        with pyBigWig.open(str(path), "w") as file:
            file.addHeader(
                [(f"chr{CONTIGS[c]}", int(transcripts.contig_lengths[c])) for c in contigs]
            )
            for contig in contigs:
                here = contig_of(sites) == contig
                starts = position_of(sites[here]) - 1
                file.addEntries(
                    f"chr{CONTIGS[contig]}", starts, values=values[here].round(3), span=1
                )
