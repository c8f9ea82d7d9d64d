"""A small genome with genes on both strands, as FASTA and GENCODE-style GTF."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from xopen import xopen

from varcap.arrays import Array, offsets
from varcap.genetic_code import BASES, CODONS, STOP, TRANSLATION, decode

_CHROMOSOME_SHARES = {"chr1": 0.5, "chr2": 0.4, "chrX": 0.1}
_UTR = 40
_FLANK = 100
_LINE = 80


def write_genome(rng: np.random.Generator, genes: int, fasta: Path, gtf: Path) -> None:
    numbers = np.split(
        np.arange(1, genes + 1),
        (np.cumsum([*_CHROMOSOME_SHARES.values()])[:-1] * genes).astype(int),
    )
    with xopen(fasta, "wt", threads=0) as sequences, xopen(gtf, "wt", threads=0) as rows:
        rows.write("##description: simulated by varcap\n")
        for chrom, on_chromosome in zip(_CHROMOSOME_SHARES, numbers, strict=True):
            loci, used = [], 0
            for number in on_chromosome:
                locus, exons = _gene(rng)
                minus = rng.random() < 0.5
                for feature, start, end, frame, attributes in _features(number, exons):
                    if minus:
                        start, end = len(locus) - end, len(locus) - start
                    place = f"{used + start + 1}\t{used + end}\t.\t{'-' if minus else '+'}"
                    rows.write(f"{chrom}\tsimulated\t{feature}\t{place}\t{frame}\t{attributes}\n")
                loci.append(3 - locus[::-1] if minus else locus)
                used += len(locus)
            letters = "".join(decode(np.concatenate(loci), BASES).tolist())
            sequences.write(f">{chrom} simulated\n")
            sequences.writelines(f"{letters[i : i + _LINE]}\n" for i in range(0, used, _LINE))


def _gene(rng: np.random.Generator) -> tuple[Array, Array]:
    """A locus on its own strand, and the half-open ranges of its coding exons, stop included."""
    lengths = 30 + rng.lognormal(4.4, 0.6, 1 + rng.poisson(7)).astype(int)
    lengths[-1] += -lengths.sum() % 3
    codons = rng.choice(np.flatnonzero(TRANSLATION != STOP), lengths.sum() // 3)
    codons[[0, -1]] = CODONS.index("ATG"), rng.choice(np.flatnonzero(TRANSLATION == STOP))
    cds = (codons[:, None] >> [4, 2, 0] & 3).ravel()

    starts = _FLANK + offsets(lengths + rng.integers(60, 160, len(lengths)))[:-1]
    locus = rng.integers(0, 4, starts[-1] + lengths[-1] + _FLANK, dtype=np.uint8)
    for start, piece in zip(starts, np.split(cds, np.cumsum(lengths)[:-1]), strict=True):
        locus[start : start + len(piece)] = piece
    return locus, np.column_stack([starts, starts + lengths])


def _features(number: int, exons: Array) -> Iterator[tuple[str, int, int, object, str]]:
    """GTF rows. Where an inner exon is whole codons, a second isoform skips it."""
    gene = f'gene_id "SIMG{number:05}.1"; gene_type "protein_coding"; gene_name "SIM{number}";'
    first, last = exons[0, 0], exons[-1, 1]
    yield "gene", first - _UTR, last + _UTR, ".", gene
    in_frame = offsets(exons[:, 1] - exons[:, 0]) % 3 == 0
    skippable = 1 + np.flatnonzero(in_frame[1:-2] & in_frame[2:-1])
    for isoform, kept in enumerate([exons, *(np.delete(exons, i, 0) for i in skippable[:1])]):
        attributes = (
            f'{gene} transcript_id "SIMT{number:05}{isoform}.1"; transcript_type "protein_coding";'
        )
        tag = "" if isoform else ' tag "MANE_Select";'
        yield "transcript", first - _UTR, last + _UTR, ".", attributes + tag
        for (start, end), before in zip(kept, offsets(kept[:, 1] - kept[:, 0]), strict=False):
            yield (
                "exon",
                start - _UTR * (start == first),
                end + _UTR * (end == last),
                ".",
                attributes,
            )
            yield "CDS", start, end - 3 * (end == last), -before % 3, attributes
        yield "start_codon", first, first + 3, 0, attributes
        yield "stop_codon", last - 3, last, 0, attributes
